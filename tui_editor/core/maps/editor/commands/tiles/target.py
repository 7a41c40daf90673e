"""What the tile commands work on and with: the chosen layer, some of its cells, and the brush."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.editor.command_table import MAX_COUNT
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.replies import Edited, Job, Reply
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import layer_title
from tui_editor.core.maps.model.tiles import Tiles
from tui_editor.core.tiled.tilesets import GID_RANGE, NUMBER_BITS, Gids

if TYPE_CHECKING:
    from tui_editor.core.maps.changes.tiles.terrain import TerrainBrush

MOST_CELLS = 1 << 24  # in one edit
CELLS_AT_ONCE = 2_000  # more are left to a job


def start_painting(context: MapContext) -> Tiles:
    """Go to a layer of tiles, unless one is chosen, and close the palette. Returns its tiles."""
    if not context.view.is_painting:
        context.go_to_layer(_likeliest_layer(context))
    follow_cursor(context)
    if context.tile_view.palette:
        context.tile_view = context.tile_view._replace(palette=None)
    tiles = context.document.layers[context.view.layer].tiles
    assert tiles
    return tiles


def follow_cursor(context: MapContext) -> None:
    """Until a layer has been chosen, work on the one whose tile is seen at the cursor."""
    if context.tile_view.is_layer_chosen or context.selected_cells:
        return
    if (here := context.tiles_here) and here[0].layer != context.view.layer:
        context.go_to_layer(here[0].layer)


def _likeliest_layer(context: MapContext) -> int:
    """The one that was last worked on, or else the front one."""
    view, layers = context.view, context.document.layers
    of_tiles = [index for index, layer in enumerate(layers) if layer.tiles]
    if not of_tiles:
        raise EditorError("this map has no layer of tiles; 'add-layer tiles' makes one")
    for index in (view.layer, view.other_layer):
        if index is not None and index in of_tiles:
            return index
    return max(context.shown_layers.intersection(of_tiles), default=min(of_tiles))


def editable_tiles(context: MapContext) -> Tiles:
    tiles = start_painting(context)
    context.require_unlocked(context.view.layer)
    return tiles


def put_tiles(context: MapContext, tiles: Tiles) -> None:
    context.document = context.document.with_tiles(context.view.layer, tiles)


def edit_tiles(
    context: MapContext, cells: int, change: Callable[[Progress], tuple[Tiles, Edited]]
) -> Reply:
    """An edit that may reach so many cells, which is a job if they are many."""

    def finish(context: MapContext, reply: Edited) -> Edited:
        context.tile_view = context.tile_view.deselected()
        return reply

    return edit_tiles_then(context, cells, change, finish)


def edit_tiles_then[T](
    context: MapContext,
    cells: int,
    change: Callable[[Progress], tuple[Tiles, T]],
    then: Callable[[MapContext, T], Reply],
) -> Reply:
    """`then` is given what `change` returned beside the tiles, once those are on the layer."""
    require_few_enough(cells)
    layer = context.document.layers[context.view.layer]

    def work(progress: Progress) -> tuple[Tiles, T]:
        tiles, outcome = change(progress)
        layer.with_tiles(tiles).prepare_for_painting()
        return tiles, outcome

    def finish(context: MapContext, result: tuple[Tiles, T]) -> Reply:
        tiles, outcome = result
        put_tiles(context, tiles)
        return then(context, outcome)

    if cells <= CELLS_AT_ONCE:
        return finish(context, change(Progress()))
    return Job("Painting", work, finish)


def require_few_enough(cells: int) -> None:
    if cells > MOST_CELLS:
        raise EditorError(f"that is over the limit of {MOST_CELLS:,} cells at once; select fewer")


def require_short_stroke(start: Point, end: Point) -> None:
    if math.dist(start, end) > MAX_COUNT:
        raise EditorError(f"the pen goes at most {MAX_COUNT:,} cells at once; lift it first")


def whole_area(context: MapContext, tiles: Tiles) -> Rect:
    """A finite layer's cells; for an infinite one, the map's present extent."""
    return tiles.limits or context.document.cells


def require_on_layer(context: MapContext, layer: int, area: Rect) -> None:
    tiles = context.document.layers[layer].tiles
    assert tiles
    reach = context.cells_in_reach(layer)
    for x, y in ((area.x, area.y), (area.right - 1, area.bottom - 1)):
        if not (reach.holds((x, y)) and tiles.can_hold((x, y))):
            raise EditorError(
                f"{x},{y} is outside layer {layer_title(context.document, layer)}, which runs "
                f"from {reach.x},{reach.y} to {reach.right - 1},{reach.bottom - 1}"
            )


def go_to_cell(context: MapContext, cell: Point) -> None:
    require_on_layer(context, context.view.layer, Rect(*cell, 1, 1))
    context.cell = cell
    follow_cursor(context)


def cell_or_cursor(context: MapContext, x: int | None, y: int | None) -> Point:
    """For a command whose X and Y may be left out. The cursor goes there."""
    if x is not None:
        if y is None:
            raise EditorError("give both X and Y, or neither for the cursor")
        go_to_cell(context, (x, y))
    return context.cell


def chosen_area(context: MapContext) -> Rect:
    """The selection, or else the cell at the cursor."""
    return context.selected_cells or Rect(*context.cell, 1, 1)


def brush_in_hand(context: MapContext) -> Stamp | TerrainBrush:
    if not (brush := context.tile_view.brush):
        pick, palette = (how_to(context, line) for line in ("pick-tile", "tileset"))
        raise EditorError(f"no brush yet; {pick} picks the tile here, {palette} shows the tileset")
    context.memo(_require_brush_known)(context.assets.gids, brush)
    return brush


def how_to(context: MapContext, line: str) -> str:
    keys = keys_for(context.keys(), line) if context.is_interactive else []
    return keys[0] if keys else f"'{line}'"


def _require_brush_known(gids: Gids, brush: Stamp | TerrainBrush) -> None:
    require_known(gids, sorted(brush.gids()))


def require_known(gids: Gids, wanted: Iterable[int]) -> None:
    for gid in wanted:
        if gid not in GID_RANGE:
            raise EditorError(f"a gid is from 0 to {GID_RANGE[-1]}, not {gid}")
        if gid and not gids.has(gid):
            raise EditorError(f"none of this map's tilesets has a tile {gid & NUMBER_BITS}")


def on_layer(context: MapContext) -> str:
    """`on 'ground'`, and why the edit may not be seen."""
    document, layer = context.document, context.view.layer
    text = f"on {layer_title(document, layer)}"
    if layer not in context.shown_layers:
        return f"{text}, which is hidden"
    return text
