"""The one way that the product writes files.

Every new file is written and synced beside its target before any target is touched, so a full
disk or a denied write changes nothing. Each is then renamed into place: a reader sees the old
file or the new one, never a part.
"""

import contextlib
import errno
import os
import stat
from collections.abc import Mapping
from pathlib import Path

from .errors import SaveError

_DRAFT, _BACKUP = ".tui-editor-new", ".tui-editor-old"
_STEM = 50  # characters of a name that, at four bytes each, leave room for those endings


def write_files(contents: Mapping[Path, bytes | None], *, private: bool = False) -> None:
    """Replace, create or (for None) remove files: all of them, or none and a SaveError.

    Files keep their mode and owner, and symlinks are written through. `private` makes new
    files readable by their owner alone.
    """
    drafts: dict[Path, Path | None] = {}
    backups: dict[Path, Path] = {}
    new_folders: list[Path] = []
    created: list[Path] = []
    target = Path()
    try:
        for target, data in contents.items():
            real = target if data is None else Path(os.path.realpath(target))
            old = _writable_status(real)
            drafts[real] = draft = None if data is None else _beside(real, _DRAFT)
            if draft is not None and data is not None:
                _make_folders(real.parent, new_folders, private)
                _write_draft(draft, data, old, private)
            if old is None:
                created.append(real)
            elif len(contents) > 1:
                with contextlib.suppress(OSError):  # some file systems have no hard links
                    backups[real] = _beside(real, _BACKUP)
                    os.link(real, backups[real])
        for target, draft in drafts.items():
            if draft is None:
                target.unlink(missing_ok=True)
            else:
                os.replace(draft, target)
    except OSError as error:
        _roll_back(drafts, backups, created, new_folders)
        raise SaveError(f"{target}: can't write: {(error.strerror or '').lower()}") from None
    finally:
        for leftover in filter(None, [*drafts.values(), *backups.values()]):
            with contextlib.suppress(OSError):
                leftover.unlink()
    for folder in {path.parent for path in [*drafts, *new_folders]}:
        _sync_folder(folder)


def remove_leftovers(target: Path) -> None:
    """Delete the drafts that a killed save left beside a file."""
    real = Path(os.path.realpath(target))
    for ending in (_DRAFT, _BACKUP):
        for leftover in real.parent.glob(f".*{ending}"):
            if leftover.name.startswith(f".{real.name[:_STEM]}."):
                with contextlib.suppress(OSError):
                    leftover.unlink()


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name[:_STEM]}.{os.urandom(4).hex()}{ending}")


def _writable_status(path: Path) -> os.stat_result | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EISDIR, "it is not a regular file")
    # A rename would succeed where a write wouldn't, and access() lets root write anything.
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    return status


def _make_folders(folder: Path, made: list[Path], private: bool) -> None:
    if not folder.is_dir():
        _make_folders(folder.parent, made, private)
        folder.mkdir(0o700 if private else 0o777, exist_ok=True)
        made.append(folder)


def _write_draft(draft: Path, data: bytes, old: os.stat_result | None, private: bool) -> None:
    mode = 0o600 if private or old else 0o666
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        if old:
            for owner in ((-1, old.st_gid), (old.st_uid, -1)):
                with contextlib.suppress(OSError):  # only root may give a file away
                    os.fchown(file.fileno(), *owner)
            os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _roll_back(
    drafts: Mapping[Path, Path | None],
    backups: Mapping[Path, Path],
    created: list[Path],
    new_folders: list[Path],
) -> None:
    for target, backup in backups.items():
        with contextlib.suppress(OSError):
            os.replace(backup, target)
    for path in filter(None, [*created, *drafts.values()]):
        with contextlib.suppress(OSError):
            path.unlink()
    for folder in reversed(new_folders):
        with contextlib.suppress(OSError):
            folder.rmdir()


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # some network file systems can't sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
