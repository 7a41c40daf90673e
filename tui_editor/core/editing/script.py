"""Running editor commands with nobody to ask."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..base.errors import EditorError
from .opening import require_whole
from .requests import Menu, Prompt, Question
from .workspace import AnyTab, Workspace


def run_script(workspace: Workspace, lines: Iterable[tuple[str, str]]) -> list[str]:
    """Run (place, line) pairs until one fails or quits. Returns their messages.

    Nothing is saved. The workspace's tabs are then all that should be: those still open, and
    those that the script wrote before it closed or renamed them.
    """
    messages, ledger = [], _Ledger(workspace)
    for place, line in lines:
        if line.lstrip().startswith("#"):
            continue
        try:
            if "\0" in line:
                raise EditorError("a command can't hold a NUL character; save the script as UTF-8")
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
