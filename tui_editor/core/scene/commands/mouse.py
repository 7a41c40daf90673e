"""The mouse on a plane: it points, selects, drags things and drags out a lasso."""

from collections.abc import Iterable
from typing import Literal

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply, in_stroke
from tui_editor.core.scene.arrangement import nearest_grid_point
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import Drag, Lasso
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.pointer import MousePlace, cursor_for, thing_under
from tui_editor.core.scene.selection import chosen, under_cursor

from .arranging import finish_drag, move_by
from .binding import KEY_MODE
from .clipboard import land
from .selecting import confirm, mark

commands = Commands("Move and select", KEY_MODE)

MouseAction = Literal["press", "add", "drag", "release"]


@commands.add("mouse", listed=False, repeats=False)
def mouse(context: AnySceneContext, action: MouseAction, x: int, y: int) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    if action == "release":
        return _release(context)
    scene, pointer = context.scene, MousePlace.at(context, (x, y))
    if action == "drag" and scene.drag:
        return _drag(context, scene.drag, pointer)
    context.scene = scene.pointing_at(cursor_for(context, pointer))
    if scene.is_floating or scene.band:  # it follows the cursor until the release
        return None
    if action == "drag":
        context.scene = context.scene._replace(band=Lasso(scene.cursor))
        return None
    ref = thing_under(context, pointer)
    if not ref and not scene.snaps_mouse:
        ref = under_cursor(context)  # such as a point, whose mark is larger than it is
    if action == "add":
        context.scene = context.scene._replace(focus=ref)
        return mark(context)
    _take_hold(context, ref, pointer)
    return None


def _take_hold(context: AnySceneContext, ref: ThingRef | None, pointer: MousePlace) -> None:
    """Of the selection if the thing is in it, or else of that one thing."""
    scene = context.scene
    if ref not in scene.selection:
        scene = scene.deselected()
    if ref:
        corner = _corner_of(context, scene.selection or [ref])
        scene = scene._replace(focus=ref, drag=Drag(pointer.pixel, corner))
    context.scene = scene


def _drag(context: AnySceneContext, drag: Drag, pointer: MousePlace) -> Reply:
    """The things stay in one piece, and their top left corner lands on the grid, as in Tiled."""
    cursor, (x, y) = cursor_for(context, pointer), _dragged_corner(context, drag, pointer)
    left, top = _dragged_things_corner(context)
    reply = move_by(context, x - left, y - top)
    context.scene = context.scene._replace(cursor=cursor)
    return in_stroke(reply, drag)


def _dragged_corner(context: AnySceneContext, drag: Drag, pointer: MousePlace) -> Point:
    (x, y), (start_x, start_y), (left, top) = pointer.pixel, drag.start, drag.corner
    if pointer.pixel == drag.start:  # back where it began, which may be off the grid
        return drag.corner
    corner = (left + x - start_x, top + y - start_y)
    return nearest_grid_point(corner, context.scene.mouse_stride)


def _dragged_things_corner(context: AnySceneContext) -> Point:
    """Of those on this plane, which any on others move along with."""
    return _corner_of(context, context.scene.selection or chosen(context))


def _corner_of(context: AnySceneContext, refs: Iterable[ThingRef]) -> Point:
    whole = Rect.union(map(context.plane.area, refs))
    return whole.x, whole.y


def _release(context: AnySceneContext) -> Reply:
    drag = context.scene.drag
    context.scene = context.scene._replace(drag=None)
    if context.scene.is_floating:
        return land(context)
    if context.scene.band:
        return confirm(context)
    return _let_go(context, drag) if drag else None


def _let_go(context: AnySceneContext, drag: Drag) -> Reply:
    """After a mere click, nothing stays selected that is out of sight."""
    scene = context.scene
    if not (scene.selection or scene.focus):
        return None
    (x, y), (left, top) = _dragged_things_corner(context), drag.corner
    if (x, y) == (left, top):
        context.scene = scene._replace(spread=None)
        return None
    return finish_drag(context, drag, (x - left, y - top))
