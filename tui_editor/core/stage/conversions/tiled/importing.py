"""A Tiled map or world as a stage."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural, shortened, suggestion
from tui_editor.core.documents.conversion.converter import Conversion, Result
from tui_editor.core.stage.changes.manifest_edits import edit_manifest, new_stage, with_chapters
from tui_editor.core.stage.conversions.signature import signed
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import backdrop_name
from tui_editor.core.stage.model.manifest import MAX_SIDE
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.files import read_as, read_tree
from tui_editor.core.tiled.library import Library
from tui_editor.core.tiled.maps import TiledMap
from tui_editor.core.tiled.parsing import Tree
from tui_editor.core.tiled.tilesets import Tileset
from tui_editor.core.tiled.worlds import MapPlace, is_world, maps_of

from . import losses, round_trip
from .destination import Destination, ImportedStage
from .directory_builder import DirectoryBuilder
from .layout import ScreenLayout, lay_out
from .map_contents import ImportState, MapContents, lose_details
from .screen_builder import ScreenBuilder
from .solidity import Solidity
from .thing_reader import MapObjects

_KEPT = ("tile", "animated tile", "image layer", "tile object", "box")


def import_tiled(conversion: Conversion) -> Result:
    destination = Destination(conversion)
    maps = _read_maps(conversion)
    _require_layers(maps, conversion.options.layer)
    if conversion.options.draw and not conversion.options.layer:
        raise EditorError("--draw draws the tile layers that --layer names, so it needs --layer")
    types, kept = DirectoryBuilder(conversion), Counter[str]()
    exported = _restore_directory(maps, types)
    is_ours, is_cut = any(map(round_trip.is_export, maps)), conversion.options.screen is not None
    old = destination.stage() if is_ours and not is_cut else None
    if old and not exported:  # a map with no objects can do without our tileset
        exported = round_trip.settings_of(old)
    layout = lay_out(maps, conversion, exported)
    screens, backdrops = {}, {}
    solidity = Solidity(maps, conversion.options.layer)
    state = ImportState(conversion, types, MapObjects(maps, share_screens=is_cut), solidity, kept)
    for builder in _drawn(maps, layout, state):
        screens[builder.number], backdrop = builder.finish()
        if backdrop:
            name = backdrop_name(builder.number)
            backdrops[name] = Blob.of(signed(name, backdrop))
    _note_tilesets(maps, conversion)
    if old and not _goes_back(old, layout, screens, conversion):
        old = None
    rate = old.manifest.ticks_per_second if old else exported.get("ticks_per_second")
    try:
        settings = exported if is_ours else _settings_from(maps, layout, conversion)
        stage = _empty_stage(conversion, layout, rate or types.tick_rate(), settings)
        stage = stage.with_files(backdrops)
        entries = types.entries(stage.manifest.ticks_per_second)
        for number, screen in screens.items():
            stage = stage.with_screen(number, screen)
    except EditorError as error:
        raise FormatError(str(error)).within(conversion.source) from None
    size = "{} of {}×{}".format(plural(len(screens), "screen"), *layout.size)
    summary = ", ".join([size, *(plural(kept[noun], noun) for noun in _KEPT if kept[noun])])
    new = ImportedStage(stage, list(screens), entries, types.files, types.exported, solidity)
    return destination.updated(old, new, summary) if old else destination.replaced(new, summary)


def _read_maps(conversion: Conversion) -> list[TiledMap]:
    """A world's maps, or the one map that the source is."""
    source, library = conversion.source, Library()
    tree = read_tree(source)
    if not is_world(tree):
        places = conversion.each("reading map", [MapPlace(source, (0, 0))])
        return [_read_map(place, library, tree) for place in places]
    world = read_as(source, schema.World, tree)
    conversion.lose(losses.PROPERTIES, len(world.entries()))
    listed = maps_of(world, source)
    if not listed:
        raise FormatError(f"{source}: this world has no maps")
    return [_read_map(place, library) for place in conversion.each("reading map", listed)]


def _read_map(place: MapPlace, library: Library, tree: Tree | None = None) -> TiledMap:
    spec = read_as(place.path, schema.MapSpec, tree)
    if not spec.is_orthogonal:
        raise FormatError(
            f"this map is {shortened(spec.orientation)}; only orthogonal maps can become screens"
        ).within(place.path)
    found = TiledMap(place.path, spec, library, place.position)
    found.area = round_trip.screen_within(found)
    return found


def _goes_back(
    old: Stage, layout: ScreenLayout, screens: Collection[int], conversion: Conversion
) -> bool:
    """Whether exported maps fit their stage. Other screens are never dropped to make them fit."""
    has_others = bool(set(old.used_screens()).difference(screens))
    if layout.size != old.manifest.size:
        cause = "its maps are {}×{} pixels, and the screens of {} are {}×{}".format(
            *layout.size, conversion.dest, *old.manifest.size
        )
    elif not has_others or layout.is_exported:
        return True
    elif len(screens) == 1:
        cause = (
            f"it isn't clear which screen it is; give the map the int property {round_trip.SCREEN}"
        )
    else:
        cause = "its maps have left the grid of screens"
    if has_others:
        raise EditorError(f"{conversion.source} can't go back into {conversion.dest}: {cause}")
    return False


def _drawn(
    maps: Sequence[TiledMap], layout: ScreenLayout, state: ImportState
) -> Iterator[ScreenBuilder]:
    """Screen after screen. A map is unpacked for its first screen and dropped after its last."""
    covering: dict[Point, list[int]] = defaultdict(list)
    for index, plot in enumerate(layout.plots):
        for position in plot.span.points():
            covering[position].append(index)
    unpacked: dict[int, MapContents] = {}
    reading_order = sorted(covering, key=lambda position: position[::-1])
    for column, row in state.conversion.each("screen", reading_order):
        number = row * layout.columns + column + 1
        builder = ScreenBuilder(number, (column, row), layout.size, state.types, state.conversion)
        for index in covering[column, row]:
            plot = layout.plots[index]
            if index not in unpacked:
                unpacked[index] = MapContents(maps[index], plot, state)
            try:
                unpacked[index].draw(builder)
            except FormatError as error:
                raise error.within(maps[index].path) from None
            if (column + 1, row + 1) == (plot.span.right, plot.span.bottom):
                del unpacked[index]
        yield builder


def _note_tilesets(maps: Sequence[TiledMap], conversion: Conversion) -> None:
    for tileset in _tilesets(maps):
        lose_details(tileset.spec, conversion)
        if tileset.has_changed_columns():
            conversion.lose(losses.COLUMNS)


def _tilesets(maps: Sequence[TiledMap]) -> list[Tileset]:
    return list(dict.fromkeys(tileset for found in maps for tileset in found.gids.tilesets))


def _restore_directory(maps: Sequence[TiledMap], types: DirectoryBuilder) -> dict[str, Any]:
    """Take back an exported directory, and give the settings of the stage that it came from."""
    settings: dict[str, Any] = {}
    for tileset in _tilesets(maps):
        try:
            settings = settings or round_trip.table(tileset.spec.values(), round_trip.SETTINGS)
            types.restore(tileset)
        except FormatError as error:
            cause = str(error).removeprefix(f"{tileset.path}: ")
            raise FormatError(cause).within(tileset.path) from None
    return settings


def _settings_from(
    maps: Sequence[TiledMap], layout: ScreenLayout, conversion: Conversion
) -> dict[str, Any]:
    """For maps that no export made. The grid is the tile size that most of them have."""
    ((grid, uses),) = Counter(found.grid for found in maps).most_common(1)
    conversion.lose(losses.OTHER_GRID, len(maps) - uses)
    (across, down), (width, height) = grid, layout.size
    if max(grid) > MAX_SIDE:
        return {}
    spans = [plot.span for plot in layout.plots]
    if any(
        (span.width > 1 and width % across) or (span.height > 1 and height % down) for span in spans
    ):
        conversion.lose(losses.OFF_GRID)
    return {"grid": across if across == down else [across, down]}


def _empty_stage(
    conversion: Conversion, layout: ScreenLayout, rate: int, settings: dict[str, Any]
) -> Stage:
    name = settings.get("name", conversion.source.stem)
    stage = new_stage(name, layout.size, columns=layout.columns, ticks_per_second=rate)
    chapters = settings.get("chapters")
    if isinstance(chapters, list):
        for index, chapter in enumerate(chapters):
            if isinstance(chapter, dict):
                stage = with_chapters(stage, {index: chapter})
    further = {key: settings[key] for key in round_trip.FURTHER_SETTINGS if key in settings}
    return edit_manifest(stage, lambda document: document.update(further))


def _require_layers(maps: Sequence[TiledMap], names: Sequence[str]) -> None:
    layers = [layer for found in maps for layer in found.layers]
    for name in names:
        if not any(layer.is_called(name) for layer in layers):
            known = dict.fromkeys(layer.spec.name for layer in layers)
            hint = suggestion(name, known) or f"; there are: {shortened(', '.join(known), 300)}"
            raise EditorError(f"no layer '{shortened(name)}'{hint}")
