"""Writes each open document's unsaved work to its recovery record, off the key path.

It also notices when another editor ends and leaves work on one of those documents.
"""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tui_editor.core.documents.storage.open_locks import Presence
from tui_editor.core.editor.tab import Tab

from .folder import abandoned_tokens, is_stored, record_name, store
from .record import Work

_DELAY = 0.15  # seconds from an edit to its record; a burst of keys shares one write
_LOOK_EVERY = 1.0  # seconds between tries of a write that failed, and looks for others' work


class Keeper:
    """`on_failure` is called when `failure` changes, and `on_found` with a document's tab."""

    def __init__(
        self, on_failure: Callable[[], None], on_found: Callable[[Tab[Any, Any]], None]
    ) -> None:
        self._on_failure, self._on_found = on_failure, on_found
        self._open: dict[tuple[Tab[Any, Any], Path], tuple[Presence, Work]] = {}
        self._pending: dict[str, Work | None] = {}  # by record; None removes it
        self._found: dict[Tab[Any, Any], frozenset[str]] = {}
        self._writing = threading.Lock()
        self._wanted = threading.Event()
        self._closed = False
        self.failure = ""  # why the last write failed, if it did
        threading.Thread(target=self._run, name="keeper", daemon=True).start()

    @property
    def tokens(self) -> set[str]:
        """Those by which other editors know this one."""
        return {presence.token for presence, _ in self._open.values()}

    def note(self, tabs: Sequence[Tab[Any, Any]]) -> None:
        """Take a snapshot of the tabs. One that has been closed loses its record."""
        for key in self._open.keys() - {(tab, tab.path) for tab in tabs}:
            presence, _ = self._open.pop(key)
            self._pending[record_name(key[1], presence.token)] = None
            self.flush()  # first, or with its lock gone the record would pass for abandoned
            presence.close()
        for tab in tabs:
            presence, last = self._open.get((tab, tab.path)) or (Presence(tab.path), None)
            work = Work.of(tab)
            if not last or not last.is_still(work):
                self._open[tab, tab.path] = presence, work
                self._pending[record_name(tab.path, presence.token)] = work
                self._wanted.set()

    def flush(self) -> None:
        """Write what is pending now."""
        with self._writing:
            failure = ""
            for name in list(self._pending):
                work = self._pending.pop(name)
                try:
                    store(name, work)
                except Exception as error:  # whatever it is, the user must hear, and others go on
                    self._pending.setdefault(name, work)
                    failure = str(error) or type(error).__name__
            was, self.failure = self.failure, failure
        if failure != was and not self._closed:
            self._on_failure()

    def close(self) -> None:
        """Write what is pending, and leave the records for the next editor to offer."""
        self._closed = True
        for presence, work in self._open.values():
            # An editor that couldn't see our lock, as on another machine, may have discarded it.
            if not is_stored(name := record_name(work.path, presence.token)):
                self._pending[name] = work
        self.flush()
        for presence, _ in self._open.values():
            presence.close()

    def _run(self) -> None:
        while True:
            if self._wanted.wait(_LOOK_EVERY):
                time.sleep(_DELAY)
                self._wanted.clear()
            if self._closed:
                return
            self.flush()
            self._look_for_work()

    def _look_for_work(self) -> None:
        found = {tab: abandoned_tokens(path) for tab, path in list(self._open)}
        for tab, tokens in found.items():
            if not tokens <= self._found.get(tab, frozenset()):
                self._on_found(tab)
        self._found = found
