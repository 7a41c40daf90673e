"""Zooming and panning."""

import math
from collections.abc import Sequence
from typing import Annotated

from tui_editor.core.base.geometry import STEPS, Direction, clamp
from tui_editor.core.editor.command import Commands, Suggestions
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.scene.camera import centred_camera
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.surroundings import panned
from tui_editor.core.scene.zoom import ChosenZoom, WideZoom, fitting, ladder, scale_of, stepped

from .binding import KEY_MODE

commands = Commands("View", KEY_MODE)

_SIZES = {
    "in": "A step larger",
    "out": "A step smaller",
    "fit": "All of it, at a whole zoom if one is near",
    "fill": "All of it, as large as the window allows",
    "100%": "Any percentage will do",
}
SIZE_CHOICES = [Choice(word, meaning, word) for word, meaning in _SIZES.items()]
ZoomSize = Annotated[str, Suggestions(lambda _context, _typed: SIZE_CHOICES, "Zoom")]


@commands.add("zoom", {"+ =": "in", "-": "out", "0": "fit"})
def zoom(context: AnySceneContext, size: ZoomSize) -> Reply:
    """Zoom about the cursor: in, out, to fit or fill the window, or to a percentage."""
    zoom_to(context, size)
    return None


def zoom_to(context: AnySceneContext, size: str, own_words: Sequence[str] = ()) -> None:
    """`own_words` are the sizes that a kind takes besides, which a refusal lists too."""
    match size.lower():
        case "fit" | "fill" as name:
            context.scene = context.scene.zoomed_to(name)
        case "in" | "out" as way:
            _step(context, way)
        case percentage:
            _zoom_to_scale(context, scale_of(percentage, own_words))


def _step(context: AnySceneContext, way: str) -> None:
    """The steps that depend on the window go on doing so."""
    filling, around = context.filling_scale, context.surroundings
    steps = ladder(context.zoom_steps, filling)
    wide = around.steps(context.blank_camera, largest=steps[0]) if around else {}
    scale = stepped(sorted([*wide, *steps]), context.camera.scale, way, context.count)
    if scale == context.camera.scale and context.wide_camera:
        return
    if scale in wide:
        context.scene = context.scene.zoomed_to(wide[scale])
    elif scale == fitting(filling):
        context.scene = context.scene.zoomed_to("fit")
    elif scale == filling:
        context.scene = context.scene.zoomed_to("fill")
    else:
        _zoom_about_cursor(context, ChosenZoom(scale, context.capabilities.cell_dots))


def _zoom_to_scale(context: AnySceneContext, scale: float) -> None:
    chosen = ChosenZoom(scale, context.capabilities.cell_dots, is_percentage=True)
    shows_neighbours = 3 * scale <= context.filling_scale
    if shows_neighbours and (around := context.surroundings):
        context.scene = context.scene.zoomed_to(around.at(chosen))
    else:
        _zoom_about_cursor(context, chosen)


def _zoom_about_cursor(context: AnySceneContext, zoom: ChosenZoom) -> None:
    camera = context.blank_camera._replace(scale=zoom.scale)
    camera = centred_camera(camera, context.followed_area, context.shown_area)
    context.scene = context.scene.zoomed_to(zoom).scrolled(camera)


@commands.add("pan", {"pageup": "up", "pagedown": "down", "home": "left", "end": "right"})
def pan(context: AnySceneContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    if isinstance(zoom := context.scene.zoom, WideZoom):
        _pan_over_planes(context, zoom, direction)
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


def _pan_over_planes(context: AnySceneContext, zoom: WideZoom, direction: Direction) -> None:
    """The picture and the cursor go a plane at a time, unless all that way is in view."""
    camera, around = context.wide_camera, context.surroundings
    if not (camera and around):
        return
    dots = camera.project(zoom.bounds.scaled(around.size))
    is_more = {
        "left": dots.x < 0,
        "up": dots.y < 0,
        "right": dots.right > camera.dots[0],
        "down": dots.bottom > camera.dots[1],
    }
    if is_more[direction] and not context.scene.band:
        for _ in range(context.count):
            if not context.walk_past_edge(direction):
                break
            zoom = panned(zoom, STEPS[direction])
        context.scene = context.scene.zoomed_to(zoom)


def _by_whole_steps(start: int, goal: int, stride: int) -> int:
    """As far towards the goal as whole strides go, and at least one."""
    steps = max(1, abs(goal - start) // stride)
    return start + clamp(goal - start, -1, 1) * steps * stride
