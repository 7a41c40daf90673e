"""Writes each open document's unsaved work to its recovery record, off the key path."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from .presence import Presence
from .recovery import Work, record_path, remove, store
from .tab import Tab

_DELAY = 0.15  # seconds from an edit to its record; a burst of keys shares one write


class Keeper:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self._open: dict[tuple[Tab[Any, Any], Path], tuple[Presence, Work]] = {}
        self._pending: dict[Path, Work | None] = {}  # by record; None removes it
        self._writing = threading.Lock()
        self._wanted = threading.Event()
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
            self._queue(record_path(key[1], presence.token), None)
            presence.close()
        for tab in tabs:
            presence, last = self._open.get((tab, tab.path)) or (Presence(tab.path), None)
            work = Work.of(tab)
            if not last or not last.is_still(work):
                self._open[tab, tab.path] = presence, work
                self._queue(record_path(tab.path, presence.token), work)

    def flush(self) -> bool:
        """Write what is pending now. Returns whether all the work is safe."""
        with self._writing:
            self.failure = ""
            for file in list(self._pending):
                work = self._pending.pop(file)
                try:
                    store(file, work) if work else remove(file)
                except Exception as error:  # whatever it is, the user must hear, and others go on
                    self._pending.setdefault(file, work)
                    self.failure = str(error) or type(error).__name__
            return not self.failure

    def close(self) -> None:
        """Write what is pending, and leave the records for the next editor to offer."""
        for presence, work in self._open.values():
            # An editor that couldn't see our lock, as on another machine, may have discarded it.
            if not os.path.exists(file := record_path(work.path, presence.token)):
                self._queue(file, work)
        self.flush()
        for presence, _ in self._open.values():
            presence.close()

    def _queue(self, file: Path, work: Work | None) -> None:
        self._pending[file] = work
        self._wanted.set()

    def _run(self) -> None:
        while self._wanted.wait():
            time.sleep(_DELAY)
            self._wanted.clear()
            known = bool(self.failure)
            if not self.flush() and not known:
                self._complain(f"Unsaved work can't be kept for recovery: {self.failure}")
