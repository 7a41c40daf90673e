"""Deleting, copying and pasting. A paste floats at the cursor until it is put down."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene import words
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import FloatingPaste
from tui_editor.core.scene.selection import chosen, on_whole_selection

from .adding import add_clip
from .binding import KEY_MODE, PASTE_KEY_MODE
from .cursor import point_or_cursor

commands = Commands("Place", KEY_MODE)


@commands.add("delete", "x delete")
@on_whole_selection
def delete(context: AnySceneContext) -> Reply:
    """Delete the selection."""
    return f"Deleted {_remove_chosen(context)}"


def _remove_chosen(context: AnySceneContext) -> str:
    """Returns what they were."""
    refs = chosen(context)
    name = words.named(context.plane, refs)
    context.put_plane(context.plane.removed(refs))
    context.scene = context.scene.deselected()
    return name


def _copy_of_chosen(context: AnySceneContext) -> tuple[object, Point]:
    """Also gives the corner that it came from. With the cursor there, a paste lands in place."""
    refs, plane = chosen(context), context.plane
    whole = Rect.union(map(plane.area, refs))
    corner = (whole.x, whole.y)
    return plane.copied(refs, corner), corner


@commands.add("copy", "y")
@on_whole_selection
def copy(context: AnySceneContext) -> Reply:
    """Copy the selection."""
    name = words.named(context.plane, chosen(context))
    context.clipboard, corner = _copy_of_chosen(context)
    context.scene = context.scene.deselected()
    context.point_at_corner(corner)
    return f"Copied {name}"


@commands.add("cut", "d")
@on_whole_selection
def cut(context: AnySceneContext) -> Reply:
    """Copy, then delete."""
    context.clipboard, corner = _copy_of_chosen(context)
    name = _remove_chosen(context)
    context.point_at_corner(corner)
    return f"Cut {name}"


@commands.add("paste", "p")
def paste(context: AnySceneContext, x: int | None = None, y: int | None = None) -> Reply:
    """Float the clipboard at the cursor, or put it straight down at X Y."""
    return _float(context, context.clipboard, x, y)


@commands.add("duplicate", "D")
def duplicate(context: AnySceneContext, x: int | None = None, y: int | None = None) -> Reply:
    """Copy and paste in one, leaving the clipboard alone."""

    def copy_aside(whole: AnySceneContext) -> object:
        copied, corner = _copy_of_chosen(whole)
        if x is None:
            whole.point_at_corner(corner)
        return copied

    return context.with_whole_selection(
        copy_aside, then=lambda context, copied: _float(context, copied, x, y)
    )


def _float(context: AnySceneContext, copied: object, x: int | None, y: int | None) -> Reply:
    plane = context.plane
    clip = plane.clip_from(copied)
    if clip is None:
        things = words.things_of(plane, plane.front_to_back())
        raise EditorError(f"the clipboard holds no {things}; copy some first")
    context.bring_into_view()
    context.scene = context.scene.deselected()._replace(
        cursor=point_or_cursor(context, x, y), held=FloatingPaste(clip), last_clip=clip
    )
    if x is None and context.is_interactive:
        return None
    return land(context)


@commands.add("land", f"{PASTE_KEY_MODE}:enter {PASTE_KEY_MODE}:p")
def land(context: AnySceneContext) -> Reply:
    """Put the floating paste down."""
    clip, (x, y) = context.scene.last_clip, context.scene.cursor
    if clip is None:
        raise EditorError("nothing is floating; paste first")
    if reply := context.paste_across(clip):
        return reply
    clip, remarks = context.admitted(clip)
    add_clip(context, clip, (x, y))
    message = f"Pasted {words.named(context.plane, chosen(context))} at {x},{y}"
    return words.with_remarks(message, [*remarks, context.plane.remark_on(clip)])
