"""Draws a map's tab: its canvas, its panel and its bars."""

from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.editor import Renderer, Shown, Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.picture import Picture

from .context import MapContext
from .drawing import canvas, display, previews


class MapRenderer(Renderer[MapContext]):
    def canvas(self, context: MapContext) -> Picture:
        if palette := context.tile_view.palette:
            from .drawing import palette_page

            return palette_page.draw(context, palette)
        return canvas.draw(context)

    def panel(self, context: MapContext, size: Point) -> Panel:
        return display.panel(context, size)

    def status(self, context: MapContext) -> Status:
        return display.status(context)

    def shown(self, context: MapContext, size: Point, plain: bool) -> Shown:
        return previews.shown(context, size, plain)

    def thumbnail(self, context: MapContext, size: Point, seconds: float) -> Picture:
        return previews.thumbnail(context, size, seconds)
