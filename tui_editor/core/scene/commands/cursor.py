"""Moving the cursor."""

import math

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, clamp
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.context import AnySceneContext

from .binding import KEY_MODE
from .sizing import push_edge

commands = Commands("Move and select", KEY_MODE)


@commands.add("go", arrow_keys("hjkl"), repeats=False)
def go(context: AnySceneContext, direction: Direction) -> Reply:
    """Move the cursor."""
    if side := context.scene.edge:
        return push_edge(context, side, direction)
    (x, y), (dx, dy), (width, height) = context.scene.cursor, STEPS[direction], context.plane.size
    if dx:
        x = _stepped(context, direction, x, width)
    if dy:
        y = _stepped(context, direction, y, height)
    context.scene = context.scene.pointing_at((x, y))
    return None


def _stepped(context: AnySceneContext, direction: Direction, position: int, length: int) -> int:
    """The cursor's next position along one axis, which may be on the next plane."""
    stride = context.scene.stride
    last = (length - 1) // stride * stride
    is_forward = direction in ("right", "down")
    if is_forward and position < last:
        return clamp((position // stride + context.count) * stride, 0, last)
    if not is_forward and position > 0:
        return clamp((math.ceil(position / stride) - context.count) * stride, 0, last)
    if not context.scene.band and context.walk_past_edge(direction):
        return 0 if is_forward else last
    return position


@commands.add("cursor", "G")
def cursor(context: AnySceneContext, x: int, y: int) -> Reply:
    """Put the cursor on a pixel; 0 0 is the top left."""
    context.bring_into_view()
    context.scene = context.scene.pointing_at((x, y))
    return None


def point_or_cursor(context: AnySceneContext, x: int | None, y: int | None) -> Point:
    """For a command whose X and Y may be left out."""
    if x is None:
        return context.scene.cursor
    if y is None:
        raise EditorError("give both X and Y, or neither for the cursor")
    return x, y
