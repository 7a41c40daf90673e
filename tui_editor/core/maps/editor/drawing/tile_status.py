"""What the status line says while tiles are being worked on."""

from typing import NamedTuple

from tui_editor.core.base.text import shortened
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import layer_title
from tui_editor.core.maps.editor.tiles.view import Palette
from tui_editor.core.maps.editor.tiles.words import brush_name, tile_details
from tui_editor.core.scene.status import zoom_report

_WIDTH_FOR_ZOOM = 100  # a narrower line needs its room for the tile


class TileReport(NamedTuple):
    position: str
    under_cursor: str
    note: str


def tile_report(context: MapContext) -> TileReport:
    view = context.tile_view
    if view.palette:
        return _palette_report(context, view.palette)
    x, y = context.cell
    note = f"brush: {shortened(brush_name(view.brush), 24)}" if view.brush else "no brush"
    if context.window[0] >= _WIDTH_FOR_ZOOM:
        note = f"{zoom_report(context.camera.scale)}  {note}"
    if area := context.selected_cells:
        return TileReport(f"{x},{y}", f"{area.width}×{area.height} at {area.x},{area.y}", note)
    return TileReport(f"{x},{y}", _tiles_here(context), note)


def _tiles_here(context: MapContext) -> str:
    """The chosen layer's tile, and which layer has the one that is seen."""
    document, chosen = context.document, context.view.layer
    tiles = document.layers[chosen].tiles
    gid = tiles.at(*context.cell) if tiles else 0
    text = tile_details(context.assets.gids, gid)
    if chosen not in context.shown_layers:
        text += " (hidden)"
    if (here := context.tiles_here) and (seen := here[0].layer) != chosen:
        text += f", {'behind' if seen > chosen else 'over'} {layer_title(document, seen)}"
    return text


def _palette_report(context: MapContext, palette: Palette) -> TileReport:
    layout, (x, y), area = context.palette_layout(palette), palette.cursor, palette.area
    chosen = tile_details(context.assets.gids, layout.gid_at(palette.cursor))
    if palette.corner:
        chosen = f"{area.width}×{area.height} tiles"
    return TileReport(f"{x},{y}", chosen, f"row {y + 1} of {layout.whole.height}")
