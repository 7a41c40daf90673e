"""Which screens a command is about: those that were typed, or marked, or the one in view."""

import re
from collections.abc import Collection

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened
from tui_editor.core.editor.command import Commands, Text
from tui_editor.core.editor.replies import Reply
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.screen_marks import ScreenMarks
from tui_editor.core.stage.model.manifest import SCREENS, format_screens, parse_screens

commands = Commands("Screens", "overview")

_COMMENT = re.compile(r"(?:^|\s)#\s.*")
_BETWEEN_LISTS = re.compile(r"(?<=[0-9])\s+(?:(?:to|with)\s+)?(?=[0-9])")


def typed_lists(text: str | None, most: int = 1) -> list[frozenset[int]]:
    """Lists such as `1-12, 20`. Between two there is a space, and maybe `to` or `with`."""
    text = _COMMENT.sub("", text or "").strip()
    lists = [parse_screens(part) for part in _BETWEEN_LISTS.split(text)] if text else []
    if len(lists) > most or not all(lists):
        raise EditorError(f"expected screens such as '1-12, 20', not '{shortened(text)}'")
    return lists


def screens_meant(context: StageContext, text: str | None = None) -> frozenset[int]:
    if lists := typed_lists(text):
        return lists[0]
    return _marked(context) or frozenset({context.view.screen})


def spend_marks(context: StageContext) -> None:
    """Marks are for one command. A swap that has been started stays so."""
    if not context.view.swapping:
        context.view = context.view.unmarked()


def named(screens: Collection[int]) -> str:
    noun = "screen" if len(screens) == 1 else "screens"
    return f"{noun} {format_screens(frozenset(screens))}"


def _marked(context: StageContext) -> frozenset[int]:
    """Those that wait to be swapped are no longer meant."""
    view = context.view
    return frozenset() if view.swapping else view.marked_screens(context.document.manifest)


def _mark(context: StageContext, screens: frozenset[int], corner: int | None = None) -> str:
    marks = ScreenMarks(screens, corner)
    context.view = context.view._replace(page="overview", marks=marks, swapping=None)
    return f"Marked {named(screens)}" if screens else "No screen is marked"


@commands.add("mark-screens", {"space": "", "ctrl+a": f"1-{SCREENS}"})
def mark_screens(context: StageContext, screens: Text | None = None) -> Reply:
    """Mark or unmark this screen for the next command; or mark only those given, as `1-12, 20`."""
    if lists := typed_lists(screens):
        return _mark(context, lists[0])
    return _mark(context, _marked(context) ^ {context.view.screen})


@commands.add("mark-corner", "v")
def mark_corner(context: StageContext) -> Reply:
    """Start marking a rectangle of screens here, or finish it."""
    if context.view.marks.corner:
        return _mark(context, _marked(context))
    _mark(context, _marked(context), corner=context.view.screen)
    return None


@commands.add("unmark-screens", "marking:escape marking:backspace")
def unmark_screens(context: StageContext) -> Reply:
    """Mark no screen, and call off a swap."""
    context.view = context.view.unmarked()
    return None
