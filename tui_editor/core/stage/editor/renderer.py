"""Draws a stage's tab: its pages, its panel and its bars."""

from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.editor import Renderer, Shown, Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.stage.changes.edits import every_thing
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.render.picture import bare_shot

from . import canvas, display, object_page, overview
from .selection import described
from .view import StageContext, StageView


class StageRenderer(Renderer[Stage, StageView]):
    def canvas(self, context: StageContext) -> Grid:
        page = {"screen": canvas, "overview": overview, "object": object_page}[context.view.page]
        grid: Grid = page.draw(context)
        return grid

    def panel(self, context: StageContext, size: Point) -> Panel:
        return display.panel(context, size)

    def status(self, context: StageContext) -> Status:
        return display.status(context)

    def shown(self, context: StageContext, size: Point, plain: bool) -> Shown:
        stage, number = context.document, context.view.screen
        screen = stage.screen(number)
        heading = "".join(text for text, _ in display.heading_of(stage, number, context.theme))
        shot = bare_shot(stage, number, size, context.theme)
        if plain:
            inner = bare_shot(stage, number, (size[0] - 2, size[1] - 2), context.theme).camera
            bordered = Camera.on_canvas(
                (inner.canvas[0] + 2, inner.canvas[1] + 2), (-1, -2), inner.scale
            )
            shot = shot._replace(camera=bordered, schematic=True)
        details = [described(screen, stage.manifest, thing) for thing in every_thing(screen)]
        return Shown(f"{stage.manifest.name} · {heading}", shot.draw(context.view.tick), details)

    def thumbnail(self, context: StageContext, size: Point, seconds: float) -> Grid:
        stage, number = context.document, context.view.screen
        shot = bare_shot(stage, number, size, context.theme)
        if stage.visible(number).objects:
            shot = shot._replace(hidden=shot.hidden | {"boxes"})
        return shot.draw(int(seconds * stage.manifest.ticks_per_second))
