"""Running editor commands with nobody to ask."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.recovery.folder import discard
from tui_editor.core.documents.storage.saving import ChangedOutside, plan_save, save
from tui_editor.core.documents.storage.write_locks import Busy, write_locks

from .command import split_words
from .opening import require_whole
from .replies import Choice, Menu, Prompt, Question, Response
from .side_effects import SideEffects
from .tab import AnyTab
from .workspace import Workspace


class ScriptLine(NamedTuple):
    place: str  # for an error
    text: str
    is_in_file: bool = False  # where people write comments


def edit_by_script(
    new_workspace: Callable[[], Workspace],
    path: Path,
    lines: Sequence[ScriptLine],
    *,
    dry_run: bool,
) -> list[str]:
    """Run lines on a document, and save all that they did or none. Returns their messages."""
    workspace = new_workspace()
    found = workspace.kinds.locate(path)
    documents = {found.root if found else path}
    while True:
        effects = workspace.side_effects = SideEffects(dry_run=dry_run)
        drafts: list[AnyDraft] = []
        with write_locks(() if dry_run else documents):
            try:
                workspace.open(path)
                messages, drafts = _run(workspace, lines)
                if dry_run:
                    return messages + _forecast(drafts, effects)
                # Waiting for the other documents while we hold these could last for ever.
                messages += save(drafts, patience=0).notes
            except BaseException as error:
                effects.take_back()
                opened = {draft.path for draft in drafts or _open_drafts(workspace)}
                if not isinstance(error, Busy | ChangedOutside) or opened <= documents:
                    raise
                documents |= opened  # so run it again, with a lock on each from the start
                workspace = new_workspace()
            else:
                discard(effects.discarded)
                return messages


def _open_drafts(workspace: Workspace) -> list[AnyDraft]:
    return [tab.draft for tab in workspace.tabs]


def _forecast(drafts: Sequence[AnyDraft], effects: SideEffects) -> list[str]:
    lines = [f"Would write {path}" for path in effects.created]
    for draft in drafts:
        for path, data in plan_save(draft, Progress()).contents.items():
            lines.append(f"Would {'remove' if data is None else 'write'} {path}")
    if effects.discarded:
        lines.append("Would discard the unsaved work")
    return lines


def _run(workspace: Workspace, lines: Sequence[ScriptLine]) -> tuple[list[str], list[AnyDraft]]:
    """Run lines until one fails or quits. Returns their messages, and what should be saved.

    That is the documents still open, and those that were written and then closed or renamed.
    """
    messages: list[str] = []
    ledger = _Ledger(workspace)
    for line in lines:
        if line.text.lstrip().startswith("#"):
            continue
        try:
            reply = _executed(workspace, line)
            ledger.update()
            messages += messages_of(reply)
        except EditorError as error:
            raise EditorError(f"{line.place}: {error}") from None
        if workspace.finished:
            break
    closed = [draft for draft in ledger.written.values() if not workspace.tab_at(draft.path)]
    return messages, _open_drafts(workspace) + closed


def _executed(workspace: Workspace, line: ScriptLine) -> Response:
    if "\0" in line.text:
        raise EditorError("a command can't hold a NUL character; save the script as UTF-8")
    if line.is_in_file and "#" in line.text:
        _require_no_comment_in_text(workspace, line.text)
    return workspace.execute(line.text)


def messages_of(reply: Response) -> list[str]:
    """A menu is printed. Any other request fails, since nobody can answer it."""
    if isinstance(reply, Prompt):
        raise EditorError("this needs more arguments in a script")
    if isinstance(reply, Question):
        options = " or ".join(f"'{answer.line}'" for answer in reply.answers)
        raise EditorError(f"{reply.text.rstrip('.')}; use {options}")
    if isinstance(reply, Menu):
        return [_printed(choice) for choice in reply.choices]
    return [reply] if reply else []


def _printed(choice: Choice) -> str:
    return ": ".join(part for part in (choice.label, choice.detail) if part)


def _require_no_comment_in_text(workspace: Workspace, line: str) -> None:
    """Text runs to the end of its line, so in `title Dock # the name` the # could be either."""
    command, arguments = workspace.table.lookup(line.lstrip(" \t:0123456789"))
    values, _ = command.parse(arguments)
    for value in values:
        is_as_typed = isinstance(value, str) and arguments.rstrip().endswith(value)
        if not is_as_typed:
            continue
        words = split_words(str(value))
        if len(words) > 1 and any(word.text == "#" and word.starts_comment for word in words):
            raise EditorError(
                "this # could be part of the text, or start a comment; put the text in quotes"
            )


class _Ledger:
    """What a script has written so far, which to its later lines is as good as on the disk."""

    def __init__(self, workspace: Workspace) -> None:
        self.written: dict[str, AnyDraft] = {}  # by real path
        self._workspace = workspace
        self._open: list[tuple[AnyTab, Path]] = []
        self._noted: set[AnyDraft] = set()
        self.update()

    def update(self) -> None:
        before = self._open
        self._open = [(tab, tab.draft.path) for tab in self._workspace.tabs]
        for tab, path in self._open:
            if (tab, path) not in before:
                self._admit(tab)
        for draft in self._workspace.side_effects.written.values():
            if draft not in self._noted:
                self._noted.add(draft)
                self.written[os.path.realpath(draft.path)] = draft

    def _admit(self, tab: AnyTab) -> None:
        require_whole(tab.draft)
        if earlier := self.written.get(os.path.realpath(tab.draft.path)):
            if not tab.draft.saved:
                raise EditorError(f"{tab.draft.path}: already exists; choose another name")
            self._workspace.side_effects.written[tab] = earlier
            tab.draft = replace(
                tab.draft,
                document=earlier.document,
                saved=earlier.saved,
                conflicted_files=earlier.conflicted_files,
            )
