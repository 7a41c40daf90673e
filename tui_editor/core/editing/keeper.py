"""Writes each open document's unsaved work to its recovery record, off the key path."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..base.blob import Files, differing
from ..base.errors import EditorError
from .presence import Presence
from .recovery import record_path, store
from .tab import Tab

_DELAY = 0.2  # seconds from an edit to its record; a burst of keys shares one write


class _Snapshot(NamedTuple):
    tab: Tab[Any, Any]
    path: Path
    saved: Files
    document: Any


class Keeper:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self._open: dict[tuple[Tab[Any, Any], Path], tuple[Presence, _Snapshot | None]] = {}
        self._pending: dict[Path, _Snapshot | None] = {}  # by record; None removes it
        self._writing = threading.Lock()
        self._wanted = threading.Event()
        self.failure = ""  # why the last write failed, if it did
        threading.Thread(target=self._run, name="keeper", daemon=True).start()

    def note(self, tabs: Sequence[Tab[Any, Any]]) -> None:
        """Take a snapshot of the tabs. One that has been closed loses its record."""
        for key in self._open.keys() - {(tab, tab.path) for tab in tabs}:
            presence, _ = self._open.pop(key)
            self._queue(record_path(key[1], presence.token), None)
            presence.close()
        for tab in tabs:
            presence, last = self._open.get((tab, tab.path)) or (Presence(tab.path), None)
            if not last or last.document is not tab.document or last.saved is not tab.saved:
                snapshot = _Snapshot(tab, tab.path, tab.saved, tab.document)
                self._open[tab, tab.path] = presence, snapshot
                self._queue(record_path(tab.path, presence.token), snapshot)

    def flush(self) -> bool:
        """Write what is pending now. Returns whether all the work is safe."""
        with self._writing:
            self.failure = ""
            for file in list(self._pending):
                snapshot = self._pending.pop(file)
                try:
                    _write(file, snapshot)
                except (EditorError, OSError) as error:
                    self._pending.setdefault(file, snapshot)
                    self.failure = str(error)
            return not self.failure

    def close(self) -> None:
        """Write what is pending, and leave the records for the next editor to offer."""
        self.flush()
        for presence, _ in self._open.values():
            presence.close()

    def _queue(self, file: Path, snapshot: _Snapshot | None) -> None:
        self._pending[file] = snapshot
        self._wanted.set()

    def _run(self) -> None:
        while self._wanted.wait():
            time.sleep(_DELAY)
            self._wanted.clear()
            known = bool(self.failure)
            if not self.flush() and not known:
                self._complain(f"Unsaved work can't be kept for recovery: {self.failure}")


def _write(file: Path, snapshot: _Snapshot | None) -> None:
    if snapshot:
        kind = snapshot.tab.kind
        files = kind.files(snapshot.document)
        if differing(snapshot.saved, files):
            store(file, kind.name, snapshot.path, snapshot.saved, files)
            return
    if file.exists():
        file.unlink()
