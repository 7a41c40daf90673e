"""Draws a stage's tab: its pages, its panel and its bars."""

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.editor.editor import Renderer, Shown, Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Labels, Picture
from tui_editor.core.scene.camera import tight_camera
from tui_editor.core.scene.marks import LABEL_PAPER
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.render.labels import Labeller
from tui_editor.core.stage.render.screen_picture import ScreenStyle, preview_style, whole_screen

from . import display, walk_display


class StageRenderer(Renderer[StageContext]):
    def __init__(self) -> None:
        self._previews = Memo()  # apart from the tab's, which has the canvas's work

    def canvas(self, context: StageContext) -> Picture:
        """`show` draws none of the pages, and the first frame only one."""
        if context.view.page == "screen":
            from . import canvas

            picture, walk = canvas.draw(context), context.view.walk
            return walk_display.with_character(picture, context, walk) if walk else picture
        from . import object_page, overview

        if context.view.page == "overview":
            return overview.draw(context)
        return object_page.draw(context)

    def panel(self, context: StageContext, size: Point) -> Panel:
        if context.view.walk:
            return walk_display.panel(context, size)
        return display.panel(context, size)

    def status(self, context: StageContext) -> Status:
        if walk := context.view.walk:
            return walk_display.status(context, walk)
        return display.status(context)

    def shown(self, context: StageContext, size: Point, plain: bool) -> Shown:
        stage, number = context.document, context.view.screen
        stage.screen(number)  # refuses a damaged one
        heading = "".join(text for text, _ in display.heading_of(stage, number, context.theme))
        style = ScreenStyle(context.theme, frozenset({"neighbours"}), is_schematic=plain)
        tick = context.view.tick
        picture = whole_screen(self._previews, stage, number, context.room(size), style, tick)
        labelled = Labeller(stage.directory, is_at_rest=not tick).shapes(stage.screen(number))
        picture = picture._replace(marks=(*picture.marks, Labels(labelled, LABEL_PAPER)))
        if plain:
            picture = picture._replace(camera=_bordered_camera(stage.manifest.size, size))
        details = list(map(context.plane.described, context.plane.refs()))
        return Shown(f"{stage.manifest.name} · {heading}", picture, details)

    def thumbnail(self, context: StageContext, size: Point, seconds: float) -> Picture:
        stage, number = context.document, context.view.screen
        style = preview_style(stage, number, context.theme._replace(paper=context.theme.panel))
        tick = int(seconds * stage.manifest.ticks_per_second)
        return whole_screen(self._previews, stage, number, context.room(size), style, tick)


def _bordered_camera(size: Point, cells: Point) -> Camera:
    """As `tight_camera`, with a cell to spare on each side."""
    inner = tight_camera(Rect(0, 0, *size), Camera.on_canvas((cells[0] - 2, cells[1] - 2)))
    width, height = inner.canvas
    return Camera.on_canvas((width + 2, height + 2), origin=(-1, -2), scale=inner.scale)
