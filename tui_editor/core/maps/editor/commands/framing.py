"""Bringing a part of a map into view."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.editor.command import Commands
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE

commands = Commands("View", KEY_MODE)


@commands.add("area")
def area(context: MapContext, x: int, y: int, width: int, height: int) -> None:
    """Zoom to a rectangle of tiles, counted from 0."""
    whole = context.document.cells
    if not (cells := Rect(x, y, width, height).shared_with(whole)):
        extent = f"{whole.x},{whole.y} to {whole.right - 1},{whole.bottom - 1}"
        raise EditorError(f"that area has none of the map's tiles, which are from {extent}")
    pixels = context.document.in_pixels(cells)
    middle = Rect(cells.x + cells.width // 2, cells.y + cells.height // 2, 1, 1)
    middle = context.document.in_pixels(middle)
    context.scene = context.scene.pointing_at((middle.x, middle.y)).zoomed_to(pixels)
    context.view = context.view._replace(area=cells)
