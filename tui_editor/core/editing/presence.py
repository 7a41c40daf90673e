"""Who has a document open on this machine.

Each editor holds a lock on a small file in the temporary folder, where other users can see it.
The system drops the lock when the process ends, however it ends.
"""

import contextlib
import fcntl
import os
import time
import zlib
from pathlib import Path


def document_key(path: Path) -> str:
    """A short name for a document, the same through any link to it."""
    real = os.fsencode(os.path.realpath(path))
    return f"{zlib.crc32(real):08x}{zlib.crc32(real[::-1]):08x}"


class Presence:
    def __init__(self, path: Path) -> None:
        self.token = os.urandom(4).hex()
        self._file = _folder() / f"tui-editor-{document_key(path)}-{self.token}.lock"
        self._descriptor: int | None = None
        with contextlib.suppress(OSError):  # editing matters more than announcing it
            self._descriptor = os.open(self._file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644)
            fcntl.flock(self._descriptor, fcntl.LOCK_EX)
            os.fchmod(self._descriptor, 0o644)
            since = time.strftime("%H:%M on %d %b")
            os.write(self._descriptor, f"process {os.getpid()}, since {since}".encode())

    def close(self) -> None:
        if self._descriptor is not None:
            with contextlib.suppress(OSError):
                self._file.unlink()
            os.close(self._descriptor)
            self._descriptor = None


def holders(path: Path) -> dict[str, str]:
    """The editors that have a document open: a description of each, by its token."""
    found = {}
    for file in files_in(_folder(), f"tui-editor-{document_key(path)}-*.lock"):
        with contextlib.suppress(OSError):
            descriptor = os.open(file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
                file.unlink()  # left by one that was killed
            except BlockingIOError:
                details = os.read(descriptor, 100).decode(errors="replace")
                found[file.stem.rpartition("-")[2]] = f"{_owner(file)} ({details})"
            finally:
                os.close(descriptor)
    return found


def files_in(folder: Path, pattern: str) -> list[Path]:
    """Nothing for a folder that we may not enter, where Path.glob would raise."""
    with contextlib.suppress(OSError):
        return list(folder.glob(pattern))
    return []


def _folder() -> Path:
    # Not TMPDIR, which is often private to a user or a login.
    return Path("/tmp")


def _owner(file: Path) -> str:
    try:
        return file.owner()
    except KeyError:
        return f"user {file.stat().st_uid}"
