"""A stage as Tiled maps, a screen each, with the directory as their one tileset."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tui_editor.core.base.text import plural, printable
from tui_editor.core.documents.conversion.converter import Conversion, Loss, Result
from tui_editor.core.documents.conversion.file_names import file_stem, side_folder
from tui_editor.core.graphics.image_files import encode_png
from tui_editor.core.stage.conversions.choices import all_types, backdrop_file, chosen_screen
from tui_editor.core.stage.conversions.side_files import SideFiles
from tui_editor.core.stage.document import Stage

from . import round_trip
from .fingerprint import fingerprint

_MAP_FILES = r"[0-9]{3}(-[0-9]+)?\.png|type-?[0-9]+-.*\.png|objects(-[0-9]+)?\.tsx"
_WORLD_FILES = _MAP_FILES + r"|[0-9]{3}(-[0-9]+)?\.tmx"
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
        name = side.add(names[number], _xml(_map(stage, number, tileset, side, "", conversion)))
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
    data = _xml(_map(stage, number, tileset, side, f"{folder.name}/", conversion))
    return Result(
        side.files | {conversion.dest: data}, f"screen {number} as a map", side.leftovers()
    )


def _tileset(
    stage: Stage, screens: Iterable[int], side: SideFiles, conversion: Conversion
) -> _ExportedTileset:
    """Every frame is a tile of its own."""
    gids, count = {}, 0
    root = Element("tileset", version="1.8", name="objects", columns="0")
    _add_properties(
        root, {round_trip.SETTINGS: round_trip.written(round_trip.settings_of(stage.manifest))}
    )
    types = all_types(stage, screens, conversion)
    for number in conversion.each("object", types):
        sprite, tiles = stage.directory[number], []
        gids[number] = count + 1
        for index, frame in enumerate(sprite.frames):
            name = side.add(f"type{number}-{file_stem(sprite.name)}-{index}.png", encode_png(frame))
            tiles.append(_add(root, "tile", id=count + index))
            _add(tiles[-1], "image", width=frame.width, height=frame.height, source=name)
        tiles[0].set("type", printable(sprite.name))
        _add_properties(tiles[0], {round_trip.TYPE: number} | _entry(stage, number))
        if sprite.length > 1:
            animation = _add(tiles[0], "animation")
            for index, hold in enumerate(sprite.holds):
                duration = round(hold * 1000 / stage.manifest.ticks_per_second)
                _add(animation, "frame", tileid=count + index, duration=duration)
        count += len(tiles)
    sizes = [stage.directory[number].size for number in types]
    root.set("tilewidth", str(max((width for width, _ in sizes), default=1)))
    root.set("tileheight", str(max((height for _, height in sizes), default=1)))
    root.set("tilecount", str(count))
    return _ExportedTileset(side.add("objects.tsx", _xml(root)), gids)


def _entry(stage: Stage, number: int) -> dict[str, str]:
    if number not in stage.manifest.objects:
        return {}
    entry = stage.manifest.objects[number]._asdict()
    kept = ("name", "glyph", "drift", "period", "properties")
    written = round_trip.written({key: entry[key] for key in kept if entry[key]})
    return {round_trip.ENTRY: written, round_trip.FINGERPRINT: fingerprint(stage, number)}


def _map(
    stage: Stage,
    number: int,
    tileset: _ExportedTileset,
    side: SideFiles,
    prefix: str,
    conversion: Conversion,
) -> Element:
    screen, (width, height) = stage.screen(number), stage.manifest.size
    across, down = _grid(stage.manifest.size)
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down")
    sizes = {
        "width": width // across,
        "height": height // down,
        "tilewidth": across,
        "tileheight": down,
        "infinite": 0,
        "nextlayerid": 4,
        "nextobjectid": screen.key + len(screen.boxes) + 1,
    }
    root.attrib |= {name: str(value) for name, value in sizes.items()}
    _add_properties(root, {round_trip.SCREEN: number})
    _add(root, "tileset", firstgid=1, source=prefix + tileset.name)
    if backdrop := backdrop_file(stage, number):
        layer = _add(root, "imagelayer", id=1, name="backdrop", locked=1)
        _add(layer, "image", source=prefix + side.add(f"{number:03}.png", backdrop))
    layer = _add(root, "objectgroup", id=2, name="objects", draworder="index")
    for id_, placed in enumerate(screen.objects, start=1):
        sprite = stage.directory[placed.type]
        width, height = sprite.size
        bottom_left = {"x": placed.x, "y": placed.y + height}
        gid = tileset.gids[placed.type]
        element = _add(layer, "object", id=id_, gid=gid, **bottom_left, width=width, height=height)
        if placed.start:
            _add_properties(element, {round_trip.START: placed.start})
        if placed.start or any(sprite.drift):
            conversion.lose(_MOTION)
    layer = _add(root, "objectgroup", id=3, name="boxes", draworder="index", color="#ff5f5f")
    for id_, box in enumerate(screen.boxes, start=screen.key + 1):
        element = _add(layer, "object", id=id_, **box._asdict())
        if box.width <= 0 or box.height <= 0:
            _add_properties(element, {round_trip.BOX: 1})
    return root


def _grid(size: Sequence[int]) -> list[int]:
    """A tile size that divides the screen: a square one where that isn't tiny."""

    def largest_divisor(side: int) -> int:
        return next(tile for tile in range(32, 0, -1) if side % tile == 0)

    square = largest_divisor(math.gcd(*size))
    return [square, square] if square >= 8 else [largest_divisor(side) for side in size]


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    texts = {name: str(value) for name, value in attributes.items()}
    return ElementTree.SubElement(parent, tag, texts)


def _add_properties(parent: Element, values: Mapping[str, object]) -> None:
    holder = Element("properties")
    parent.insert(0, holder)
    for name, value in values.items():
        type_name = "int" if isinstance(value, int) else "string"
        _add(holder, "property", name=name, type=type_name, value=value)


def _xml(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    data: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return data + b"\n"
