"""A stage as Tiled maps, a screen each, with the directory as their one tileset."""

import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural, printable
from tui_editor.core.documents.conversion.converter import Conversion, Loss, Result
from tui_editor.core.documents.conversion.file_names import file_stem, side_folder
from tui_editor.core.graphics.image_files import encode_png
from tui_editor.core.stage.conversions.choices import all_types, backdrop_file, chosen_screen
from tui_editor.core.stage.conversions.side_files import SideFiles
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import Box, Placed
from tui_editor.core.tiled.schema import Property

from . import round_trip
from .directory_builder import FLIP_NAMES
from .fingerprint import fingerprint
from .property_values import comes_back, is_showable, scalar_property
from .shapes import shape_of
from .thing_writer import ThingWriter, WrittenThing
from .xml_elements import add_element, add_properties, xml_bytes

_MAP_FILES = r"[0-9]{3}(-[0-9]+)?\.png|type-?[0-9]+-.*\.png|objects(-[0-9]+)?\.tsx"
_WORLD_FILES = _MAP_FILES + r"|[0-9]{3}(-[0-9]+)?\.tmx"
_FLIP_FLAGS = {name: flags for flags, name in FLIP_NAMES.items()}
_MOTION = Loss("objects with a drift or a start phase", "kept as properties; Tiled won't play them")


class _ExportedTileset(NamedTuple):
    name: str
    gids: Mapping[int, int]  # by type


def export_world(stage: Stage, conversion: Conversion) -> Result:
    """DEST is the .world file, or a folder to hold it and all the rest."""
    if conversion.dest.suffix.lower() == ".world":
        world, folder = conversion.dest, side_folder(conversion.dest)
        prefix = f"{folder.name}/"
    else:
        world = conversion.dest / f"{file_stem(stage.manifest.name) or 'stage'}.world"
        folder, prefix = conversion.dest, ""
    numbers = stage.used_screens() or [1]
    names = {number: f"{number:03}.tmx" for number in numbers}
    side = SideFiles(world, folder, _WORLD_FILES, names.values())
    tileset = _tileset(stage, numbers, side, conversion)
    width, height = stage.manifest.size
    listed = []
    for number in conversion.each("screen", numbers):
        root = _map(stage, number, folder / names[number], tileset, side, "", conversion)
        name = side.add(names[number], xml_bytes(root))
        column, row = stage.manifest.position_of(number)
        place = {"x": column * width, "y": row * height, "width": width, "height": height}
        listed.append({"fileName": prefix + name, **place})
    text = json.dumps({"type": "world", "maps": listed, "onlyShowAdjacentMaps": False}, indent=2)
    types = plural(len(tileset.gids), "object type")
    summary = f"a world of {plural(len(numbers), 'map')}, and {types}"
    return Result(side.files | {world: f"{text}\n".encode()}, summary, side.leftovers())


def export_map(stage: Stage, conversion: Conversion) -> Result:
    number, folder = chosen_screen(stage, conversion), side_folder(conversion.dest)
    side = SideFiles(conversion.dest, folder, _MAP_FILES)
    tileset = _tileset(stage, [number], side, conversion)
    root = _map(stage, number, conversion.dest, tileset, side, f"{folder.name}/", conversion)
    files = side.files | {conversion.dest: xml_bytes(root)}
    return Result(files, f"screen {number} as a map", side.leftovers())


def _tileset(
    stage: Stage, screens: Iterable[int], side: SideFiles, conversion: Conversion
) -> _ExportedTileset:
    """Every frame is a tile of its own."""
    gids, count = {}, 0
    root = Element("tileset", version="1.8", name="objects", columns="0")
    settings = round_trip.written(round_trip.settings_of(stage))
    add_properties(root, _ours({round_trip.SETTINGS: settings}))
    types = all_types(stage, screens, conversion)
    for number in conversion.each("object", types):
        sprite, tiles = stage.directory[number], []
        gids[number] = count + 1
        for index, frame in enumerate(sprite.frames):
            name = side.add(f"type{number}-{file_stem(sprite.name)}-{index}.png", encode_png(frame))
            tiles.append(add_element(root, "tile", id=count + index))
            add_element(tiles[-1], "image", width=frame.width, height=frame.height, source=name)
        _describe(tiles[0], stage, number)
        if sprite.length > 1:
            animation = add_element(tiles[0], "animation")
            for index, hold in enumerate(sprite.holds):
                duration = round(hold * 1000 / stage.manifest.ticks_per_second)
                add_element(animation, "frame", tileid=count + index, duration=duration)
        count += len(tiles)
    sizes = [stage.directory[number].size for number in types]
    root.set("tilewidth", str(max((width for width, _ in sizes), default=1)))
    root.set("tileheight", str(max((height for _, height in sizes), default=1)))
    root.set("tilecount", str(count))
    return _ExportedTileset(side.add("objects.tsx", xml_bytes(root)), gids)


def _describe(tile: Element, stage: Stage, number: int) -> None:
    """A type's simple properties are the tile's own, and the rest are in its entry."""
    tile.set("type", printable(stage.directory[number].name))
    found = stage.manifest.objects.get(number)
    if found is None:
        add_properties(tile, _ours({round_trip.TYPE: number}))
        return
    entry, rest = found._asdict(), dict(found.properties)
    if isinstance(class_name := rest.get("class"), str) and class_name:
        tile.set("type", printable(class_name))
    shown = [
        scalar_property(name, rest.pop(name))
        for name, value in sorted(found.properties.items())
        if name != "class" and is_showable(name, value) and comes_back(value)
    ]
    kept = {key: entry[key] for key in ("name", "glyph", "drift", "period", "wrap")}
    if [*rest, *(each.name for each in shown)] != list(found.properties):
        kept[round_trip.ORDER] = list(found.properties)
    kept["properties"] = rest
    ours = {
        round_trip.TYPE: number,
        round_trip.ENTRY: round_trip.written({key: value for key, value in kept.items() if value}),
        round_trip.FINGERPRINT: fingerprint(stage, number),
    }
    add_properties(tile, [*shown, *_ours(ours)])


def _map(
    stage: Stage,
    number: int,
    path: Path,
    tileset: _ExportedTileset,
    side: SideFiles,
    prefix: str,
    conversion: Conversion,
) -> Element:
    """`path` is where the map will be, and `prefix` leads from there to the side files."""
    screen = stage.screen(number)
    rows: list[Placed | Box] = [*screen.objects, *screen.boxes]
    things = ThingWriter(rows, Path(stage.manifest_file.path or "").parent, path, conversion)
    root = _empty_map(stage.manifest, number, things.last_id)
    add_element(root, "tileset", firstgid=1, source=prefix + tileset.name)
    if backdrop := backdrop_file(stage, number):
        layer = add_element(root, "imagelayer", id=1, name="backdrop", locked=1)
        add_element(layer, "image", source=prefix + side.add(f"{number:03}.png", backdrop))
    layer = add_element(root, "objectgroup", id=2, name="objects", draworder="index")
    for index, placed in enumerate(screen.objects):
        sprite = stage.directory[placed.type]
        width, height = sprite.size
        gid = tileset.gids[placed.type] | _FLIP_FLAGS[placed.flip]
        place = {"x": placed.x, "y": placed.y + height, "width": width, "height": height}
        ours = {round_trip.START: placed.start} if placed.start else {}
        _add_object(layer, things.written(index), {"gid": gid, **place}, ours)
        if placed.start or any(sprite.drift):
            conversion.lose(_MOTION)
    layer = add_element(root, "objectgroup", id=3, name="boxes", draworder="index", color="#ff5f5f")
    for index, box in enumerate(screen.boxes, start=screen.key):
        _add_box(layer, things.written(index), box)
    return root


def _empty_map(manifest: Manifest, number: int, last_id: int) -> Element:
    across, down = grid = _tile_size(manifest)
    cells = Rect(0, 0, *manifest.size).squares_under(grid)
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down")
    sizes = {
        "width": cells.width,
        "height": cells.height,
        "tilewidth": across,
        "tileheight": down,
        "infinite": 0,
        "nextlayerid": 4,
        "nextobjectid": last_id + 1,
    }
    root.attrib |= {name: str(value) for name, value in sizes.items()}
    ours: dict[str, object] = {round_trip.SCREEN: number, round_trip.LAST_ID: last_id}
    if (cells.width * across, cells.height * down) != manifest.size:
        ours[round_trip.SIZE] = "{}x{}".format(*manifest.size)
    add_properties(root, _ours(ours))
    return root


def _add_box(layer: Element, thing: WrittenThing, box: Box) -> None:
    shape, points = shape_of(box) if box.data else ("rectangle", [])
    place = {"x": box.x, "y": box.y}
    if not (points or shape == "point"):
        place |= {"width": box.width, "height": box.height}
    ours = {round_trip.BOX: 1} if box.width <= 0 or box.height <= 0 else {}
    element = _add_object(layer, thing, place, ours)
    if points:
        add_element(element, shape, points=" ".join(f"{x:.15g},{y:.15g}" for x, y in points))
    elif shape != "rectangle":
        add_element(element, shape)


def _add_object(
    layer: Element, thing: WrittenThing, place: Mapping[str, int], ours: Mapping[str, int]
) -> Element:
    element = add_element(layer, "object", id=thing.id, **place)
    if thing.name:
        element.set("name", thing.name)
    if thing.class_name:
        element.set("type", thing.class_name)
    if thing.properties or ours:
        add_properties(element, [*thing.properties, *_ours(ours)])
    return element


def _ours(values: Mapping[str, object]) -> list[Property]:
    return [scalar_property(name, value) for name, value in values.items()]


def _tile_size(manifest: Manifest) -> Point:
    """The stage's grid, or else a size that divides the screen: a square one if that isn't tiny."""
    width, height = manifest.size
    if manifest.grid and manifest.grid[0] <= width and manifest.grid[1] <= height:
        return manifest.grid

    def largest_divisor(side: int) -> int:
        return next(tile for tile in range(32, 0, -1) if side % tile == 0)

    square = largest_divisor(math.gcd(width, height))
    return (square, square) if square >= 8 else (largest_divisor(width), largest_divisor(height))
