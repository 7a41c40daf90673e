"""How painting shows on the map: the brush, the cursor and the selection."""

from collections.abc import Iterator

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import ArtLayer, TileLayer
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Inset, Outline, Outlines, Picture
from tui_editor.core.maps.changes.tiles.stamps import ERASER, Stamp
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.tiles.cells import pixels_of
from tui_editor.core.maps.editor.tiles.swatches import swatch
from tui_editor.core.maps.render.map_art import MapArt, MapParts
from tui_editor.core.scene.marks import EDGE_INK, FOCUS_INK, SELECTION_INK

_SWATCH_CELLS = (8, 4)
_LEAST_CANVAS_FOR_SWATCH = (40, 14)


def _block_in_hand(context: MapContext) -> Stamp | None:
    """A brush of several tiles shows where it would go. One tile would hide what it is to mend."""
    brush = context.tile_view.brush
    if isinstance(brush, Stamp) and brush.size != (1, 1) and not context.selected_cells:
        return brush
    return None


def layers_with_brush(context: MapContext, art: MapArt, parts: MapParts) -> tuple[ArtLayer, ...]:
    block, chosen = _block_in_hand(context), context.view.layer
    if not block or context.tile_view.pen or context.scene.drag:
        return parts.all_layers
    brush_layer = context.memo(_brush_layer)(art, context.document, chosen, block, context.cell)
    behind = [layer for index, layer in parts.layers.items() if index <= chosen]
    in_front = [layer for index, layer in parts.layers.items() if index > chosen]
    return parts.ground, *behind, brush_layer, *in_front


def _brush_layer(
    art: MapArt, document: MapDocument, layer: int, block: Stamp, cell: Point
) -> TileLayer:
    return art.block(document, layer, block.chunk_at(cell))


def tile_outlines(context: MapContext) -> Iterator[Outline]:
    document, layer, block = context.document, context.view.layer, _block_in_hand(context)
    if selected := context.selected_cells:
        area = pixels_of(document, layer, selected)
        yield Outline((area,), "double", SELECTION_INK, outside=True)
    area = pixels_of(document, layer, Rect(*context.cell, *(block.size if block else (1, 1))))
    yield Outline((area,), "heavy", EDGE_INK if context.tile_view.pen else FOCUS_INK, outside=True)


def brush_swatch(context: MapContext) -> Iterator[Inset]:
    """In a frame at the top left, or at the bottom left when the cursor comes near."""
    brush, (width, height) = context.tile_view.brush, context.canvas
    is_cramped = width < _LEAST_CANVAS_FOR_SWATCH[0] or height < _LEAST_CANVAS_FOR_SWATCH[1]
    if not brush or brush == ERASER or is_cramped or _block_in_hand(context):
        return
    stamp, theme = brush if isinstance(brush, Stamp) else brush.sample(), context.theme
    gids, grid = context.assets.gids, context.document.grid
    picture = context.memo(swatch)(gids, grid, stamp, theme.bar, context.room(_SWATCH_CELLS))
    across, down = picture.canvas
    place = Rect(0, 0, across + 2, down + 2)
    if place.overlaps(context.camera.cells(context.scene.cursor_area).moved(-2, -1)):
        place = place._replace(y=height - place.height)
    frame = Outline((Rect(0, 0, place.width, 2 * place.height),), "rounded", theme.dim)
    camera = Camera.on_canvas((place.width, place.height))
    framed = Picture(camera, theme.panel, (), (Outlines((frame,)),), (Inset(picture, (1, 1)),))
    yield Inset(framed, (place.x, place.y))
