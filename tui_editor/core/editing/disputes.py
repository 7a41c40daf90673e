"""Merging whole documents, and keeping both sides of each conflict until the user chooses.

An unsettled file is saved with our side of each conflict, beside a `.conflict` file that holds
all three versions. Choosing a side later is one more merge, so edits made meanwhile survive.
"""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ..base.blob import MIB, Blob, Files, differing, overlaid, read_bytes, same
from ..base.errors import EditorError, FormatError
from .merging import Conflict, FileMerge

ENDING = ".conflict"
_MAGIC = "tui-editor conflict 1"

Mergers = Callable[[str], FileMerge | None]


class Dispute(NamedTuple):
    """One file that didn't merge cleanly. A version is None where there was no file."""

    name: str
    base: bytes | None
    ours: bytes | None
    theirs: bytes | None
    kept: frozenset[int] = frozenset()  # conflicts settled our way
    taken: frozenset[int] = frozenset()  # and their way

    def outcome(self, merge: FileMerge | None) -> tuple[bytes | None, tuple[Conflict, ...]]:
        return merge_versions(merge, self.base, self.ours, self.theirs, self.taken)

    def unsettled(self, merge: FileMerge | None) -> Iterator[tuple[int, Conflict]]:
        for index, conflict in enumerate(self.outcome(merge)[1]):
            if index not in self.kept | self.taken:
                yield index, conflict

    def encode(self) -> bytes:
        import msgpack

        versions = [self.base, self.ours, self.theirs]
        return msgpack.packb([_MAGIC, *versions, sorted(self.kept), sorted(self.taken)])


def merge_versions(
    merge: FileMerge | None,
    base: bytes | None,
    ours: bytes | None,
    theirs: bytes | None,
    take_theirs: Collection[int] = (),
) -> tuple[bytes | None, tuple[Conflict, ...]]:
    """Merge one file by its meaning; failing that, the whole file is one conflict."""
    if base == ours or ours == theirs:
        return theirs, ()
    if base == theirs:
        return ours, ()
    if merge and ours is not None and theirs is not None:
        try:
            return merge(base, ours, theirs, take_theirs)
        except FormatError:
            pass
    sides = ("removed it" if side is None else "changed it" for side in (ours, theirs))
    return theirs if 0 in take_theirs else ours, (Conflict("the whole file", *sides),)


def merge_files(
    mergers: Mergers, base: Files, ours: Files, theirs: Files
) -> tuple[dict[str, Blob], list[Dispute]]:
    """Apply what `theirs` changed to `ours`."""
    changes: dict[str, Blob | None] = {}
    disputes = []
    for name in differing(base, theirs):
        if same(base.get(name), ours.get(name)):
            changes[name] = theirs.get(name)
            continue
        dispute = Dispute(name, *(data_of(files, name) for files in (base, ours, theirs)))
        data, conflicts = dispute.outcome(mergers(name))
        changes[name] = blob_of(data)
        if conflicts:
            disputes.append(dispute)
    return overlaid(ours, changes), disputes


def data_of(files: Files, name: str) -> bytes | None:
    try:
        return files[name].data if name in files else None
    except FormatError as error:
        raise error.within(name or "the file") from None


def blob_of(data: bytes | None) -> Blob | None:
    return None if data is None else Blob.of(data)


def dispute_path(file: Path) -> Path:
    return file.with_name(file.name + ENDING)


def read_disputes(root: Path, files: Files) -> tuple[Dispute, ...]:
    """The unsettled conflicts stored beside a document's files."""
    names = [name.removesuffix(ENDING) for name in files if name.endswith(ENDING)]
    if "" in files and dispute_path(root).exists():
        names.append("")
    found = (_read_dispute(name, dispute_path(root / name)) for name in sorted(names))
    return tuple(filter(None, found))


def _read_dispute(name: str, path: Path) -> Dispute | None:
    """None for a file of that name that isn't ours."""
    import msgpack

    try:
        magic, *versions, kept, taken = msgpack.unpackb(read_bytes(path, 1024 * MIB))
        base, ours, theirs = (
            None if data is None else bytes(memoryview(data)) for data in versions
        )
        dispute = Dispute(name, base, ours, theirs, frozenset(kept), frozenset(taken))
    except (EditorError, ValueError, TypeError):
        return None
    return dispute if magic == _MAGIC else None
