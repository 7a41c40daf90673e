"""Zooming and panning."""

import math
from typing import Annotated

from tui_editor.core.base.geometry import STEPS, Direction, clamp
from tui_editor.core.editor.command import Commands, Suggestions
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.scene.camera import centred_camera
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.zoom import fitting, ladder, scale_of, stepped

from .binding import KEY_MODE

commands = Commands("View", KEY_MODE)

_SIZES = {
    "in": "A step larger",
    "out": "A step smaller",
    "fit": "All of it, at a whole zoom if one is near",
    "fill": "All of it, as large as the window allows",
    "100%": "Any percentage will do",
}
_CHOICES = [Choice(word, meaning, word) for word, meaning in _SIZES.items()]
ZoomSize = Annotated[str, Suggestions(lambda _context, _typed: _CHOICES, "Zoom")]


@commands.add("zoom", {"+ =": "in", "-": "out", "0": "fit"})
def zoom(context: AnySceneContext, size: ZoomSize) -> Reply:
    """Zoom about the cursor: in, out, to fit or fill the window, or to a percentage."""
    match size.lower():
        case "fit" | "fill" as name:
            context.scene = context.scene.zoomed_to(name)
        case "in" | "out" as way:
            _step(context, way)
        case percentage:
            _zoom_about_cursor(context, scale_of(percentage))
    return None


def _step(context: AnySceneContext, way: str) -> None:
    """The steps that depend on the window go on doing so."""
    filling = context.filling_scale
    scale = stepped(ladder(context.zoom_steps, filling), context.camera.scale, way, context.count)
    if scale == fitting(filling):
        context.scene = context.scene.zoomed_to("fit")
    elif scale == filling:
        context.scene = context.scene.zoomed_to("fill")
    else:
        _zoom_about_cursor(context, scale)


def _zoom_about_cursor(context: AnySceneContext, scale: float) -> None:
    camera = context.blank_camera._replace(scale=scale)
    camera = centred_camera(camera, context.followed_area, context.shown_area)
    context.scene = context.scene.zoomed(camera)


@commands.add("pan", {"pageup": "up", "pagedown": "down", "home": "left", "end": "right"})
def pan(context: AnySceneContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    if not context.can_scroll:
        return None
    scene, camera = context.scene, context.camera
    (x, y), (dx, dy), reach = scene.cursor, STEPS[direction], context.reach
    across, down = (math.ceil(span / 4 / camera.scale) for span in camera.dots)
    new_x = clamp(x + dx * context.count * across, reach.x, reach.right - 1)
    new_y = clamp(y + dy * context.count * down, reach.y, reach.bottom - 1)
    if context.cursor_is_square:
        stride_x, stride_y = scene.stride
        new_x, new_y = _by_whole_steps(x, new_x, stride_x), _by_whole_steps(y, new_y, stride_y)
        if not reach.holds((new_x, new_y)):
            return None
    # The picture goes as far as the cursor does, which so keeps its place in the window.
    left, top = camera.origin
    origin = (left + round((new_x - x) * camera.scale), top + round((new_y - y) * camera.scale))
    context.scene = scene.pointing_at((new_x, new_y)).scrolled(camera._replace(origin=origin))
    return None


def _by_whole_steps(start: int, goal: int, stride: int) -> int:
    """As far towards the goal as whole strides go, and at least one."""
    steps = max(1, abs(goal - start) // stride)
    return start + clamp(goal - start, -1, 1) * steps * stride
