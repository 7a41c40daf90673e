"""The mouse, its wheel and the zoom, which mean something else on each page."""

from typing import Annotated, Literal

from tui_editor.core.base.geometry import Direction, Point
from tui_editor.core.editor.command import Commands, Suggestions
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.scene.commands import mouse as scene_mouse
from tui_editor.core.scene.commands import zooming
from tui_editor.core.stage.editor.charting import chart_of
from tui_editor.core.stage.editor.context import StageContext

from .screen_ranges import mark_corner, mark_screens
from .screens import neighbour
from .studying import browse
from .walking import go_to_screen

commands = Commands("Screens", "overview")

_SIZE_CHOICES = [*zooming.SIZE_CHOICES, Choice("stage", "Every screen that is in use", "stage")]
_ZoomSize = Annotated[str, Suggestions(lambda _context, _typed: _SIZE_CHOICES, "Zoom")]
_CHART_STEPS = {"in": 1, "out": -1}


def mouse(context: StageContext, action: scene_mouse.MouseAction, x: int, y: int) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    if context.view.page == "screen":
        _enter_screen_under(context, action, (x, y))
        return scene_mouse.mouse(context, action, x, y)
    if context.view.page == "overview":
        return _mouse_on_overview(context, action, (x, y))
    return None


def _enter_screen_under(
    context: StageContext, action: scene_mouse.MouseAction, cell: Point
) -> None:
    """While zoomed out. A rectangle or a drag belongs to the screen on which it began."""
    scene, camera = context.scene, context.wide_camera
    is_free = action in ("press", "add") or (action == "drag" and scene.is_floating)
    if camera and is_free and not scene.band:
        pixel = camera.pixel(cell, context.mouse_dot)
        if number := context.document.manifest.screen_holding(pixel):
            context.view = context.view.entering(number)


def _mouse_on_overview(
    context: StageContext, action: scene_mouse.MouseAction, cell: Point
) -> Reply:
    """The first click goes to a screen, and the second opens it. A drag or ctrl marks screens."""
    chart, view = chart_of(context), context.view
    number = context.document.manifest.screen_at(*chart.place_at(cell))
    if not number or cell[1] >= chart.room.cells[1] or action == "release":
        return None
    if action == "press" and number == view.screen:
        context.view = view.on_screen()
    elif action == "drag" and number != view.screen and not (view.marks.corner or view.swapping):
        mark_corner(context)
    go_to_screen(context, number)
    return mark_screens(context) if action == "add" else None


def zoom(context: StageContext, size: _ZoomSize) -> Reply:
    """Zoom about the cursor; on the overview, its own pictures."""
    match size.lower():
        case "in" | "out" | "fit" as way if context.view.page == "overview":
            return zoom_overview(context, way)
        case "stage":
            context.scene = context.scene.zoomed_to(context.surroundings.whole())
        case _:
            zooming.zoom_to(context, size, own_words=["stage"])
    if context.view.page == "overview":
        context.bring_into_view()
    return None


@commands.add("zoom-overview", {"+ =": "in", "-": "out", "0": "fit"}, repeats=False)
def zoom_overview(context: StageContext, size: Literal["in", "out", "fit"]) -> Reply:
    """Make the overview's pictures larger or smaller, or frame the screens that are in use."""
    chart = None
    if size != "fit":
        steps = _CHART_STEPS[size] * context.count
        chart = chart_of(context).zoomed(steps, context.surroundings.place)
    context.view = context.view._replace(page="overview", chart=chart)
    return None


def pan(context: StageContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    match context.view.page:
        case "screen":
            return zooming.pan(context, direction)
        case "overview":
            return neighbour(context, direction)
        case "object":
            return browse(context, "up" if direction in ("up", "left") else "down")
