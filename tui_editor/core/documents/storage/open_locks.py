"""Who has a document open on this machine. Each editor holds a lock that others can see."""

import contextlib
import os
import time
from pathlib import Path

from tui_editor.core.base.locks import Lock, note_of_holder, path_key, shared_folder


class OpenLock:
    def __init__(self, path: Path) -> None:
        key = path_key(path)
        note = f"process {os.getpid()}, since {time.strftime('%H:%M on %d %b')}"
        while True:  # another editor may be looking at the new file, to see if it is held
            self.token = os.urandom(4).hex()
            self._lock = Lock(_lock_name(key, self.token), note)
            if self._lock.take():
                break

    def close(self) -> None:
        self._lock.release()


def is_held(key: str, token: str) -> bool:
    """Whether the editor with this token still has the document with this key."""
    return note_of_holder(shared_folder() / _lock_name(key, token)) is not None


def holders(path: Path) -> dict[str, str]:
    """The editors that have a document open: a description of each, by its token."""
    found = {}
    for file in files_in(shared_folder(), _lock_name(path_key(path), "*")):
        with contextlib.suppress(OSError):
            if (note := note_of_holder(file)) is not None:
                found[token_of(file)] = f"{_owner(file)} ({note})"
            elif (left := Lock(file.name)).take():  # an editor that was killed left it
                left.release()
    return found


def token_of(file: Path) -> str:
    """What tells an open lock from all others. The record that its editor keeps has the same."""
    return file.stem.rpartition("-")[2]


def files_in(folder: Path, pattern: str) -> list[Path]:
    """Nothing for a folder that we may not enter, where Path.glob would raise."""
    with contextlib.suppress(OSError):
        return list(folder.glob(pattern))
    return []


def _lock_name(key: str, token: str) -> str:
    return f"tui-editor-{key}-{token}.lock"


def _owner(file: Path) -> str:
    try:
        return file.owner()
    except KeyError:
        return f"user {file.stat().st_uid}"
