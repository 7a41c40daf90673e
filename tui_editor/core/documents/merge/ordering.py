"""Merging the order of a list that two sides added to and rearranged.

What a side added or restacked goes in front of the base item that it precedes on that side:
ours first, then theirs. What it added at either end stays beyond every base item.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from itertools import takewhile

from .sequences import steady

# Items are sorted by: the slot, which is the base index that an item goes before; its side; its
# index there; and two nudges. A plain tuple, since a list may have 65,535 of them.
_Rank = tuple[int, int, int, int, int]
_OURS, _THEIRS, _BASE = range(3)  # in one slot, the base's own item comes last
_LOWERED, _RAISED = 1, -1
_NEIGHBOURS = 4  # how many of the items that a restacked one passed last it is sure to stay past


class _SideOrder[K: Hashable]:
    def __init__(
        self, number: int, items: Sequence[K], base: dict[K, int], moved: Container[K]
    ) -> None:
        self.items = items
        known = ((at, item) for at, item in enumerate(items) if item in base and item not in moved)
        self.steady = steady({at: base[item] for at, item in known})
        self.ranks: dict[K, _Rank] = {}  # of what it added or restacked
        removed = sorted(base[item] for item in base.keys() - items)
        # The last items of a side that removed some may be those, so they go before sure additions.
        slot = len(base) + (1 if removed else 2)
        for at in reversed(range(len(items))):
            if at in self.steady:
                slot = self.steady[at]
                continue
            if items[at] in base:
                slot = min(slot, len(base))
            self.ranks[items[at]] = (slot, number, at, 0, 0)
        if self.steady:
            added_at_the_start = takewhile(lambda item: item not in base, items)
            for at, item in enumerate(added_at_the_start):
                self.ranks[item] = (-1, number, at, 0, 0)
        self.ranks |= dict(self._stand_ins(base, removed))

    def _stand_ins(self, base: dict[K, int], removed: list[int]) -> Iterator[tuple[K, _Rank]]:
        """A new item where another was removed may be that one, so it takes its place."""
        for item, (slot, _, at, _, _) in reversed(self.ranks.items()):
            if at == 0 or at - 1 in self.steady:
                first, start = at, bisect_left(removed, self.steady.get(at - 1, 0))
            if item in base:
                start = len(removed)
            elif (index := start + at - first) < len(removed) and removed[index] < slot:
                yield item, (removed[index], _BASE, 1, 0, 0)

    def company(self, contested: set[K], fixed: set[int]) -> dict[K, tuple[int, int]]:
        """Where each contested item is: behind how many fixed items, and contested ones since."""
        places = {}
        passed = rank = 0
        for at, item in enumerate(self.items):
            if item in contested:
                places[item] = passed, rank
                rank += 1
            elif self.steady.get(at) in fixed:
                passed, rank = passed + 1, 0
        return places

    def passings(self, base: dict[K, int], step: int) -> Iterator[tuple[int, list[int], _Rank]]:
        """Each item that was lowered, or raised: its base index, those passed, its rank."""
        if not self.ranks:
            return
        neighbours: deque[int] = deque(maxlen=_NEIGHBOURS)
        places = range(len(self.items))
        for at in reversed(places) if step == _LOWERED else places:
            item = self.items[at]
            if at in self.steady:
                neighbours.append(self.steady[at])
            elif item in base:
                passed = [index for index in neighbours if (base[item] - index) * step > 0]
                if passed:
                    yield base[item], passed, self.ranks[item]


def merged_order[K: Hashable](
    versions: Iterable[Iterable[K]],
    theirs_wins: Callable[[K], bool] = lambda _: False,
    moved: Sequence[Container[K]] = ((), ()),
) -> list[K]:
    """Every item of the base, ours and theirs. `theirs_wins` is asked where both restacked one.

    `moved` are each side's items that count as restacked, even if a neighbour's move would do.
    """
    base, ours, theirs = map(list, versions)
    indexes = {item: at for at, item in enumerate(base)}
    mine, other = (
        _SideOrder(_OURS, ours, indexes, moved[_OURS]),
        _SideOrder(_THEIRS, theirs, indexes, moved[_THEIRS]),
    )
    contested = mine.ranks.keys() & other.ranks.keys() & indexes.keys()
    conceded = {}
    if contested:
        fixed = set(mine.steady.values()) & set(other.steady.values())
        here, there = mine.company(contested, fixed), other.company(contested, fixed)
        for item in sorted(contested, key=indexes.__getitem__):
            if here[item] != there[item] and theirs_wins(item):
                conceded[item] = other.ranks[item]
    ranks = {item: (at, _BASE, 0, 0, 0) for item, at in indexes.items()} | other.ranks
    ranks |= mine.ranks | conceded
    _keep_behind_shared(ranks, other, mine)
    _keep_overtaken(ranks, base, indexes, (mine, other))
    return sorted(ranks, key=ranks.__getitem__)


def _keep_behind_shared[K: Hashable](
    ranks: dict[K, _Rank], theirs: _SideOrder[K], ours: _SideOrder[K]
) -> None:
    """What they put before an item that both sides added stays before it."""
    shared = None
    for item, rank in theirs.ranks.items():  # from the last to the first
        if item in ours.ranks:
            shared = ranks[item] if ranks[item] != rank else None
        elif shared:
            slot, _, index, _, _ = rank
            shared_slot, shared_side, shared_index, _, _ = shared
            if slot == shared_slot:
                ranks[item] = (slot, shared_side, shared_index, -1, index)


def _keep_overtaken[K: Hashable](
    ranks: dict[K, _Rank], base: Sequence[K], indexes: dict[K, int], sides: Sequence[_SideOrder[K]]
) -> None:
    """An item restacked past a neighbour stays past it, even if the other side moved that too."""
    for step in (_LOWERED, _RAISED):
        passings = [passing for side in sides for passing in side.passings(indexes, step)]
        for index, passed, rank in sorted(passings, reverse=step == _RAISED):
            passed_ranks = [ranks[base[at]] for at in passed]
            if step == _LOWERED:
                limit = min(passed_ranks)
                falls_short = rank > limit
            else:
                limit = max(passed_ranks)
                falls_short = rank <= limit
            if falls_short and ranks[base[index]] == rank:
                slot, side, place, nudge, _ = limit
                _, _, own_place, _, _ = rank
                ranks[base[index]] = (slot, side, place, nudge - step, own_place)
