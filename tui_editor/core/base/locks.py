"""Locks between the programs of one machine, whoever runs them.

Each is a small file in the temporary folder. The system drops a lock when its process ends,
however it ends.
"""

import contextlib
import os
import zlib
from pathlib import Path

# Anyone can put a link or a pipe in that folder. Windows has neither flag.
_OPENING = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


def shared_folder() -> Path:
    if os.path.isdir("/tmp"):  # not TMPDIR, which is often private to a user or a login
        return Path("/tmp")
    import tempfile

    return Path(tempfile.gettempdir())


def path_key(path: Path) -> str:
    """A short name for a path, the same through any link to it."""
    real = os.fsencode(os.path.realpath(path))
    return f"{zlib.crc32(real):08x}{zlib.crc32(real[::-1]):08x}"


class Lock:
    """Where the system can't make a lock, taking one succeeds: editing matters more."""

    def __init__(self, name: str, note: str = "") -> None:
        self._file = shared_folder() / name
        self._note = note  # for others to read in the file
        self._descriptor: int | None = None

    def take(self) -> bool:
        """Returns False at once if another holds it."""
        try:
            descriptor = self._open()
        except FileExistsError, FileNotFoundError:  # another has just made or removed the file
            return not self._file.parent.is_dir()  # unless there is nowhere to make it
        except OSError:
            return True
        try:
            is_ours = _try_to_lock(descriptor) and _is_file_at(descriptor, self._file)
        except OSError:
            is_ours = True
        if is_ours:
            self._descriptor = descriptor
        else:
            os.close(descriptor)
        return is_ours

    def release(self) -> None:
        if self._descriptor is not None:
            with contextlib.suppress(OSError):
                self._file.unlink()
            os.close(self._descriptor)
            self._descriptor = None

    def _open(self) -> int:
        if os.path.lexists(self._file):
            return os.open(self._file, _OPENING)
        descriptor = os.open(self._file, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o644)
        with contextlib.suppress(OSError):
            os.chmod(self._file, 0o644)  # whatever the umask
            os.write(descriptor, self._note.encode())
        return descriptor


def note_of_holder(file: Path) -> str | None:
    """What the holder of a lock wrote in it; None if nobody holds it."""
    with contextlib.suppress(OSError):
        descriptor = os.open(file, _OPENING)
        try:
            if not _try_to_lock(descriptor):
                return os.read(descriptor, 100).decode(errors="replace")
        finally:
            os.close(descriptor)
    return None


def _try_to_lock(descriptor: int) -> bool:
    from filelock import lock_descriptor  # 10 ms to import, which reading never needs

    return lock_descriptor(descriptor, blocking=False)


def _is_file_at(descriptor: int, file: Path) -> bool:
    """The last holder may have removed the file while we were opening it."""
    try:
        return os.path.samestat(os.fstat(descriptor), os.stat(file))
    except FileNotFoundError:
        return False
