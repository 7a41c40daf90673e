"""Merging the order of a list that two sides added to and rearranged.

What a side added or restacked goes in front of the base item that it precedes on that side:
ours first, then theirs.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from .alignment import steady

K = TypeVar("K", bound=Hashable)
# The base index that an item goes before, its side, its index there, then two nudges.
_Rank = tuple[int, int, int, int, int]


class _Side(Generic[K]):
    def __init__(self, number: int, items: Sequence[K], base: dict[K, int]) -> None:
        self.items = items
        self.steady = steady({at: base[item] for at, item in enumerate(items) if item in base})
        self.ranks: dict[K, _Rank] = {}  # of what it added or restacked
        slot = len(base)
        for at in reversed(range(len(items))):
            if at in self.steady:
                slot = self.steady[at]
            else:
                self.ranks[items[at]] = (slot, number, at, 0, 0)

    def company(self, contested: set[K], fixed: set[int]) -> dict[K, tuple[int, int]]:
        """Where each contested item is: behind how many fixed items, and contested ones since."""
        places, passed, rank = {}, 0, 0
        for at, item in enumerate(self.items):
            if item in contested:
                places[item], rank = (passed, rank), rank + 1
            elif self.steady.get(at) in fixed:
                passed, rank = passed + 1, 0
        return places

    def passings(self, base: dict[K, int], step: int) -> Iterator[tuple[int, int, _Rank]]:
        """Each item lowered (for step 1) or raised: its base index, its neighbour's, its rank."""
        neighbour = None
        for at in range(len(self.items))[::-step] if self.ranks else ():
            item = self.items[at]
            if at in self.steady:
                neighbour = self.steady[at]
            elif neighbour is not None and (base.get(item, neighbour) - neighbour) * step > 0:
                yield base[item], neighbour, self.ranks[item]


def merged_order(
    versions: Iterable[Iterable[K]], theirs_wins: Callable[[K], bool] = lambda _: False
) -> list[K]:
    """Every item of the base, ours and theirs. `theirs_wins` is asked where both restacked one."""
    base, ours, theirs = map(list, versions)
    indexes = {item: at for at, item in enumerate(base)}
    mine, other = _Side(0, ours, indexes), _Side(1, theirs, indexes)
    contested = mine.ranks.keys() & other.ranks.keys() & indexes.keys()
    conceded = {}
    if contested:
        fixed = set(mine.steady.values()) & set(other.steady.values())
        here, there = mine.company(contested, fixed), other.company(contested, fixed)
        for item in sorted(contested, key=indexes.__getitem__):
            if here[item] != there[item] and theirs_wins(item):
                conceded[item] = other.ranks[item]
    ranks = {item: (at, 2, 0, 0, 0) for item, at in indexes.items()} | other.ranks
    ranks |= mine.ranks | conceded
    _keep_behind_shared(ranks, other, mine)
    _keep_overtaken(ranks, base, indexes, (mine, other))
    return sorted(ranks, key=ranks.__getitem__)


def _keep_behind_shared(ranks: dict[K, _Rank], theirs: _Side[K], ours: _Side[K]) -> None:
    """What they put before an item that both sides added stays before it."""
    shared = None
    for item, rank in theirs.ranks.items():  # from the last to the first
        if item in ours.ranks:
            shared = ranks[item] if ranks[item] != rank else None
        elif shared and shared[0] == rank[0]:
            ranks[item] = (*shared[:3], -1, rank[2])


def _keep_overtaken(
    ranks: dict[K, _Rank], base: Sequence[K], indexes: dict[K, int], sides: Sequence[_Side[K]]
) -> None:
    """An item restacked past a neighbour stays past it, even if the other side moved that too."""
    for step in (1, -1):  # lowered items, then raised ones
        passings = [passing for side in sides for passing in side.passings(indexes, step)]
        for index, passed, rank in sorted(passings)[::step]:
            limit = ranks[base[passed]]
            if ranks[base[index]] == rank and (rank > limit) == (step > 0):
                ranks[base[index]] = (*limit[:3], limit[3] - step, rank[2])
