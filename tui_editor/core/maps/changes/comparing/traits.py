"""What a layer or an object is known by, and the pairs that its id alone gives.

`at` is an index in the old version, and `to` one in the new.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.documents.merge.sequences import Origins, Pair


class Traits(NamedTuple):
    """What one is known by. A layer's place is what it holds."""

    id: int  # 0 if it has none
    home: Hashable  # the list that it is in
    sort: Hashable
    name: str
    likeness: Hashable  # all but its place
    place: Hashable
    marks: frozenset[Hashable]  # pieces of its place
    point: tuple[float, float] | None = None  # an object's place

    @property
    def nature(self) -> Hashable:
        return self.sort, self.name

    @property
    def content(self) -> Hashable:
        return self.likeness, self.place

    def resembles(self, other: Traits) -> bool:
        return self.nature == other.nature or not self.marks.isdisjoint(other.marks)


class SameIds(NamedTuple):
    proven: Origins
    newest: Origins  # whose ids an undo or a merge may have given out again
    strays: set[int]  # old ones whose exact like has the id of another

    @classmethod
    def between(cls, old: Sequence[Traits], new: Sequence[Traits]) -> SameIds:
        """None where ids were given out afresh, as by two saves of a map that had none."""
        pairs = dict(only_ones(old, new, lambda traits: [traits.id] if traits.id else []))
        equals = only_ones(old, new, lambda traits: [traits.content] if traits.marks else [])
        strays = {at for to, at in equals if pairs.get(to, at) != at}
        if sum(at in strays and not new[to].resembles(old[at]) for to, at in pairs.items()) > 1:
            return cls({}, {}, set())
        # An id wasn't given out again if a later one is still in place.
        in_place = (
            old[at].id
            for to, at in pairs.items()
            if (old[at].nature, old[at].place) == (new[to].nature, new[to].place)
        )
        last = max(in_place, default=0)
        proven = {to: at for to, at in pairs.items() if old[at].id <= last}
        return cls(proven, {to: at for to, at in pairs.items() if to not in proven}, strays)


def offset_between(old: tuple[float, float], new: tuple[float, float]) -> tuple[float, float]:
    return round(new[0] - old[0], 3), round(new[1] - old[1], 3)


def without_shared_ids(*versions: Sequence[Traits]) -> list[list[Traits]]:
    """An id that two have, as after a merge by lines, says nothing of either."""
    counts = (Counter(traits.id for traits in version if traits.id) for version in versions)
    shared = {id_ for found in counts for id_, count in found.items() if count > 1}
    return [
        [traits._replace(id=0) if traits.id in shared else traits for traits in version]
        for version in versions
    ]


def only_ones(
    old: Sequence[Traits], new: Sequence[Traits], clues: Callable[[Traits], Iterable[Hashable]]
) -> Iterator[Pair]:
    """A pair for each clue that just one has in either version."""
    before, after = _only_holders(old, clues), _only_holders(new, clues)
    return ((to, before[clue]) for clue, to in after.items() if clue in before)


def _only_holders(
    version: Sequence[Traits], clues: Callable[[Traits], Iterable[Hashable]]
) -> dict[Hashable, int]:
    held = [(clue, index) for index, traits in enumerate(version) for clue in clues(traits)]
    counts = Counter(clue for clue, _ in held)
    return {clue: index for clue, index in held if counts[clue] == 1}
