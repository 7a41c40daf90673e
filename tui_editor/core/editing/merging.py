"""What a three-way merge of one file gives, whatever its kind."""

from collections.abc import Callable, Collection
from typing import NamedTuple


class Conflict(NamedTuple):
    """One place that both sides changed in different ways, in a designer's words."""

    place: str
    ours: str
    theirs: str
    goto: str = ""  # the command line that takes the editor there


class Merged(NamedTuple):
    data: bytes  # a file that opens
    conflicts: tuple[Conflict, ...] = ()


# merge(base, ours, theirs, take_theirs). The base is None where both sides created the file.
# Each conflict is settled our way unless its index is in `take_theirs`; the list of conflicts
# is the same whichever are taken. Raises FormatError if a side can't be read.
FileMerge = Callable[[bytes | None, bytes, bytes, Collection[int]], Merged]
