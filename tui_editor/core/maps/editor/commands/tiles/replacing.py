"""Replacing one tile with another wherever it is."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Job, Reply
from tui_editor.core.maps.changes.tiles import painting
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.maps.changes.tiles.terrain import TerrainBrush
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import is_locked
from tui_editor.core.maps.editor.modes import TILES_KEY_MODE
from tui_editor.core.maps.editor.tiles.words import brush_name, tile_name
from tui_editor.core.maps.model.tiles import Tiles
from tui_editor.core.tiled.tilesets import GID_RANGE

from . import target

commands = Commands("Tiles", TILES_KEY_MODE)


@commands.add("replace", "R")
def replace(
    context: MapContext, old: int | None = None, new: int | None = None, *, everywhere: bool = False
) -> Reply:
    """Replace one gid with another in the selection, or else the layer, or on every layer.

    They default to the tile at the cursor and the brush. Flipped tiles stay flipped.
    """
    tiles = target.start_painting(context) if everywhere else target.editable_tiles(context)
    document = context.document
    if old is None:
        old = tiles.at(*context.cell)
        if not old:
            raise EditorError(f"there is no tile here {target.on_layer(context)}")
    if new is None:
        new = _single_tile(target.brush_in_hand(context))
    target.require_known(context.assets.gids, [new])
    if old not in GID_RANGE:
        raise EditorError(f"{old} is not a gid")
    changes, work = painting.replacements(old, new), _areas_to_search(context, everywhere)
    if not old:  # which fills what may be a vast space between an infinite map's chunks
        target.require_few_enough(sum(area.width * area.height for _, area in work.values()))
    where = "in the map" if everywhere else target.on_layer(context)
    if context.selected_cells:
        where = f"in the selection {'on every layer' if everywhere else where}"
    if everywhere and len(work) < sum(bool(layer.tiles) for layer in document.layers):
        where += ", but for locked layers"

    def search(progress: Progress) -> dict[int, tuple[Tiles, int]]:
        found = {}
        for index in progress.each(list(work)):
            replaced, _ = found[index] = painting.replaced(*work[index], changes, progress)
            if replaced is not document.layers[index].tiles:
                document.layers[index].with_tiles(replaced).prepare_for_painting()
        return found

    def finish(context: MapContext, found: dict[int, tuple[Tiles, int]]) -> Reply:
        if not (total := sum(count for _, count in found.values())):
            raise EditorError(f"no cell has {tile_name(old)} {where}")
        for index, (replaced, _) in found.items():
            context.document = context.document.with_tiles(index, replaced)
        context.tile_view = context.tile_view.deselected()
        return f"Replaced {tile_name(old)} with {tile_name(new)} in {plural(total, 'cell')} {where}"

    return Job("Replacing", search, finish)


def _single_tile(brush: Stamp | TerrainBrush) -> int:
    if not isinstance(brush, Stamp) or brush.size != (1, 1):
        raise EditorError(f"the brush must be one tile, and it is {brush_name(brush)}")
    return brush.first_gid


def _areas_to_search(context: MapContext, in_every_layer: bool) -> dict[int, tuple[Tiles, Rect]]:
    layers = context.document.layers
    return {
        index: (tiles, context.selected_cells or target.whole_area(context, tiles))
        for index in (range(len(layers)) if in_every_layer else [context.view.layer])
        if (tiles := layers[index].tiles) and not is_locked(context.document, index)
    }
