"""A file that didn't merge cleanly, with both sides kept until the user chooses.

The document holds our side of each conflict. Choosing a side later is one more merge, so edits
made meanwhile survive.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.base.blob import Blob, Files, blob_of, data_of
from tui_editor.core.base.errors import FormatError

from .three_way import JUST_CHOSEN, Conflict, FileMerge


class FileOutcome(NamedTuple):
    data: bytes | None  # None is no file
    conflicts: tuple[Conflict, ...]


class ConflictedFile(NamedTuple):
    """A version is None where there was no file."""

    name: str
    base: bytes | None
    ours: bytes | None
    theirs: bytes | None
    kept: frozenset[int] = frozenset()  # the indexes of the conflicts that were settled our way
    taken: frozenset[int] = frozenset()  # and their way
    from_git: bool = False  # then it lasts only while git has the file as unmerged
    spelling: str = ""  # the name on disk, if that is in another letter case; never stored
    # One that only the whole document shows. The choice is then between the sides as they are.
    wider_conflict: Conflict | None = None

    @property
    def versions(self) -> tuple[bytes | None, bytes | None, bytes | None]:
        return self.base, self.ours, self.theirs

    @property
    def name_on_disk(self) -> str:
        return self.spelling or self.name

    def outcome(self, merge: FileMerge | None) -> FileOutcome:
        """The file with the choices made so far, and all its conflicts, settled or not."""
        if self.wider_conflict:
            data = self.theirs if 0 in self.taken else self.ours
            return FileOutcome(data, (self.wider_conflict,))
        return _merge_versions(merge, self.base, self.ours, self.theirs, self.taken)

    def unsettled(self, merge: FileMerge | None) -> Iterator[tuple[int, Conflict]]:
        for index, conflict in enumerate(self.outcome(merge).conflicts):
            if not self.is_settled(index):
                yield index, conflict

    def is_settled(self, index: int) -> bool:
        return index in self.kept or index in self.taken

    def settled(self, kept: Iterable[int], taken: Iterable[int]) -> ConflictedFile:
        return self._replace(kept=self.kept.union(kept), taken=self.taken.union(taken))

    def with_theirs(
        self, indexes: Collection[int], now: bytes | None, merge: FileMerge | None
    ) -> bytes | None:
        """The file as it is `now`, with their side of these conflicts too."""
        before = self.outcome(merge)
        wanted = self.settled((), indexes).outcome(merge)
        if any(before.conflicts[index].is_whole for index in indexes):
            return wanted.data
        # Where the user has edited the same place since, the side that they now chose wins.
        return _merge_versions(merge, before.data, now, wanted.data, JUST_CHOSEN).data

    def companions(self, side: str, now: Files) -> dict[str, Blob | None]:
        """What choosing a side changes in other files. Git may have taken theirs already."""
        changes = {}
        for name, ours, theirs in self.wider_conflict.companions if self.wider_conflict else ():
            if side == "theirs":
                changes[name] = blob_of(theirs)
            elif data_of(now, name) == theirs:
                changes[name] = blob_of(ours)
        return changes

    def covers(self, other: ConflictedFile) -> bool:
        """Whether settling this settles the other too."""
        companions = self.wider_conflict.companions if self.wider_conflict else ()
        return any(name == other.name for name, _, _ in companions)


def _merge_versions(
    merge: FileMerge | None,
    base: bytes | None,
    ours: bytes | None,
    theirs: bytes | None,
    take_theirs: Collection[int],
) -> FileOutcome:
    """Merge one file by its meaning; failing that, the whole file is one conflict."""
    if base == ours or ours == theirs:
        return FileOutcome(theirs, ())
    if base == theirs:
        return FileOutcome(ours, ())
    place = "the whole file"
    if merge and ours is not None and theirs is not None:
        try:
            merged = merge(base, ours, theirs, take_theirs)
            return FileOutcome(merged.data, merged.conflicts)
        except FormatError as error:
            place += f", which can't be merged ({error})"
    conflict = Conflict(place, _deed(ours), _deed(theirs), is_whole=True)
    return FileOutcome(theirs if 0 in take_theirs else ours, (conflict,))


def _deed(version: bytes | None) -> str:
    return "removed it" if version is None else "changed it"


def rebased(
    now: Sequence[ConflictedFile], old: Sequence[ConflictedFile], new: Sequence[ConflictedFile]
) -> tuple[ConflictedFile, ...]:
    """The change from `old` to `new`, applied to a list that may have changed otherwise too."""
    wanted = [file for file in new if file in now or file not in old]
    others = [file for file in now if file not in old and file not in new]
    return (*wanted, *others)
