"""Getting a brush: a tile from the map, tiles by their gid, the eraser, or a terrain."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.editor.command import Commands, Suggestions, Text, quoted
from tui_editor.core.editor.replies import Choice, Menu, Reply
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.maps.changes.tiles.stamps import ERASER, Stamp
from tui_editor.core.maps.changes.tiles.terrain import TerrainBrush, terrain_brushes
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import layer_title
from tui_editor.core.maps.editor.modes import TILES_KEY_MODE
from tui_editor.core.maps.editor.tiles.words import brush_name, tile_details
from tui_editor.core.tiled.tilesets import NUMBER_BITS, Gids

from . import target

if TYPE_CHECKING:
    from tui_editor.core.graphics.picture import Picture

commands = Commands("Tiles", TILES_KEY_MODE)


def take(context: MapContext, brush: Stamp | TerrainBrush) -> str:
    target.start_painting(context)
    context.tile_view = context.tile_view.with_brush(brush)
    return f"The brush is {brush_name(brush)}"


@commands.add("pick-tile", "c")
def pick_tile(context: MapContext, x: int | None = None, y: int | None = None) -> Reply:
    """Take the front tile here as the brush, and choose its layer; again for the next one down."""
    target.start_painting(context)
    is_again = target.cell_or_cursor(context, x, y) == context.tile_view.picked_at
    if not (here := context.tiles_here):
        raise EditorError("there is no tile here on any layer that is shown")
    layers = [layer for layer, _ in here]
    last = layers.index(context.view.layer) if is_again and context.view.layer in layers else -1
    depth = (last + context.count) % len(here)
    layer, gid = here[depth]
    context.choose_layer(layer)
    take(context, Stamp.of([[gid]]))
    context.tile_view = context.tile_view._replace(picked_at=context.cell)
    message = f"Picked {tile_details(context.assets.gids, gid)}"
    message += f" from {layer_title(context.document, layer)}"
    if len(here) == 1:
        return message
    again = target.how_to(context, "pick-tile")
    return f"{message}, {depth + 1} of {len(here)}; {again} goes deeper"


@commands.add("eraser", "X")
def eraser(context: MapContext) -> Reply:
    """Take the eraser as the brush, for the pen, the mouse or a fill."""
    return take(context, ERASER)


@commands.add("brush")
def brush_(context: MapContext, gid: int, width: int = 1, height: int = 1) -> Reply:
    """Take a tile as the brush, or a block of its tileset from there. GID 0 is the eraser."""
    gids = context.assets.gids
    target.require_known(gids, [gid])
    if (width, height) == (1, 1):
        return take(context, Stamp.of([[gid]]))
    return take(context, _block(gids, gid, width, height))


def _block(gids: Gids, gid: int, width: int, height: int) -> Stamp:
    tileset, number = gids.owner(gid) or (None, 0)
    columns, rows = tileset.layout() if tileset else (0, 0)
    if not columns or gid > NUMBER_BITS:
        raise EditorError("a block starts at an unflipped tile of a tileset that is one picture")
    top, left = divmod(number, columns)
    if not (0 < width <= columns - left and 0 < height <= rows - top):
        raise EditorError(f"a block from tile {gid} is 1×1 to {columns - left}×{rows - top}")
    return Stamp.of(range(gid + y * columns, gid + y * columns + width) for y in range(height))


def _terrains(context: MapContext) -> dict[str, TerrainBrush]:
    """By name; as `SET/NAME` where there are several sets, and numbered if that isn't enough."""
    brushes = context.memo(terrain_brushes)(context.assets.gids)
    has_one_set = len({brush.terrain_set for brush in brushes}) == 1
    named: dict[str, TerrainBrush] = {}
    for brush in brushes:
        name = brush.terrain_set.name_of(brush.terrain)
        name = name if has_one_set else f"{brush.terrain_set.name}/{name}"
        named[f"{name} #{len(named) + 1}" if name in named else name] = brush
    if not named:
        raise EditorError("none of this map's tilesets has a terrain set; they are made in Tiled")
    return named


def _terrain_choices(context: MapContext, _typed: object) -> Iterator[Choice]:
    try:
        terrains = _terrains(context)
    except EditorError:
        return  # the command itself says why
    for name, brush in terrains.items():
        if brush.terrain:
            preview = partial(_preview, context, brush)
            yield Choice(name, "a path" if brush.is_path else "", name, preview)
        else:
            yield Choice(name, "rubs terrain out", name)


def _preview(context: MapContext, brush: TerrainBrush, room: Camera, _seconds: float) -> Picture:
    from tui_editor.core.maps.editor.tiles.swatches import swatch  # a script draws nothing

    gids, grid = context.assets.gids, context.document.grid
    return swatch(gids, grid, brush.sample(), context.theme.panel, room)


TerrainName = Annotated[Text, Suggestions(_terrain_choices)]


@commands.add("terrain", "w")
def terrain(context: MapContext, name: TerrainName | None = None) -> Reply:
    """Take a terrain as the brush, which chooses its own tiles and mends those around."""
    terrains = _terrains(context)
    if name is None:
        choices = _terrain_choices(context, None)
        lines = [choice._replace(line=f"terrain {quoted(choice.line)}") for choice in choices]
        return Menu("Terrains", lines)
    if name in terrains:
        return take(context, terrains[name])
    found = [
        full
        for full, brush in terrains.items()
        if folded(name) in (folded(full), folded(brush.terrain_set.name_of(brush.terrain)))
    ]
    if not found:
        raise EditorError(f"there is no terrain '{shortened(name)}'{suggestion(name, terrains)}")
    if len(found) > 1:
        raise EditorError(f"say which: {shortened(' or '.join(found), 120)}")
    return take(context, terrains[found[0]])
