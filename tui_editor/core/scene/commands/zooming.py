"""Zooming and panning."""

import math
from typing import Literal

from tui_editor.core.base.geometry import STEPS, Direction, clamp
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.camera import fitted_camera
from tui_editor.core.scene.context import AnySceneContext

from .binding import KEY_MODE

commands = Commands("View", KEY_MODE)

_ZOOMS = [2.0**power for power in range(-8, 4)]
_LEAST_STEP = 1.25  # a zoom this close to the fitted one isn't worth a key


@commands.add("zoom", {"+ =": "in", "-": "out", "0": "fit"})
def zoom(context: AnySceneContext, way: Literal["in", "out", "fit"]) -> Reply:
    """Zoom about the cursor. At 200% a pixel is two whole cells."""
    size, camera = context.plane.size, context.camera
    fit = fitted_camera(size, context.canvas).scale
    steps = [step for step in _ZOOMS if step > fit * _LEAST_STEP]
    if way == "in":
        ladder = [camera.scale, *(step for step in steps if step > camera.scale)]
    else:
        ladder = [camera.scale, *(step for step in reversed(steps) if step < camera.scale), fit]
    scale = ladder[min(context.count, len(ladder) - 1)]
    if way == "fit" or scale <= fit:
        context.scene = context.scene._replace(zoom=0)
        return None
    x, y = (
        _centring(math.floor(position * scale), span, math.floor(length * scale))
        for position, span, length in zip(context.scene.cursor, camera.dots, size, strict=True)
    )
    context.scene = context.scene._replace(zoom=scale, origin=(x, y))
    return None


def _centring(dot: int, span: int, length: int) -> int:
    """The first dot in view, to have `dot` near the middle and only a strip beyond the plane."""
    margin = max(span // 8, (span - length) // 2)
    return clamp(dot - span // 2, -margin, length - span + margin)


@commands.add("pan", {"pageup": "up", "pagedown": "down", "home": "left", "end": "right"})
def pan(context: AnySceneContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    scene = context.scene
    if not scene.zoom:
        return None
    (x, y), (dx, dy), (width, height) = scene.cursor, STEPS[direction], context.plane.size
    across, down = (math.ceil(span / 4 / scene.zoom) for span in context.camera.dots)
    new_x = clamp(x + dx * context.count * across, 0, width - 1)
    new_y = clamp(y + dy * context.count * down, 0, height - 1)
    # The picture goes as far as the cursor does, which so keeps its place in the window.
    left, top = scene.origin
    origin = (left + round((new_x - x) * scene.zoom), top + round((new_y - y) * scene.zoom))
    context.scene = scene.pointing_at((new_x, new_y))._replace(origin=origin)
    return None
