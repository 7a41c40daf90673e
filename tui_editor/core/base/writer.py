"""The one way that the product writes files.

Every new file is written and synced beside its target before any target is touched, so a full
disk or a denied write changes nothing. Each is then renamed into place: a reader sees the old
file or the new one, never a part.
"""

import contextlib
import errno
import os
import stat
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from .errors import SaveError
from .permissions import copy_permissions

_STAGED, _BACKUP = ".tui-editor-new", ".tui-editor-old"
_STEM = 50  # characters of a name that, at four bytes each, leave room for those endings


class Unlinked(bytes):
    """Content that replaces a symlink with a file of its own, instead of going through it."""


class LinkedFiles(SaveError):
    def __init__(self, first: Path, second: Path) -> None:
        self.names = f"{first} and {second}"
        super().__init__(
            f"{self.names} are one file, through a link, and can't hold two things; "
            "replace the link with a copy"
        )


def write_files(contents: Mapping[Path, bytes | None], *, private: bool = False) -> None:
    """Replace, create or (for None) remove files: all of them, or none and a SaveError.

    Files keep their permissions, and symlinks are written through. `private` makes new files
    readable by their owner alone.
    """
    staged: dict[Path, Path | None] = {}  # by target, its new content's file; None removes it
    backups: dict[Path, Path] = {}
    new_folders: list[Path] = []
    created: list[Path] = []
    target = Path()
    try:
        places = real_places(contents)
        for real, target in places.items():
            data = contents[target]
            exists = _is_replaceable(real)
            if data is None:
                staged[real] = None
            else:
                staged[real] = new_file = _beside(real, _STAGED)
                _make_folders(real.parent, new_folders, private)
                _write_new(new_file, data, real if exists else None, private)
            if not exists:
                created.append(real)
            elif len(places) > 1:
                backups[real] = _beside(real, _BACKUP)
                _back_up(real, backups[real])
        _land(staged, backups, created)
    except BaseException as error:  # ctrl+c too
        _remove_files([*staged.values(), *backups.values()])
        for folder in reversed(new_folders):
            with contextlib.suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError):
            raise _failure(target, error) from None
        raise
    _remove_files(backups.values())
    for folder in {path.parent for path in [*staged, *new_folders]}:
        _sync_folder(folder)


def real_places(contents: Mapping[Path, bytes | None]) -> dict[Path, Path]:
    """Each file that will be replaced, by its real path, with the path that was asked for."""
    places: dict[Path, Path] = {}
    for target, data in contents.items():
        if data is None or isinstance(data, Unlinked):
            real = Path(os.path.realpath(target.parent), target.name)
        else:
            real = Path(os.path.realpath(target))
        if real in places and contents[places[real]] != data:
            raise LinkedFiles(places[real], target)
        places[real] = target
    return places


def _land(
    staged: Mapping[Path, Path | None], backups: Mapping[Path, Path], created: Collection[Path]
) -> None:
    """Put each staged file in its place. If that stops half way, put the old files back."""
    target = Path()
    try:
        for target, new_file in staged.items():
            if new_file is None:
                target.unlink(missing_ok=True)
            else:
                os.replace(new_file, target)
    except BaseException as error:
        for original, backup in backups.items():
            with contextlib.suppress(OSError):
                os.replace(backup, original)
        _remove_files(created)
        if isinstance(error, OSError):
            raise _failure(target, error) from None
        raise


def _failure(target: Path, error: OSError) -> SaveError:
    return SaveError(f"{target}: can't write: {(error.strerror or '').lower()}")


def remove_leftovers(target: Path) -> None:
    """Delete the staged files that a killed save left beside a file."""
    real = Path(os.path.realpath(target))
    for ending in (_STAGED, _BACKUP):
        for leftover in real.parent.glob(f".*{ending}"):
            if leftover.name.startswith(f".{real.name[:_STEM]}."):
                with contextlib.suppress(OSError):
                    leftover.unlink()


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name[:_STEM]}.{os.urandom(4).hex()}{ending}")


def _is_replaceable(path: Path) -> bool:
    """Whether there is a file. Raises OSError for one that mustn't be replaced."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return False
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EISDIR, "it is not a regular file")
    # A rename would succeed where a write wouldn't, and access() lets root write anything.
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    return True


def _make_folders(folder: Path, made: list[Path], private: bool) -> None:
    if not folder.is_dir():
        _make_folders(folder.parent, made, private)
        folder.mkdir(0o700 if private else 0o777, exist_ok=True)
        made.append(folder)


def _write_new(new_file: Path, data: bytes, old: Path | None, private: bool) -> None:
    mode = 0o600 if private or old else 0o666
    with open(new_file, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
        if old:
            copy_permissions(old, new_file)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _back_up(file: Path, backup: Path) -> None:
    if file.is_symlink():
        backup.symlink_to(file.readlink())
        return
    try:
        os.link(file, backup)
    except OSError:  # some file systems have no hard links
        _write_new(backup, file.read_bytes(), file, private=False)


def _remove_files(paths: Iterable[Path | None]) -> None:
    for path in filter(None, paths):
        with contextlib.suppress(OSError):
            path.unlink()


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # some network file systems can't sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
