"""Merging whole documents, and keeping both sides of each conflict until the user chooses.

An unsettled file is saved with our side of each conflict, beside a `.conflict` file that holds
all three versions. Choosing a side later is one more merge, so edits made meanwhile survive.

A `.conflict` file is one or more msgpack arrays, each the fields of a Dispute after _MAGIC.
"""

import operator
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..base.blob import MIB, Blob, Files, differing, overlaid, read_bytes, same
from ..base.errors import EditorError, FormatError
from .merging import Conflict, FileMerge

ENDING = ".conflict"
_MAGIC = "tui-editor conflict 1"
_LIMIT = 1024 * MIB

Mergers = Callable[[str], FileMerge | None]
Doubter = Callable[[Path, bytes | None, bytes, bytes], Conflict | None]  # as Kind.doubt_in_git


class Dispute(NamedTuple):
    """One file that didn't merge cleanly. A version is None where there was no file."""

    name: str
    base: bytes | None
    ours: bytes | None
    theirs: bytes | None
    kept: frozenset[int] = frozenset()  # conflicts settled our way
    taken: frozenset[int] = frozenset()  # and their way
    from_git: bool = False  # then it lasts only while git has the file as unmerged
    spelling: str = ""  # the name on disk, if that is in another letter case; never stored
    # Found by looking at the whole document. The choice is then between the sides as they are.
    doubt: Conflict | None = None

    def outcome(self, merge: FileMerge | None) -> tuple[bytes | None, tuple[Conflict, ...]]:
        if self.doubt:
            return self.theirs if 0 in self.taken else self.ours, (self.doubt,)
        return merge_versions(merge, self.base, self.ours, self.theirs, self.taken)

    def unsettled(self, merge: FileMerge | None) -> Iterator[tuple[int, Conflict]]:
        for index, conflict in enumerate(self.outcome(merge)[1]):
            if index not in self.kept | self.taken:
                yield index, conflict

    def settled(self, kept: Iterable[int], taken: Iterable[int]) -> "Dispute":
        return self._replace(kept=self.kept.union(kept), taken=self.taken.union(taken))

    def encode(self) -> bytes:
        import msgpack

        versions = [self.base, self.ours, self.theirs]
        choices = [sorted(self.kept), sorted(self.taken)]
        doubts = [self.doubt] if self.doubt else []
        return msgpack.packb([_MAGIC, *versions, *choices, self.from_git, *doubts])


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
    mine, other = sides
    conflict = Conflict("the whole file", mine, other, is_whole=True)
    return theirs if 0 in take_theirs else ours, (conflict,)


def merge_files(
    mergers: Mergers, base: Files, ours: Files, theirs: Files, doubts: Mapping[str, Conflict] = {}
) -> tuple[dict[str, Blob], list[Dispute]]:
    """Apply what `theirs` changed to `ours`. A file in `doubts` is a conflict in any case."""
    changes: dict[str, Blob | None] = {}
    disputes = []
    for name in sorted({*differing(base, theirs), *doubts}):
        if name not in doubts and same(base.get(name), ours.get(name)):
            changes[name] = theirs.get(name)
            continue
        dispute = Dispute(name, data_of(base, name), data_of(ours, name), data_of(theirs, name))
        dispute = dispute._replace(doubt=doubts.get(name))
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


def without_conflict_files(files: Files) -> dict[str, Blob]:
    """They lie among a document's files, and are no part of it."""
    return {name: blob for name, blob in files.items() if not name.endswith(ENDING)}


def rebased(
    now: Sequence[Dispute], old: Sequence[Dispute], new: Sequence[Dispute]
) -> tuple[Dispute, ...]:
    """The change from `old` to `new`, applied to disputes that may have changed otherwise too."""
    others = [dispute for dispute in now if dispute not in old and dispute not in new]
    return (*(dispute for dispute in new if dispute in now or dispute not in old), *others)


def dispute_changes(
    root: Path, old: Sequence[Dispute], new: Sequence[Dispute]
) -> dict[Path, bytes | None]:
    """The `.conflict` files to write and to remove, for a document's disputes to become `new`."""
    records = {dispute.spelling or dispute.name: b"" for dispute in (*old, *new)}
    for dispute in new:
        records[dispute.spelling or dispute.name] += dispute.encode()
    return {dispute_path(root / name): data or None for name, data in records.items()}


def read_disputes(
    root: Path, files: Files, mergers: Mergers | None = None, doubter: Doubter | None = None
) -> tuple[Dispute, ...]:
    """The unsettled conflicts stored beside a document's files."""
    names = [name.removesuffix(ENDING) for name in files if name.endswith(ENDING)]
    if "" in files and os.path.exists(dispute_path(root)):
        names.append("")
    return tuple(
        dispute._replace(name=name.lower(), spelling=name)
        if name not in files and name.lower() in files
        else dispute
        for name in sorted(names)
        for dispute in disputes_of(root, name)
    )


def disputes_of(root: Path, name: str) -> list[Dispute]:
    """One file's disputes, less those of a git merge that was since aborted or concluded."""
    stored = stored_disputes(root, name)
    return [d for d in stored if not d.from_git or _is_unmerged(root / name, d.theirs or b"")]


def stored_disputes(root: Path, name: str) -> list[Dispute]:
    """Nothing for a file of that name that isn't ours."""
    try:
        return decode_disputes(name, read_bytes(dispute_path(root / name), _LIMIT))
    except FormatError:
        return []


def decode_disputes(name: str, data: bytes) -> list[Dispute]:
    """As many as are whole."""
    import msgpack

    disputes = []
    with suppress(ValueError, TypeError):
        unpacker = msgpack.Unpacker(max_buffer_size=_LIMIT, max_array_len=min(MIB, len(data)))
        unpacker.feed(data)
        for magic, old, mine, other, kept, taken, from_git, *doubts in unpacker:
            base, ours, theirs = (
                None if version is None else bytes(memoryview(version))
                for version in (old, mine, other)
            )
            if magic == _MAGIC:
                kept, taken = (frozenset(map(operator.index, chosen)) for chosen in (kept, taken))
                dispute = Dispute(name, base, ours, theirs, kept, taken, bool(from_git))
                disputes.append(dispute._replace(doubt=_doubt(*doubts[0]) if doubts else None))
    return disputes


def _doubt(place: object, ours: object, theirs: object, goto: object, is_whole: object) -> Conflict:
    """A stored file may come from anyone, so it can name a screen but run no other command."""
    lines = str(goto) if re.fullmatch(r"screen [0-9]+", str(goto)) else ""
    return Conflict(str(place), str(ours), str(theirs), lines, bool(is_whole))


def _is_unmerged(file: Path, theirs: bytes) -> bool:
    """Whether git is still merging `theirs` into a file. Where git can't say, it may be."""
    import hashlib

    from .git import git

    try:
        found = git("--literal-pathspecs", "ls-files", "-uz", "--", file.name, folder=file.parent)
    except EditorError:
        return True
    blob = b"blob %d\0%s" % (len(theirs), theirs)
    ids = (hashlib.new(method, blob).hexdigest() for method in ("sha1", "sha256"))
    return any(f" {id_} 3\t" in found for id_ in ids)
