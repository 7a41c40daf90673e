"""Where a document's changed files go on the disk."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from tui_editor.core.base.blob import Files, data_of, differing
from tui_editor.core.base.errors import FormatError, SaveError
from tui_editor.core.base.writer import Unlinked


def file_changes(
    root: Path, old: Files, new: Files, disk: Files | None = None
) -> dict[Path, bytes | None]:
    """What to write, and where, to turn the `old` files into the `new`.

    `disk` is a fresh scan, where `old` isn't one.
    """
    if disk is None:
        disk = old
    changed = differing(old, new)
    contents: dict[Path, bytes | None] = {}
    try:
        for name in changed:
            data_of(old, name)  # read before it is replaced, so that undo can bring it back
            contents[_place(root, name, is_there=name in disk)] = data_of(new, name)
        for names in _shared_files(disk, changed):
            wanted = {_place(root, name, is_there=True): data_of(new, name) for name in names}
            contents |= _parted(wanted)
    except FormatError as error:
        raise SaveError(f"{root}: {error}") from None
    return contents


def _place(root: Path, name: str, is_there: bool) -> Path:
    """A file keeps the letter case of its name on disk, and a new one that of its folder's."""
    path = root / name
    if not name or os.path.lexists(path):
        return path
    *folders, last = name.split("/")
    path = root
    for folder in folders:
        path = _in_any_case(path, folder)
    return _in_any_case(path, last) if is_there else path / last


def _in_any_case(folder: Path, name: str) -> Path:
    path = folder / name
    if os.path.lexists(path) or not folder.is_dir():
        return path
    return next((entry for entry in folder.iterdir() if entry.name.lower() == name.lower()), path)


def _shared_files(disk: Files, changed: Collection[str]) -> Iterator[list[str]]:
    """Each group of names that links make one file, where one of them has changed."""
    stamps = {disk[name].stamp for name in changed if name in disk} - {None}
    groups = defaultdict(list)
    for name, blob in disk.items():
        if blob.file and blob.stamp in stamps:
            groups[os.path.realpath(blob.file)].append(name)
    return (names for names in groups.values() if len(names) > 1)


def _parted(wanted: dict[Path, bytes | None]) -> dict[Path, bytes | None]:
    """Give each link a file of its own, or writing one name would change the others."""
    if len(set(wanted.values())) == 1:
        return {}
    links = {path: data for path, data in wanted.items() if path.is_symlink()}
    rest = {path: data for path, data in wanted.items() if path not in links}
    parted = {path: None if data is None else Unlinked(data) for path, data in links.items()}
    # Where a folder is the link they can't be parted, and the writer refuses them.
    return {**parted, **rest} if len(rest) > 1 else dict(parted)
