"""What a three-way merge of one file gives, whatever its kind."""

import sys
from collections.abc import Callable, Collection
from typing import NamedTuple


class Conflict(NamedTuple):
    """One place that both sides changed in different ways, in a designer's words."""

    place: str
    ours: str
    theirs: str
    goto: str = ""  # the command lines, one a line, that take the editor there
    is_whole: bool = False  # the choice is between two whole files
    # Other files that the choice covers, each with our version and theirs; None is no file.
    companions: tuple[tuple[str, bytes | None, bytes | None], ...] = ()


class Merged(NamedTuple):
    data: bytes  # a file that opens
    conflicts: tuple[Conflict, ...] = ()


# merge(base, ours, theirs, take_theirs). The base is None where both sides created the file.
# Each conflict is settled our way unless its index is in `take_theirs`; the list of conflicts
# is the same whichever are taken. Raises FormatError if a side can't be read.
FileMerge = Callable[[bytes | None, bytes, bytes, Collection[int]], Merged]

# As `take_theirs`: theirs is a choice just made in this same document, and wins every overlap.
JUST_CHOSEN = range(sys.maxsize)


def three_way[T](base: T, ours: T, theirs: T) -> T:
    """The side that changed; ours if both did."""
    return theirs if ours == base else ours


def both_changed(base: object, ours: object, theirs: object) -> bool:
    """Whether both sides changed something, in different ways."""
    return ours != base and theirs != base and ours != theirs


class Referee:
    """Lists one merge's conflicts as they are found, and says who wins each."""

    def __init__(self, take_theirs: Collection[int]) -> None:
        self.conflicts: list[Conflict] = []
        self.is_settling = take_theirs is JUST_CHOSEN
        self._take_theirs = take_theirs

    def pick[T](self, conflict: Conflict, ours: T, theirs: T) -> T:
        self.conflicts.append(conflict)
        return theirs if len(self.conflicts) - 1 in self._take_theirs else ours

    def merged(self, data: bytes) -> Merged:
        return Merged(data, tuple(self.conflicts))
