"""Which layer or object of one version of a map is which of another, and how sure that is.

Ids say so, but old maps have none, and an undo or a merge gives the newest ones out again. So a
pair that the files don't prove is only doubtful: a diff may word it so, and a merge must ask.
`at` is an index in the old version, and `to` one in the new.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from tui_editor.core.documents.merge.sequences import (
    Origins,
    Pair,
    gaps_between,
    in_order,
    pair_anywhere,
    steady,
)

from .traits import SameIds, Traits, only_ones, without_shared_ids

_CROWD = 3  # this many with one offset were changed together, and not made anew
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
        self._old, self._new = old, new = without_shared_ids(old, new)
        self._successors: dict[int, int] = {}
        by_id = SameIds.between(old, new)
        self._has_ids = bool(by_id.proven or by_id.newest)
        for to, at in by_id.proven.items():
            self._pair(to, at)
        self._pair_equals(reserved=by_id.newest)
        self._pair_newest_ids(by_id)
        if not all(map(self._is_paired_by_id, range(len(old)))) or not all(now.id for now in new):
            self._pair_by_clues()
            for before, after in self._homes():
                self._pair_in_gaps(before, after)
                self._doubt_lines(before, after)
            self._pair_by_any_mark()
            self._doubt_twins()
            self._doubt_emigrants()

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

    def _pair_newest_ids(self, by_id: SameIds) -> None:
        fresh = set(range(len(self._new))).difference(self.origins, by_id.newest)
        rivals = {self._new[to].nature for to in fresh}
        for to, at in by_id.newest.items():
            was, now = self._old[at], self._new[to]
            is_in_place = was.marks == now.marks or not was.marks.isdisjoint(now.marks)
            is_unrivalled = was.nature not in rivals and at not in by_id.strays
            if at not in self._successors:
                self._pair(to, at, is_in_place or (was.nature == now.nature and is_unrivalled))
            elif is_in_place or not was.marks:  # its like may be a copy
                self.doubtful.add(at)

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

    @cached_property
    def _votes(self) -> Counter[Pair]:
        """How many marks each two share with each other and with no third."""
        found = only_ones(self._old, self._new, lambda each: product([each.sort], each.marks))
        return Counter(found)

    def _pair_by_any_mark(self) -> None:
        for pair, _ in sorted(self._votes.items(), key=lambda each: (-each[1], each[0])):
            if self._is_open(*pair):
                self._pair(*pair, is_sure=False)

    def _pair_by_clues(self) -> None:
        old, new = self._old, self._new
        proposed = [
            *only_ones(old, new, lambda each: [each.likeness]),
            *(pair for pair, count in self._votes.items() if 2 * count > len(old[pair[1]].marks)),
            *only_ones(old, new, lambda each: [each.nature] if each.name else []),
            *only_ones(
                old, new, lambda each: [(each.name, each.point)] if each.name and each.point else []
            ),
        ]
        proposed = [pair for pair in proposed if self._is_open(*pair)]
        # A copy comes after its original, so an earlier one like it may be the original, changed.
        unclaimed = set(range(len(new))).difference(self.origins, (to for to, _ in proposed))
        rivals = {(new[to].home, new[to].nature): to for to in sorted(unclaimed, reverse=True)}
        in_their_places = set(self._in_their_places())
        for to, at in proposed:
            if self._is_open(to, at):
                rival = rivals.get((old[at].home, old[at].nature))
                is_first = rival is None or (rival > to and new[to].home == old[at].home)
                self._pair(to, at, is_first or (to, at) in in_their_places)
            elif self.origins.get(to) != at:  # the clues disagree
                self.doubtful |= {at, self.origins.get(to, at)}

    def _in_their_places(self) -> Iterator[Pair]:
        """Those of each gap that has kept its length, but for the last, which takes additions."""
        for before, after in self._homes():
            known = self._within(before, after)
            last_steady = max(steady(known).values(), default=-1)
            for old_ranks, new_ranks in gaps_between(known, len(before), len(after)):
                if len(old_ranks) == len(new_ranks) and old_ranks and old_ranks[0] < last_steady:
                    for old_rank, new_rank in zip(old_ranks, new_ranks, strict=True):
                        yield after[new_rank], before[old_rank]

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
                pairs = {(tos[to], ats[at]): old[at] for to, at in in_order(old, new)}
                offsets = Counter(self._offset(*pair) for pair in pairs)
                for pair, shared in pairs.items():
                    offset = self._offset(*pair)
                    is_in_a_crowd = offset is not None and offsets[offset] >= _CROWD
                    is_anchored = old_ranks[0] < last_steady or is_in_a_crowd
                    is_one_for_one = old_counts[shared] == new_counts[shared]
                    if self._is_open(*pair):
                        self._pair(*pair, is_proof and is_one_for_one and is_anchored)

    def _offset(self, to: int, at: int) -> Hashable:
        was, now = self._old[at].point, self._new[to].point
        return _offset_between(was, now) if was and now else None

    def _doubt_lines(self, before: list[int], after: list[int]) -> None:
        """A line of like things that moved along itself looks like one gone and one added."""
        known = self._within(before, after)
        old, new = [self._old[at] for at in before], [self._new[to] for to in after]
        in_place = dict(in_order([was.nature for was in old], [now.nature for now in new]))
        alike = sum(old[at].nature == new[to].nature for to, at in steady(known).items())
        is_plainer = len(in_place) > alike
        suspects = [at for to, at in known.items() if is_plainer and in_place.get(to) != at]
        lines = defaultdict[Hashable, tuple[list[Traits], list[Traits]]](lambda: ([], []))
        for side, version in enumerate((old, new)):
            for traits in version:
                lines[traits.likeness][side].append(traits)
        shifted = {likeness for likeness, line in lines.items() if _have_shifted(*line)}
        for to, at in known.items():
            if old[at].likeness in shifted and old[at].place == new[to].place:
                suspects.append(at)
        self.doubtful |= {before[at] for at in suspects if not self._is_paired_by_id(before[at])}

    def _doubt_twins(self) -> None:
        """If one of several equals was changed, it may have been any of them."""
        old, new = (Counter(each.content for each in side) for side in (self._old, self._new))
        gained = Counter(now.likeness for now in self._new)
        gained.subtract(was.likeness for was in self._old)
        lost = {was.likeness for at, was in enumerate(self._old) if at not in self._successors}
        for at, was in enumerate(self._old):
            had, has = old[was.content], new[was.content]
            is_twin = had > max(1, has) or (has > had and was.likeness in lost)
            may_be_filled = not was.marks and gained[was.likeness] > 0  # and another be empty
            if (is_twin or may_be_filled) and not self._is_paired_by_id(at):
                self.doubtful.add(at)

    def _doubt_emigrants(self) -> None:
        """One that seems to have gone to another list may have stayed in its own, changed."""
        newcomers = (now for to, now in enumerate(self._new) if to not in self.origins)
        clues = {(now.home, clue) for now in newcomers for clue in (now.place, now.nature)}
        for at, to in self._successors.items():
            was = self._old[at]
            has_left = was.home != self._new[to].home and not self._is_paired_by_id(at)
            if has_left and ((was.home, was.place) in clues or (was.home, was.nature) in clues):
                self.doubtful.add(at)

    def _is_paired_by_id(self, at: int) -> bool:
        was, to = self._old[at], self._successors.get(at)
        return bool(self._has_ids and was.id) and (to is None or self._new[to].id == was.id)


def _have_shifted(old: list[Traits], new: list[Traits]) -> bool:
    """Whether the new objects are the old ones, all moved by one offset."""
    before, after = (sorted(each.point for each in side if each.point) for side in (old, new))
    offsets = set(map(_offset_between, before, after, strict=False))
    return len(before) == len(after) and len(offsets) == 1 and offsets != {(0, 0)}


def _offset_between(old: tuple[float, float], new: tuple[float, float]) -> Hashable:
    return round(new[0] - old[0], 3), round(new[1] - old[1], 3)
