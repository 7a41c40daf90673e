"""Merging whole documents, and keeping both sides of each conflict until the user chooses.

An unsettled file is saved with our side of each conflict, beside a `.conflict` file that holds
all three versions. Choosing a side later is one more merge, so edits made meanwhile survive.

In a git merge the index holds the versions, and there is no `.conflict` file. A save notes the
choices made so far in git's own folder, in the same form, or as an empty file once all are made.

A `.conflict` file is one or more msgpack arrays, each the fields of a ConflictedFile after _MAGIC.
"""

import operator
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tui_editor.core.base.blob import MIB, Blob, Files, differing, overlaid, read_bytes, same
from tui_editor.core.base.errors import FormatError, SaveError

from .git.index import Unmerged, WorkTree, modified
from .merging import JUST_CHOSEN, Conflict, FileMerge

ENDING = ".conflict"
_MAGIC = "tui-editor conflict 1"
_LIMIT = 1024 * MIB

Mergers = Callable[[str], FileMerge | None]
Doubter = Callable[[Path, bytes | None, bytes, bytes], Conflict | None]  # as Kind.doubt_in_git


class ConflictedFile(NamedTuple):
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

    @property
    def versions(self) -> tuple[bytes | None, bytes | None, bytes | None]:
        return self.base, self.ours, self.theirs

    def outcome(self, merge: FileMerge | None) -> tuple[bytes | None, tuple[Conflict, ...]]:
        if self.doubt:
            return self.theirs if 0 in self.taken else self.ours, (self.doubt,)
        return merge_versions(merge, *self.versions, self.taken)

    def unsettled(self, merge: FileMerge | None) -> Iterator[tuple[int, Conflict]]:
        for index, conflict in enumerate(self.outcome(merge)[1]):
            if index not in self.kept | self.taken:
                yield index, conflict

    def settled(self, kept: Iterable[int], taken: Iterable[int]) -> "ConflictedFile":
        return self._replace(kept=self.kept.union(kept), taken=self.taken.union(taken))

    def with_theirs(
        self, indexes: Collection[int], now: bytes | None, merge: FileMerge | None
    ) -> bytes | None:
        """The file as it is `now`, with their side of these conflicts too."""
        before, conflicts = self.outcome(merge)
        wanted = self.settled((), indexes).outcome(merge)[0]
        if any(conflicts[at].is_whole for at in indexes):
            return wanted
        # Where the user has edited the same place since, the side that they now chose wins.
        return merge_versions(merge, before, now, wanted, JUST_CHOSEN)[0]

    def companions(self, side: str, now: Files) -> dict[str, Blob | None]:
        """What choosing a side changes in other files. Git may have taken theirs already."""
        return {
            name: blob_of(ours if side == "ours" else theirs)
            for name, ours, theirs in (self.doubt.companions if self.doubt else ())
            if side == "theirs" or data_of(now, name) == theirs
        }

    def covers(self, other: "ConflictedFile") -> bool:
        """Whether settling this settles the other too."""
        companions = self.doubt.companions if self.doubt else ()
        return any(name == other.name for name, _, _ in companions)

    def encode(self) -> bytes:
        import msgpack

        choices = [sorted(self.kept), sorted(self.taken)]
        doubts = [self.doubt] if self.doubt else []
        return msgpack.packb([_MAGIC, *self.versions, *choices, self.from_git, *doubts])


class MergedFiles(NamedTuple):
    files: dict[str, Blob]
    conflicted_files: list[ConflictedFile]
    notes: list[str]  # what was put right on the way, for the user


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
    mine, other = ("removed it" if side is None else "changed it" for side in (ours, theirs))
    conflict = Conflict("the whole file", mine, other, is_whole=True)
    return theirs if 0 in take_theirs else ours, (conflict,)


def merge_files(
    mergers: Mergers, base: Files, ours: Files, theirs: Files, doubts: Mapping[str, Conflict] = {}
) -> tuple[dict[str, Blob], list[ConflictedFile]]:
    """Apply what `theirs` changed to `ours`.

    A file in `doubts` is a conflict in any case, and its companions stay ours with it.
    """
    changes = {name: blob_of(data) for it in doubts.values() for name, data, _ in it.companions}
    conflicted_files = []
    for name in sorted({*differing(base, theirs)}.difference(changes).union(doubts)):
        if name not in doubts and same(base.get(name), ours.get(name)):
            changes[name] = theirs.get(name)
            continue
        conflicted = ConflictedFile(
            name, data_of(base, name), data_of(ours, name), data_of(theirs, name)
        )
        conflicted = conflicted._replace(doubt=doubts.get(name))
        data, conflicts = conflicted.outcome(mergers(name))
        changes[name] = blob_of(data)
        if conflicts:
            conflicted_files.append(conflicted)
    return overlaid(ours, changes), conflicted_files


def data_of(files: Files, name: str) -> bytes | None:
    try:
        return files[name].data if name in files else None
    except FormatError as error:
        raise error.within(name or "the file") from None


def blob_of(data: bytes | None) -> Blob | None:
    return None if data is None else Blob.of(data)


def conflict_file_path(file: Path) -> Path:
    return file.with_name(file.name + ENDING)


def without_conflict_files(files: Files) -> dict[str, Blob]:
    """They lie among a document's files, and are no part of it."""
    return {name: blob for name, blob in files.items() if not name.endswith(ENDING)}


def rebased(
    now: Sequence[ConflictedFile], old: Sequence[ConflictedFile], new: Sequence[ConflictedFile]
) -> tuple[ConflictedFile, ...]:
    """The change from `old` to `new`, applied to a list that may have changed otherwise too."""
    others = [conflicted for conflicted in now if conflicted not in old and conflicted not in new]
    return (
        *(conflicted for conflicted in new if conflicted in now or conflicted not in old),
        *others,
    )


def conflict_file_changes(
    root: Path, old: Sequence[ConflictedFile], new: Sequence[ConflictedFile]
) -> dict[Path, bytes | None]:
    """The files to write and to remove, for a document's conflicted_files to become `new`."""
    changes: dict[Path, bytes | None] = {}
    for name in dict.fromkeys(
        conflicted.spelling or conflicted.name for conflicted in (*old, *new)
    ):
        before, after = ([d for d in each if (d.spelling or d.name) == name] for each in (old, new))
        changes |= _file_changes(root / name, before, after)
    return changes


def _file_changes(
    file: Path, old: Sequence[ConflictedFile], new: Sequence[ConflictedFile]
) -> dict[Path, bytes | None]:
    changes: dict[Path, bytes | None] = {}
    tree = WorkTree.around(file) if any(d.from_git for d in (*old, *new)) else None
    in_git = tree.conflict_in(file) if tree else None
    if in_git:
        left = (d.encode() for d in new if d.from_git and d.versions == in_git.versions)
        changes = dict.fromkeys(in_git.tree.old_notes())
        changes[in_git.note] = b"".join(left)
    # What git never had under this name, as after `save-as`, goes beside the file like any other.
    known = [d.versions for d in old if d.from_git] + ([in_git.versions] if in_git else [])
    beside = [d._replace(from_git=False) for d in new if not (d.from_git and d.versions in known)]
    path = conflict_file_path(file)
    is_ours = bool(_stored(path))
    if beside and os.path.lexists(path) and not is_ours:
        raise SaveError(f"{path}: the conflicts would be kept here, and this is another file")
    if beside or is_ours:
        changes[path] = b"".join(conflicted.encode() for conflicted in beside) or None
    return changes


def read_conflicts(
    root: Path, files: Files, mergers: Mergers, doubter: Doubter | None = None
) -> tuple[ConflictedFile, ...]:
    """A document's unsettled conflicts: those stored beside its files, and those of git."""
    spellings = [name.removesuffix(ENDING) for name in files if name.endswith(ENDING)]
    if "" in files and os.path.exists(conflict_file_path(root)):
        spellings.append("")
    found = []
    for spelling in sorted(spellings):
        is_respelled = spelling not in files and spelling.lower() in files
        name = spelling.lower() if is_respelled else spelling
        for conflicted in conflicts_beside(root / spelling):
            conflicted = conflicted._replace(name=name, spelling=spelling if is_respelled else "")
            found += _if_unsettled(conflicted, mergers(name))
    return (*found, *_git_conflicts(root, files, mergers, doubter))


def conflicts_stamp(root: Path) -> object:
    """Changes with a document's conflicts, where its own files may not. None if it has none."""
    beside = modified(conflict_file_path(root)) if root.name else 0
    tree = WorkTree.around(root)
    if tree and (unmerged := tree.unmerged()):
        return beside, unmerged, tree.merge_began(), modified(tree.notes)
    return beside or None


def conflicts_beside(file: Path) -> list[ConflictedFile]:
    return [
        conflicted for conflicted in _stored(conflict_file_path(file)) if not conflicted.from_git
    ]


def _git_conflicts(
    root: Path, files: Files, mergers: Mergers, doubter: Doubter | None
) -> Iterator[ConflictedFile]:
    tree = WorkTree.around(root) if files else None
    if not tree or not tree.unmerged():
        return
    for name, blob in sorted(files.items()):
        place = Path(blob.path) if blob.path else root / name
        in_git = tree.conflict_in(place)
        if in_git and blob.readable and (merge := mergers(name)):
            spelling = Path(os.path.relpath(place, root)).as_posix() if name else name
            conflicted = ConflictedFile(name, *in_git.versions, from_git=True)._replace(
                spelling="" if spelling == name else spelling,
                doubt=doubter(in_git.file, *in_git.versions) if doubter else None,
            )
            yield from _left_to_choose(conflicted, in_git, blob.data, merge)


def _left_to_choose(
    conflicted: ConflictedFile, in_git: Unmerged, data: bytes, merge: FileMerge
) -> list[ConflictedFile]:
    """The conflicted with the choices saved so far, where the file now holds `data`."""
    merged, conflicts = conflicted.outcome(merge)
    # A merge that is made again starts afresh, and so does a file after `git checkout --merge`.
    began = max(in_git.tree.merge_began(), modified(in_git.file) if data == merged else 0)
    for note in (in_git.note, conflict_file_path(in_git.file)):  # the second is where 0.1 kept them
        if note.exists() and modified(note) >= began:
            for noted in _stored(note):
                if noted.from_git and noted.versions == conflicted.versions:
                    return _if_unsettled(conflicted.settled(noted.kept, noted.taken), merge)
            if note == in_git.note:
                return []
    is_one_side = data != merged and data in (
        conflicted.ours,
        conflicted.theirs,
    )  # `checkout --theirs`
    return [conflicted] if conflicts and not is_one_side else []


def _if_unsettled(stored: ConflictedFile, merge: FileMerge | None) -> list[ConflictedFile]:
    """It was stored with something left to choose, but another release may count differently."""
    for conflicted in (stored, stored._replace(kept=frozenset(), taken=frozenset())):
        if any(conflicted.unsettled(merge)):
            return [conflicted]
    return []


def _stored(path: Path) -> list[ConflictedFile]:
    """Nothing for a file that isn't ours."""
    try:
        return decode_conflict_file("", read_bytes(path, _LIMIT))
    except FormatError:
        return []


def decode_conflict_file(name: str, data: bytes) -> list[ConflictedFile]:
    """As many as are whole."""
    import msgpack

    conflicted_files = []
    with suppress(ValueError, TypeError):
        unpacker = msgpack.Unpacker(max_buffer_size=_LIMIT, max_array_len=min(MIB, len(data)))
        unpacker.feed(data)
        for magic, old, mine, other, kept, taken, from_git, *doubts in unpacker:
            base, ours, theirs = map(_version, (old, mine, other))
            if magic == _MAGIC:
                kept, taken = (frozenset(map(operator.index, chosen)) for chosen in (kept, taken))
                conflicted = ConflictedFile(name, base, ours, theirs, kept, taken, bool(from_git))
                conflicted_files.append(
                    conflicted._replace(doubt=_doubt(*doubts[0]) if doubts else None)
                )
    return conflicted_files


def _doubt(
    place: object, ours: object, theirs: object, goto: object, is_whole: object, files: Any = ()
) -> Conflict:
    """A stored file may come from anyone, so it can name screens and their files, and no more."""
    lines = str(goto) if re.fullmatch(r"screen [0-9]+", str(goto)) else ""
    companions = tuple(
        (name, _version(mine), _version(other))
        for name, mine, other in files
        if re.fullmatch(r"levels/[0-9]{3}\.lvl|backdrops/[0-9]{3}\.png", name)
    )
    return Conflict(str(place), str(ours), str(theirs), lines, bool(is_whole), companions)


def _version(stored: Any) -> bytes | None:
    return None if stored is None else bytes(memoryview(stored))
