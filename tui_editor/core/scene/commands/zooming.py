"""Zooming and panning."""

import math
from typing import Literal

from tui_editor.core.base.geometry import STEPS, Direction, clamp
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.camera import centred_camera
from tui_editor.core.scene.context import AnySceneContext

from .binding import KEY_MODE

commands = Commands("View", KEY_MODE)

_LEAST_STEP = 1.25  # a zoom this close to the fitted one isn't worth a key


@commands.add("zoom", {"+ =": "in", "-": "out", "0": "fit"})
def zoom(context: AnySceneContext, way: Literal["in", "out", "fit"]) -> Reply:
    """Zoom about the cursor. At 200% a pixel is two whole cells."""
    camera, fit = context.camera, context.fitted_camera.scale
    steps = [step for step in context.zooms if step > fit * _LEAST_STEP]
    if way == "in":
        ladder = [camera.scale, *(step for step in steps if step > camera.scale)]
    else:
        ladder = [camera.scale, *(step for step in reversed(steps) if step < camera.scale), fit]
    scale = ladder[min(context.count, len(ladder) - 1)]
    if way == "fit" or scale <= fit:
        context.scene = context.scene._replace(zoom=0)
        return None
    zoomed = centred_camera(camera._replace(scale=scale), context.followed_area, context.shown_area)
    context.scene = context.scene._replace(zoom=scale, origin=zoomed.origin)
    return None


@commands.add("pan", {"pageup": "up", "pagedown": "down", "home": "left", "end": "right"})
def pan(context: AnySceneContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    scene = context.scene
    if not scene.zoom:
        return None
    (x, y), (dx, dy), reach = scene.cursor, STEPS[direction], context.reach
    across, down = (math.ceil(span / 4 / scene.zoom) for span in context.camera.dots)
    new_x = clamp(x + dx * context.count * across, reach.x, reach.right - 1)
    new_y = clamp(y + dy * context.count * down, reach.y, reach.bottom - 1)
    if context.cursor_is_square:
        stride_x, stride_y = scene.stride
        new_x, new_y = _by_whole_steps(x, new_x, stride_x), _by_whole_steps(y, new_y, stride_y)
        if not reach.holds((new_x, new_y)):
            return None
    # The picture goes as far as the cursor does, which so keeps its place in the window.
    left, top = scene.origin
    origin = (left + round((new_x - x) * scene.zoom), top + round((new_y - y) * scene.zoom))
    context.scene = scene.pointing_at((new_x, new_y))._replace(origin=origin)
    return None


def _by_whole_steps(start: int, goal: int, stride: int) -> int:
    """As far towards the goal as whole strides go, and at least one."""
    steps = max(1, abs(goal - start) // stride)
    return start + clamp(goal - start, -1, 1) * steps * stride
