"""Which layer or object of one version of a map is which of another, and how sure that is.

Ids say so, but old maps have none, and an undo or a merge gives the newest ones out again. So a
pair that the files don't prove is only doubtful: a diff may word it so, and a merge must ask.
`at` is an index in the old version, and `to` one in the new.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.documents.merge.sequences import (
    Origins,
    Pair,
    gaps_between,
    in_order,
    pair_anywhere,
    steady,
)


class Traits(NamedTuple):
    """What one is known by. A layer's place is what it holds."""

    id: int  # 0 if it has none
    home: Hashable  # the list that it is in
    sort: Hashable
    name: str
    likeness: Hashable  # all but its place
    place: Hashable
    marks: frozenset[Hashable]  # pieces of its place

    @property
    def nature(self) -> Hashable:
        return self.sort, self.name

    @property
    def content(self) -> Hashable:
        return self.likeness, self.place

    def resembles(self, other: "Traits") -> bool:
        return self.nature == other.nature or not self.marks.isdisjoint(other.marks)


# Each with whether it is proof.
_CLUES_IN_A_GAP: tuple[tuple[Callable[[Traits], Hashable], bool], ...] = (
    (lambda traits: traits.nature, True),
    (lambda traits: traits.marks or object(), True),  # which equals nothing
    (lambda traits: traits.sort, False),
)


class Lineage:
    def __init__(self, old: Sequence[Traits], new: Sequence[Traits]) -> None:
        self.origins: Origins = {}
        self.doubtful: set[int] = set()  # old indexes
        self._old, self._new = old, new
        self._successors: dict[int, int] = {}
        by_id = self._same_ids()
        self._has_ids = bool(by_id)
        newest = self._pair_older_ids(by_id)
        self._pair_equals(reserved=newest)
        self._pair_newest_ids(newest)
        if len(self.origins) < min(len(old), len(new)):
            self._pair_by_clues()
        for before, after in self._homes():
            self._pair_in_gaps(before, after)
            self._doubt_lines(before, after)
        self._doubt_twins()

    def heirs(self, gone: Iterable[int]) -> Origins:
        """The new ones that may really be one of these old ones, which seem to be gone."""
        old_gaps = self._gaps_of(self._old, lambda at: at if at in self._successors else None)
        new_gaps = self._gaps_of(self._new, self.origins.get)
        suspects: dict[Hashable, int] = {}
        for at in gone:
            was = self._old[at]
            only_if_pasted = self._has_ids and was.id
            clues = [was.likeness] if only_if_pasted else [was.sort, old_gaps[at], *was.marks]
            suspects |= dict.fromkeys(clues, at)
        return {
            to: suspects[clue]
            for to, now in enumerate(self._new)
            if to not in self.origins or self.origins[to] in self.doubtful
            for clue in (now.likeness, now.sort, new_gaps[to], *now.marks)
            if clue in suspects
        }

    def _gaps_of(
        self, version: Sequence[Traits], origin: Callable[[int], int | None]
    ) -> list[Hashable]:
        """For each, its list and the last one before it there that is surely in both versions."""
        gaps: list[Hashable] = []
        latest: dict[Hashable, int] = {}
        for index, traits in enumerate(version):
            gaps.append(("after", traits.home, latest.get(traits.home)))
            if (at := origin(index)) is not None and at not in self.doubtful:
                latest[traits.home] = at
        return gaps

    def _pair(self, to: int, at: int, is_sure: bool = True) -> None:
        self.origins[to], self._successors[at] = at, to
        if not is_sure:
            self.doubtful.add(at)

    def _is_open(self, to: int, at: int) -> bool:
        """Whether these two may still be inferred to be one."""
        ids_differ = self._has_ids and self._old[at].id and self._new[to].id
        return not (ids_differ or to in self.origins or at in self._successors)

    # By ids

    def _same_ids(self) -> Origins:
        """None where ids were given out afresh, as by two saves of a map that had none."""
        by_id = dict(self._only_ones(lambda traits: [traits.id] if traits.id else []))
        strays = [
            at
            for to, at in self._only_ones(lambda traits: [traits.content])
            if by_id.get(to, at) != at
        ]
        successors = {at: self._new[to] for to, at in by_id.items()}
        unlike = [
            at for at in strays if at in successors and not successors[at].resembles(self._old[at])
        ]
        return {} if len(unlike) > 1 or len(strays) > max(2, len(by_id) / 2) else by_id

    def _pair_older_ids(self, by_id: Origins) -> Origins:
        """An id wasn't given out again if a later one is still in place. Returns the others."""
        newest: Origins = {}
        is_proven = False
        for to, at in sorted(by_id.items(), key=lambda pair: self._old[pair[1]].id, reverse=True):
            was, now = self._old[at], self._new[to]
            is_proven = is_proven or (was.nature, was.place) == (now.nature, now.place)
            if is_proven:
                self._pair(to, at)
            else:
                newest[to] = at
        return newest

    def _pair_newest_ids(self, newest: Origins) -> None:
        rivals = {
            now.nature
            for to, now in enumerate(self._new)
            if to not in self.origins and to not in newest
        }
        for to, at in newest.items():
            was, now = self._old[at], self._new[to]
            is_in_place = not was.marks.isdisjoint(now.marks)
            if at not in self._successors:
                self._pair(to, at, is_in_place or (was.resembles(now) and was.nature not in rivals))

    # By inference

    def _pair_equals(self, reserved: Origins) -> None:
        before = [at for at in range(len(self._old)) if at not in self._successors]
        after = [
            to for to in range(len(self._new)) if to not in self.origins and to not in reserved
        ]
        old = [(self._old[at].home, self._old[at].content) for at in before]
        new = [(self._new[to].home, self._new[to].content) for to in after]
        found = dict(in_order(old, new))
        pair_anywhere(found, old, new, lambda housed: housed)
        pair_anywhere(found, old, new, lambda housed: housed[1])
        for to, at in found.items():
            self._pair(after[to], before[at])

    def _only_ones(self, clues: Callable[[Traits], Iterable[Hashable]]) -> Iterator[Pair]:
        """A pair for each clue that just one has in either version."""
        old, new = (_only_holders(version, clues) for version in (self._old, self._new))
        return ((to, old[clue]) for clue, to in new.items() if clue in old)

    def _pair_by_clues(self) -> None:
        votes = Counter(self._only_ones(lambda each: [(each.sort, mark) for mark in each.marks]))
        proposed = [
            *(pair for pair, count in votes.items() if 2 * count > len(self._old[pair[1]].marks)),
            *self._only_ones(lambda traits: [traits.nature] if traits.name else []),
            *self._only_ones(lambda traits: [traits.likeness]),
        ]
        for to, at in [pair for pair in proposed if self._is_open(*pair)]:
            if self._is_open(to, at):
                self._pair(to, at)
            elif self.origins.get(to) != at:  # the clues disagree
                self.doubtful |= {at, self.origins.get(to, at)}

    def _homes(self) -> Iterator[tuple[list[int], list[int]]]:
        """The old and new indexes in each list, but for those that went to or from another."""
        homes: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for at, was in enumerate(self._old):
            if at not in self._successors or self._new[self._successors[at]].home == was.home:
                homes[was.home][0].append(at)
        for to, now in enumerate(self._new):
            if to not in self.origins or self._old[self.origins[to]].home == now.home:
                homes[now.home][1].append(to)
        return iter(homes.values())

    def _within(self, before: list[int], after: list[int]) -> Origins:
        """The pairs of one list, by their indexes there."""
        ranks = {at: rank for rank, at in enumerate(before)}
        return {
            rank: ranks[self.origins[to]] for rank, to in enumerate(after) if to in self.origins
        }

    def _pair_in_gaps(self, before: list[int], after: list[int]) -> None:
        """An edit leaves one where it is in its list, but at the end it may be a new one."""
        known = self._within(before, after)
        last_steady = max(steady(known).values(), default=-1)
        for old_ranks, new_ranks in gaps_between(known, len(before), len(after)):
            for clue, is_proof in _CLUES_IN_A_GAP:
                ats = [before[rank] for rank in old_ranks if before[rank] not in self._successors]
                tos = [after[rank] for rank in new_ranks if after[rank] not in self.origins]
                old, new = [clue(self._old[at]) for at in ats], [clue(self._new[to]) for to in tos]
                old_counts, new_counts = Counter(old), Counter(new)
                for new_index, old_index in in_order(old, new):
                    is_one_for_one = old_counts[old[old_index]] == new_counts[old[old_index]]
                    if self._is_open(to := tos[new_index], at := ats[old_index]):
                        self._pair(
                            to, at, is_proof and is_one_for_one and old_ranks[0] < last_steady
                        )

    def _doubt_lines(self, before: list[int], after: list[int]) -> None:
        """A line of like things that moved along itself looks like one gone and one added."""
        known = self._within(before, after)
        old = [self._old[at].nature for at in before]
        new = [self._new[to].nature for to in after]
        in_place = {at: to for to, at in in_order(old, new)}
        alike = [at for to, at in steady(known).items() if old[at] == new[to]]
        if len(in_place) > len(alike):
            for to, at in known.items():
                if in_place.get(at, to) != to and not self._is_paired_by_id(before[at]):
                    self.doubtful.add(before[at])

    def _doubt_twins(self) -> None:
        """If one of several equals was changed, it may have been any of them."""
        old, new = (Counter(each.content for each in side) for side in (self._old, self._new))
        gained = Counter(now.likeness for now in self._new)
        gained.subtract(was.likeness for was in self._old)
        for at, was in enumerate(self._old):
            is_twin = old[was.content] > max(1, new[was.content])
            may_be_filled = not was.marks and gained[was.likeness] > 0  # and another be empty
            if (is_twin or may_be_filled) and not self._is_paired_by_id(at):
                self.doubtful.add(at)

    def _is_paired_by_id(self, at: int) -> bool:
        was, to = self._old[at], self._successors.get(at)
        return bool(self._has_ids and was.id) and (to is None or self._new[to].id == was.id)


def _only_holders(
    version: Sequence[Traits], clues: Callable[[Traits], Iterable[Hashable]]
) -> dict[Hashable, int]:
    held = [(clue, index) for index, traits in enumerate(version) for clue in clues(traits)]
    counts = Counter(clue for clue, _ in held)
    return {clue: index for clue, index in held if counts[clue] == 1}
