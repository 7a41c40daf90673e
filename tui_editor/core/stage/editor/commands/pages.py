"""The mouse and its wheel, which mean something else on each page."""

from tui_editor.core.base.geometry import Direction, Point
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import mouse as scene_mouse
from tui_editor.core.scene.commands import zooming
from tui_editor.core.stage.editor.context import StageContext

from .screens import neighbour
from .studying import browse
from .walking import go_to_screen


def mouse(context: StageContext, action: scene_mouse.MouseAction, x: int, y: int) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    if context.view.page == "screen":
        return scene_mouse.mouse(context, action, x, y)
    if context.view.page == "overview" and action == "press":
        return _click_on_overview(context, (x, y))
    return None


def _click_on_overview(context: StageContext, cell: Point) -> Reply:
    """The first click goes to a screen, and the second opens it."""
    from tui_editor.core.stage.editor.overview import Chart  # a script draws nothing

    number = context.document.manifest.screen_at(*Chart.of(context).position_at(cell))
    if number == context.view.screen:
        context.view = context.view.on_screen()
    return go_to_screen(context, number) if number else None


def pan(context: StageContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    match context.view.page:
        case "screen":
            return zooming.pan(context, direction)
        case "overview":
            return neighbour(context, direction)
        case "object":
            return browse(context, "up" if direction in ("up", "left") else "down")
