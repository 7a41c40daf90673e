"""Naming, classing and flipping things. They need a `NamedPlane`."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene import words
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.properties.escapes import prompt_with
from tui_editor.core.scene.properties.owners import named_plane
from tui_editor.core.scene.properties.suggesting import ClassText, NameText
from tui_editor.core.scene.selection import chosen

from .binding import KEY_MODE

commands = Commands("Names and properties", KEY_MODE)


@commands.add("name", "R")
def name(context: AnySceneContext, text: NameText | None = None) -> Reply:
    """Name the selected things."""
    refs, plane = chosen(context), named_plane(context)
    if text is None:
        return prompt_with("name", plane.thing(min(refs)).name)
    context.put_plane(plane.renamed(refs, text))
    what = words.named(plane, refs)
    done = f"Named {what} '{shortened(text)}'" if text else f"Removed the name of {what}"
    return words.with_remarks(done, plane.remarks_on_name(refs, text))


@commands.add("class", "C")
def class_(context: AnySceneContext, text: ClassText | None = None) -> Reply:
    """Set the class of the selected things."""
    refs, plane = chosen(context), named_plane(context)
    if text is None:
        return prompt_with("class", plane.thing(min(refs)).class_)
    context.put_plane(plane.reclassed(refs, text))
    what = words.named(plane, refs)
    done = f"Gave {what} the class '{shortened(text)}'" if text else f"Removed the class of {what}"
    return words.with_remarks(done, plane.remarks_on_class(refs, text))


@commands.add("flip", {"f": "", "M": "--vertical"})
def flip(context: AnySceneContext, *, vertical: bool = False) -> Reply:
    """Mirror each selected thing where it is."""
    refs, plane = chosen(context), named_plane(context)
    able = [ref for ref in refs if plane.can_flip(ref)]
    if not able:
        raise EditorError(f"there is no picture or outline to flip in {words.named(plane, refs)}")
    context.put_plane(plane.flipped(able, vertical))
    message = f"Flipped {words.named(plane, able)}{' vertically' if vertical else ''}"
    if left := len(refs) - len(able):
        message += f"; {left:,} more had nothing to flip"
    return message
