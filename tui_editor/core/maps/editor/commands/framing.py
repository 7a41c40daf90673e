"""Bringing a part of a map into view."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.editor.command import Commands
from tui_editor.core.graphics.camera import fit_scale
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.scene.camera import centred_camera
from tui_editor.core.scene.zoom import largest_within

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
    most = fit_scale((pixels.width, pixels.height), context.camera.dots)
    scale = largest_within(context.zoom_steps, most)
    camera = centred_camera(context.camera._replace(scale=scale), pixels, context.shown_area)
    context.scene = context.scene.pointing_at((middle.x, middle.y)).zoomed(camera)
    context.view = context.view._replace(area=cells)
