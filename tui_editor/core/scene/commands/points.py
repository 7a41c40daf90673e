"""Moving, adding and removing the points of a thing that is an outline. They count from 1."""

from collections.abc import Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import HeldPoint
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import chosen

from .binding import POINT_KEY_MODE

commands = Commands("Points", POINT_KEY_MODE)


def _outline(context: AnySceneContext) -> tuple[ThingRef, Sequence[Point]]:
    ref, *others = chosen(context)
    if others:
        raise EditorError("points are edited on one thing at a time; select only that")
    if not (points := context.plane.points(ref)):
        raise EditorError(f"{context.plane.thing(ref).label} has no points")
    return ref, points


def _index(context: AnySceneContext, number: int | None) -> int:
    """Of the point with that number, or else of the one that is held."""
    ref, points = _outline(context)
    if number is None:
        if not (held := context.scene.held_point):
            raise EditorError("take hold of a point first, or give its number")
        number = held.place + 1
    if not 1 <= number <= len(points):
        label = context.plane.thing(ref).label
        raise EditorError(f"{label} has {plural(len(points), 'point')}, so no point {number}")
    return number - 1


def _hold(context: AnySceneContext, ref: ThingRef, index: int) -> None:
    points = context.plane.points(ref)
    index %= len(points)
    context.scene = context.scene._replace(cursor=points[index], held=HeldPoint(ref, index))


@commands.add("pick-point", {"e tab": "", "E shift+tab": "--back"})
def pick_point(context: AnySceneContext, number: int | None = None, *, back: bool = False) -> Reply:
    """Take hold of the next point, or of that one, so that the arrows move it by pixels."""
    ref, _ = _outline(context)
    if number is not None:
        index = _index(context, number)
    elif held := context.scene.held_point:
        index = held.place + (-context.count if back else context.count)
    else:
        index = -context.count if back else context.count - 1
    _hold(context, ref, index)
    return None


@commands.add("nudge-point", arrow_keys("hjkl"))
def nudge_point(context: AnySceneContext, direction: Direction) -> Reply:
    """Move the point that is held by one pixel."""
    return _push(context, direction, (1, 1))


@commands.add("move-point", arrow_keys("HJKL", "shift+"))
def move_point(context: AnySceneContext, direction: Direction) -> Reply:
    """Move the point that is held by the grid."""
    return _push(context, direction, context.scene.stride)


def _push(context: AnySceneContext, direction: Direction, stride: Point) -> Reply:
    (_, points), index = _outline(context), _index(context, None)
    (x, y), (dx, dy), (across, down) = points[index], STEPS[direction], stride
    return point(context, index + 1, x + dx * across * context.count, y + dy * down * context.count)


@commands.add("point")
def point(context: AnySceneContext, number: int, x: int, y: int) -> Reply:
    """Put one of the selected thing's points at a pixel."""
    (ref, points), index = _outline(context), _index(context, number)
    shift = (x - points[index][0], y - points[index][1])
    context.put_plane(context.plane.with_point_moved(ref, index, shift))
    if context.scene.held_point:
        _hold(context, ref, index)
    return f"Moved point {number} to {x},{y}"


@commands.add("point-add", "a insert")
def point_add(
    context: AnySceneContext, after: int | None = None, x: int | None = None, y: int | None = None
) -> Reply:
    """Add a point after the one that is held, or after that one; halfway to the next, or at X Y."""
    (ref, _), index = _outline(context), _index(context, after) + 1
    if (x is None) != (y is None):
        raise EditorError("give both X and Y, or neither for halfway to the next point")
    context.put_plane(context.plane.with_point_added(ref, index))
    if x is not None and y is not None:
        point(context, index + 1, x, y)
    if context.scene.held_point:
        _hold(context, ref, index)
    return "Added point {} at {},{}".format(index + 1, *context.plane.points(ref)[index])


@commands.add("point-remove", "x delete")
def point_remove(context: AnySceneContext, number: int | None = None) -> Reply:
    """Remove the point that is held, or that one."""
    (ref, _), index = _outline(context), _index(context, number)
    context.put_plane(context.plane.without_point(ref, index))
    if context.scene.held_point:
        _hold(context, ref, max(0, index - 1))
    return f"Removed point {index + 1}"
