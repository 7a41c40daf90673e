"""The mouse on a plane: it points, selects, drags things and drags out a lasso."""

from typing import Literal

from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply, in_stroke
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import Drag, Lasso
from tui_editor.core.scene.selection import under_cursor

from .arranging import move_by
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
    scene, pixel = context.scene, context.camera.pixel((x, y), context.mouse_dot)
    if action == "drag" and scene.drag:
        reply = move_by(context, pixel[0] - scene.cursor[0], pixel[1] - scene.cursor[1])
        return in_stroke(reply, scene.drag)
    context.scene = scene.pointing_at(pixel)
    if scene.is_floating or scene.band:  # it follows the cursor until the release
        return None
    if action == "add":
        return mark(context)
    if action == "drag":
        context.scene = context.scene._replace(band=Lasso(scene.cursor))
    else:
        _take_hold(context)
    return None


def _take_hold(context: AnySceneContext) -> None:
    """Of the selection if the cursor is on it, or else of the one thing there."""
    scene, ref = context.scene, under_cursor(context)
    if ref not in scene.selection:
        scene = scene.deselected()._replace(focus=ref)
    if ref:
        scene = scene._replace(drag=Drag(scene.cursor))
    context.scene = scene


def _release(context: AnySceneContext) -> Reply:
    context.scene = context.scene._replace(drag=None)
    if context.scene.is_floating:
        return land(context)
    if context.scene.band:
        return confirm(context)
    return None
