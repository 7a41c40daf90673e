"""Saving documents: only the files that changed, all or nothing, never over others' changes."""

import contextlib
import fcntl
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..base.blob import Blob, Files, differing
from ..base.errors import EditorError, FormatError, SaveError
from ..base.writer import write_files
from .disputes import data_of, dispute_changes
from .outside import take_in
from .tab import Tab


class ChangedOutside(EditorError):
    def __init__(self, tab: Tab[Any, Any]) -> None:
        super().__init__(f"{tab.path / tab.clashes[0]}: changed on disk meanwhile; nothing saved")


def save(tabs: Sequence[Tab[Any, Any]]) -> int:
    """Save these documents together. Returns the number of files written or removed."""
    with contextlib.ExitStack() as stack:
        for folder in sorted({os.path.dirname(os.path.realpath(tab.path)) for tab in tabs}):
            stack.enter_context(_exclusive(folder))
        plans = [(tab, _finished(tab)) for tab in tabs]
        contents: dict[Path, bytes | None] = {}
        for tab, document in plans:
            contents |= file_changes(tab.path, tab.saved, tab.kind.files(document))
            contents |= _dispute_changes(tab)
        with _journal(plans) if len(contents) > 1 else contextlib.nullcontext():
            write_files(contents)
    for tab, document in plans:
        tab.document, tab.saved = document, tab.kind.files(document)
        tab.saved_disputes, tab.revived = tab.disputes, False
    return len(contents)


def file_changes(root: Path, old: Files, new: Files) -> dict[Path, bytes | None]:
    """What to write, and where, to turn the `old` files into the `new`."""
    contents = {}
    for name in differing(old, new):
        try:
            data_of(old, name)  # read before it is replaced, so that undo can bring it back
            contents[_place(root, name, old.get(name))] = data_of(new, name)
        except FormatError as error:
            raise SaveError(f"{root}: {error}") from None
    return contents


def _place(root: Path, name: str, old: Blob | None) -> Path:
    """A file keeps the letter case that its name has on disk."""
    path = root / name
    if old is None or path.exists() or not name:
        return path
    path = root
    for part in name.split("/"):
        found = path.iterdir() if path.is_dir() else ()
        path = next((entry for entry in found if entry.name.lower() == part.lower()), path / part)
    return path


def _finished(tab: Tab[Any, Any]) -> Any:
    if tab.read_only:
        raise EditorError(f"{tab.name} is open read-only")
    disk = tab.kind.scan(tab.path)
    take_in(tab, disk)
    document = tab.kind.finished(tab.document)
    # This also catches a file that couldn't be reloaded, and that `finished` would rewrite.
    writes = differing(tab.saved, tab.kind.files(document))
    moved = set(differing(tab.saved, disk))
    tab.clashes = [name for name in writes if name in moved]
    if tab.clashes:
        raise ChangedOutside(tab)
    return document


def _dispute_changes(tab: Tab[Any, Any]) -> dict[Path, bytes | None]:
    if tab.disputes == tab.saved_disputes:
        return {}
    return dispute_changes(tab.path, tab.saved_disputes, tab.disputes)


@contextlib.contextmanager
def _journal(plans: Sequence[tuple[Tab[Any, Any], Any]]) -> Iterator[None]:
    """Keep the new files in the state folder while they land, in case we are killed."""
    from .recovery import Work, record_path, store

    paths = [record_path(tab.path, os.urandom(4).hex()) for tab, _ in plans]
    for path, (tab, document) in zip(paths, plans, strict=True):
        with contextlib.suppress(SaveError):  # a full state folder mustn't stop a save
            store(path, Work.of(tab)._replace(document=document), saving=True)
    try:
        yield
    except SaveError:
        _remove(paths)
        raise
    _remove(paths)


def _remove(paths: Sequence[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()


@contextlib.contextmanager
def _exclusive(folder: str) -> Iterator[None]:
    """Stop two savers from both finding the disk unchanged."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # not there yet, or a file system with no locks
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
