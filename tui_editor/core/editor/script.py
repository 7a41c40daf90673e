"""Running editor commands with nobody to ask."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.documents.storage.recovery.folder import discard
from tui_editor.core.documents.storage.saving import ChangedOutside, plan, save
from tui_editor.core.documents.storage.write_locks import Busy, turns

from .command import split_words
from .opening import require_whole
from .replies import Menu, Prompt, Question
from .side_effects import SideEffects
from .workspace import AnyTab, Workspace


class Line(NamedTuple):
    place: str  # for an error
    text: str
    is_in_file: bool = False  # where people write comments


def edit_by_script(
    new_workspace: Callable[[], Workspace], path: Path, lines: Sequence[Line], *, dry_run: bool
) -> list[str]:
    """Run lines on a document, and save all that they did or none. Returns their messages."""
    workspace = new_workspace()
    found = workspace.catalog.locate(path)
    documents = {found[1] if found else path}
    while True:
        effects = workspace.side_effects = SideEffects(dry_run=dry_run)
        with turns(() if dry_run else documents):
            try:
                workspace.open(path)
                messages = _run(workspace, lines)
                if dry_run:
                    return messages + _forecast(workspace)
                # Waiting for the other documents while we hold these could last for ever.
                messages += save(workspace.tabs, patience=0).notes
            except BaseException as error:
                effects.take_back()
                opened = {tab.path for tab in workspace.tabs}
                if not isinstance(error, Busy | ChangedOutside) or opened <= documents:
                    raise
                documents |= opened  # so run it again, with a turn at each from the start
                workspace = new_workspace()
            else:
                discard(effects.discarded)
                return messages


def _forecast(workspace: Workspace) -> list[str]:
    effects = workspace.side_effects
    lines = [f"Would write {path}" for path in effects.created]
    for tab in workspace.tabs:
        for path, data in plan(tab).contents.items():
            lines.append(f"Would {'remove' if data is None else 'write'} {path}")
    return lines + ["Would discard the unsaved work"] * bool(effects.discarded)


def _run(workspace: Workspace, lines: Sequence[Line]) -> list[str]:
    """Run lines until one fails or quits. Returns their messages.

    Nothing is saved. The workspace's tabs are then all that should be: those still open, and
    those that the script wrote before it closed or renamed them.
    """
    messages, ledger = [], _Ledger(workspace)
    for place, line, is_in_file in lines:
        if line.lstrip().startswith("#"):
            continue
        try:
            if "\0" in line:
                raise EditorError("a command can't hold a NUL character; save the script as UTF-8")
            if is_in_file and "#" in line:
                _require_no_comment_in_text(workspace, line)
            reply = workspace.execute(line)
            ledger.update()
            if isinstance(reply, Prompt):
                raise EditorError("this needs more arguments in a script")
            if isinstance(reply, Question):
                options = " or ".join(f"'{answer.line}'" for answer in reply.answers)
                raise EditorError(f"{reply.text.rstrip('.')}; use {options}")
        except EditorError as error:
            raise EditorError(f"{place}: {error}") from None
        if isinstance(reply, Menu):
            messages += [": ".join(filter(None, choice[:2])) for choice in reply.choices]
        elif reply:
            messages.append(reply)
        if workspace.finished:
            break
    workspace.tabs += [tab for tab in ledger.written.values() if not workspace.tab_at(tab.path)]
    return messages


def _require_no_comment_in_text(workspace: Workspace, line: str) -> None:
    """Text runs to the end of its line, so in `title Dock # the name` the # could be either."""
    command, arguments = workspace.lookup(line.lstrip(" \t:0123456789"))
    values, _ = command.parse(arguments)
    for value in values:
        is_as_typed = isinstance(value, str) and arguments.rstrip().endswith(value)
        words = split_words(str(value)) if is_as_typed else ()
        if len(words) > 1 and any(word.text == "#" and word.starts_comment for word in words):
            raise EditorError(
                "this # could be part of the text, or start a comment; put the text in quotes"
            )


class _Ledger:
    """What a script has written so far, which to its later lines is as good as on the disk."""

    def __init__(self, workspace: Workspace) -> None:
        self.written: dict[str, AnyTab] = {}  # by real path
        self._workspace = workspace
        self._open: list[tuple[AnyTab, Path]] = []
        self._noted: set[AnyTab] = set()
        self.update()

    def update(self) -> None:
        before, self._open = self._open, [(tab, tab.path) for tab in self._workspace.tabs]
        for tab, path in self._open:
            if (tab, path) not in before:
                self._admit(tab)
        for tab, _ in (*before, *self._open):
            if tab.written and tab.written not in self._noted:
                self._noted.add(tab.written)
                self.written[os.path.realpath(tab.written.path)] = tab.written

    def _admit(self, tab: AnyTab) -> None:
        require_whole(tab)
        if earlier := self.written.get(os.path.realpath(tab.path)):
            if not tab.saved:
                raise EditorError(f"{tab.path}: already exists; choose another name")
            tab.saved, tab.disputes, tab.written = earlier.saved, earlier.disputes, earlier
            tab.document = earlier.document
