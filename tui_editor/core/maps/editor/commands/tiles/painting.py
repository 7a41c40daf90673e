"""Putting tiles on a layer: one cell, the brush, the pen, a rectangle and a fill."""

import math
from collections.abc import Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Edited, Reply
from tui_editor.core.maps.changes.tiles import painting, regions, terrain
from tui_editor.core.maps.changes.tiles.regions import Region, region_of
from tui_editor.core.maps.changes.tiles.stamps import ERASER, Stamp
from tui_editor.core.maps.changes.tiles.terrain import TerrainBrush
from tui_editor.core.maps.editor.commands.layers import TileLayerName
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import is_locked, layer_called, layer_title
from tui_editor.core.maps.editor.modes import TILES_KEY_MODE
from tui_editor.core.maps.editor.tiles.words import brush_name, tile_name
from tui_editor.core.maps.model.tiles import Tiles
from tui_editor.core.scene.modes import Drag

from . import target

commands = Commands("Tiles", TILES_KEY_MODE)


@commands.add("tile")
def tile(context: MapContext, layer: TileLayerName, x: int, y: int, gid: int) -> Reply:
    """Set one cell, counted in tiles from 0. GID may have Tiled's flip flags, and 0 clears it.

    A lock guards against a stray brush, so it doesn't stop this, which names its layer.
    """
    document = context.document
    index = layer_called(document, layer, of_tiles=True)
    target.require_on_layer(context, index, Rect(x, y, 1, 1))
    target.require_known(context.assets.gids, [gid])
    tiles = document.layers[index].tiles
    assert tiles
    context.document = document.with_tiles(index, tiles.changed({(x, y): gid}))
    message = f"Set {x},{y} of {layer_title(document, index)} to {tile_name(gid)}"
    return f"{message}, though the layer is locked" if is_locked(document, index) else message


@commands.add("paint", "enter space")
def paint(context: MapContext, x: int | None = None, y: int | None = None) -> Reply:
    """Paint with the brush at the cursor or at a cell, or all over the selection."""
    target.editable_tiles(context)
    brush = target.brush_in_hand(context)
    if x is None and (area := context.selected_cells):
        return paint_area(context, area, brush)
    x, y = cell = target.cell_or_cursor(context, x, y)
    if isinstance(brush, Stamp) and math.prod(brush.size) > target.CELLS_AT_ONCE:
        return paint_area(context, Rect(x, y, *brush.size), brush)
    paint_along(context, [cell], cell)
    message = f"{_painted(brush)} at {x},{y} {target.on_layer(context)}"
    return message + _what_covers(context)


def _painted(brush: Stamp | TerrainBrush) -> str:
    if isinstance(brush, TerrainBrush) and not brush.terrain:
        return "Rubbed out the terrain"
    return "Erased" if brush == ERASER else f"Painted {brush_name(brush)}"


def _what_covers(context: MapContext) -> str:
    """So that someone who sees no change knows why."""
    here = context.tiles_here if context.is_interactive else []
    if here and (seen := here[0].layer) > context.view.layer:
        return f", behind {layer_title(context.document, seen)}"
    return ""


def paint_along(context: MapContext, cells: Sequence[Point], start: Point) -> None:
    """A brush of several tiles keeps in step with the `start` of the stroke, so it never smears."""
    tiles, brush = target.editable_tiles(context), target.brush_in_hand(context)
    if isinstance(brush, Stamp):
        region = regions.swept(cells, brush.size)
        target.put_tiles(context, painting.filled(tiles, region, brush, start))
    else:
        target.put_tiles(context, terrain.painted_along(tiles, brush, cells))


def stroke_along(context: MapContext, cells: Sequence[Point], stroke: Drag) -> Edited:
    """A part of a stroke of the pen or the mouse, which is undone as one."""
    paint_along(context, cells, stroke.start)
    message = f"{_painted(target.brush_in_hand(context))} {target.on_layer(context)}"
    return Edited(message, stroke, repeat="paint")


def start_stroke(context: MapContext, stroke: Drag) -> Edited | None:
    """A path waits for the first step, which says what way it goes."""
    target.editable_tiles(context)
    if is_path(target.brush_in_hand(context)):
        return None
    return stroke_along(context, [context.cell], stroke)


def is_path(brush: Stamp | TerrainBrush | None) -> bool:
    return isinstance(brush, TerrainBrush) and brush.is_path


@commands.add("pen", "b")
def pen(context: MapContext) -> Reply:
    """Put the pen down, so that the cursor paints as it moves, or lift it."""
    target.start_painting(context)
    view = context.tile_view
    if view.pen:
        context.tile_view = view._replace(pen=None)
        return None
    stroke = Drag(context.cell)
    context.tile_view = view.deselected()._replace(pen=stroke)
    return start_stroke(context, stroke)


@commands.add("rectangle")
def rectangle(context: MapContext, width: int, height: int, *, erase: bool = False) -> Reply:
    """Paint or erase so many cells, rightwards and down from the cursor."""
    tiles = target.editable_tiles(context)
    if min(width, height) < 1:
        raise EditorError("a rectangle is at least one cell wide and high")
    x, y = context.cell
    if not tiles.growth:
        whole = target.whole_area(context, tiles)
        width, height = min(width, whole.right - x), min(height, whole.bottom - y)
    brush = ERASER if erase else target.brush_in_hand(context)
    return paint_area(context, Rect(x, y, width, height), brush)


def paint_area(context: MapContext, area: Rect, brush: Stamp | TerrainBrush) -> Reply:
    """`.` then paints as many cells from the cursor."""
    tiles, (x, y, width, height) = target.editable_tiles(context), area
    size = "" if width == height == 1 else f" over {width}×{height}"
    message = f"{_painted(brush)}{size} at {x},{y} {target.on_layer(context)}"
    again = f"rectangle {width} {height}{' --erase' if brush == ERASER else ''}"

    def change(progress: Progress) -> tuple[Tiles, Edited]:
        painted = _covered(tiles, region_of(area), brush, (x, y), progress)
        return painted, Edited(message, repeat=again)

    return target.edit_tiles(context, width * height, change)


def _covered(
    tiles: Tiles, region: Region, brush: Stamp | TerrainBrush, corner: Point, progress: Progress
) -> Tiles:
    if isinstance(brush, Stamp):
        return painting.filled(tiles, region, brush, corner)
    return terrain.painted_over(tiles, brush, region, progress)


@commands.add("fill", "F")
def fill(context: MapContext, x: int | None = None, y: int | None = None) -> Reply:
    """Paint all the joined cells that have the same tile, within any selection.

    On an infinite map it stops at the map's present extent.
    """
    tiles, brush = target.editable_tiles(context), target.brush_in_hand(context)
    bounds = context.selected_cells or target.whole_area(context, tiles)
    start, where = target.cell_or_cursor(context, x, y), target.on_layer(context)
    if not bounds.holds(start):
        if context.selected_cells:
            raise EditorError("the cursor is outside the selection")
        raise EditorError("there is no end to the empty cells out here; select the part to fill")

    def change(progress: Progress) -> tuple[Tiles, Edited]:
        region = regions.flooded(tiles, start, bounds, progress)
        cells = plural(regions.cells_in(region), "cell")
        message = f"{_painted(brush)} over {cells} {where}"
        return _covered(tiles, region, brush, start, progress), Edited(message)

    return target.edit_tiles(context, bounds.width * bounds.height, change)
