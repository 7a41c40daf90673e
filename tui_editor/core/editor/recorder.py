"""Writes each open document's unsaved work to its recovery record, off the key path.

It also notices when another editor ends and leaves work on one of those documents.
"""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.open_locks import OpenLock
from tui_editor.core.documents.storage.recovery.folder import (
    abandoned_tokens,
    is_stored,
    record_name,
    store,
)

from .jobs import Jobs
from .tab import AnyTab

_DELAY = 0.15  # seconds from an edit to its record; a burst of keys shares one write
_LOOK_EVERY = 1.0  # seconds between tries of a write that failed, and looks for others' work
_WRITING_LANE = "recovery records"
_LOOKING_LANE = "others' records"


class _Open(NamedTuple):
    lock: OpenLock
    draft: AnyDraft  # as it was last noted

    @property
    def record(self) -> str:
        return record_name(self.draft.path, self.lock.token)


class Recorder:
    """It does nothing until the editor gives it tabs to note."""

    def __init__(self, jobs: Jobs) -> None:
        self.failure = ""  # why the last write failed, if it did
        self.left_work: set[AnyTab] = set()  # where another editor has just ended
        self._jobs = jobs
        self._open: dict[tuple[AnyTab, Path], _Open] = {}
        self._pending: dict[str, AnyDraft | None] = {}  # by record; None removes it
        self._is_write_due = False
        self._is_closed = False
        self._writing = threading.Lock()

    @property
    def tokens(self) -> set[str]:
        """Those by which other editors know this one."""
        return {each.lock.token for each in self._open.values()}

    def start(self) -> None:
        self._jobs.start(_LOOKING_LANE, self._keep_looking)

    def note(self, tabs: Sequence[AnyTab]) -> None:
        """Take a snapshot of the tabs. One that has been closed loses its record."""
        if self._note(tabs) and not self._is_write_due:
            self._is_write_due = True
            self._jobs.start(_WRITING_LANE, self._write_soon)

    def close(self, tabs: Sequence[AnyTab]) -> None:
        """Write what is pending, and leave the records for the next editor to offer."""
        if self._is_closed:
            return
        self._is_closed = True
        self._note(tabs)
        for each in self._open.values():
            # An editor that couldn't see our lock, as on another machine, may have discarded it.
            if not is_stored(each.record):
                self._pending[each.record] = each.draft
        self._flush()
        for each in self._open.values():
            each.lock.close()

    def _note(self, tabs: Sequence[AnyTab]) -> bool:
        """Returns whether there is anything new to write."""
        drafts = {(tab, tab.draft.path): tab.draft for tab in tabs}
        for key in self._open.keys() - drafts.keys():
            closed = self._open.pop(key)
            self._pending[closed.record] = None
            self._flush()  # first, or with its lock gone the record would pass for abandoned
            closed.lock.close()
        is_news = False
        for key, draft in drafts.items():
            last = self._open.get(key)
            if not last or last.draft is not draft:
                lock = last.lock if last else OpenLock(draft.path)
                now = self._open[key] = _Open(lock, draft)
                self._pending[now.record] = draft
                is_news = True
        return is_news

    def _write_soon(self, progress: Progress) -> None:
        progress.rest(_DELAY)
        self._is_write_due = False
        self._flush()

    def _flush(self) -> None:
        with self._writing:
            failure = ""
            for name in list(self._pending):
                draft = self._pending.pop(name)
                try:
                    store(name, draft)
                except Exception as error:  # whatever it is, the user must hear, and others go on
                    self._pending.setdefault(name, draft)
                    failure = str(error) or type(error).__name__
            is_news = failure != self.failure
            self.failure = failure
        if is_news:
            self._jobs.later(lambda: None)  # so that the window is drawn again

    def _keep_looking(self, progress: Progress) -> None:
        known: dict[AnyTab, frozenset[str]] = {}
        while True:
            progress.rest(_LOOK_EVERY)
            if self.failure:
                self._flush()
            found = {tab: abandoned_tokens(path) for tab, path in list(self._open)}
            for tab, tokens in found.items():
                if not tokens <= known.get(tab, frozenset()):
                    self._jobs.later(partial(self.left_work.add, tab))
            known = found
