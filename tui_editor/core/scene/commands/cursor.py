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
    (x, y), (across, down) = context.scene.cursor, context.scene.stride
    (dx, dy), reach = STEPS[direction], context.reach
    if dx:
        x = _stepped(context, direction, x, across, range(reach.x, reach.right))
    if dy:
        y = _stepped(context, direction, y, down, range(reach.y, reach.bottom))
    context.scene = context.scene.pointing_at((x, y))
    return None


def _stepped(
    context: AnySceneContext, direction: Direction, position: int, stride: int, pixels: range
) -> int:
    """The cursor's next position along one axis, which may be on the next plane."""
    first, last = pixels.start // stride * stride, (pixels.stop - 1) // stride * stride
    is_forward = direction in ("right", "down")
    if is_forward and position < last:
        return clamp((position // stride + context.count) * stride, first, last)
    if not is_forward and position > first:
        return clamp((math.ceil(position / stride) - context.count) * stride, first, last)
    if not context.scene.band and context.walk_past_edge(direction):
        return first if is_forward else last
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
