"""Which layer or object of one version of a map is which of another, from the surest clue down.

Ids say so, but old maps have none, and an undo or a merge gives the newest ones out again. So a
pair that the files don't prove is only doubtful: a diff may word it so, and a merge must ask.
`at` is an index in the old version, and `to` one in the new.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import product

from tui_editor.core.documents.merge.sequences import Origins, Pair, in_order, pair_anywhere

from .doubts import in_doubt
from .pairing import Gap, Pairing
from .traits import SameIds, Traits, offset_between, only_ones, without_shared_ids

_CROWD = 3  # this many with one offset were changed together, and not made anew
# Each with whether it is proof.
_CLUES_IN_A_GAP: tuple[tuple[Callable[[Traits], Hashable], bool], ...] = (
    (lambda traits: traits.nature, True),
    (lambda traits: traits.marks or object(), True),  # which equals nothing
    (lambda traits: traits.sort, False),
)


def paired(old: Sequence[Traits], new: Sequence[Traits]) -> Pairing:
    old, new = without_shared_ids(old, new)
    by_id = SameIds.between(old, new)
    old_ids, new_ids = ({each.id for each in version if each.id} for version in (old, new))
    are_all_others = old_ids and new_ids and old_ids.isdisjoint(new_ids)
    pairing = Pairing(old, new, has_ids=bool(by_id.proven or by_id.newest or are_all_others))
    for to, at in by_id.proven.items():
        pairing.pair(to, at)
    _pair_equals(pairing, reserved=by_id.newest)
    _pair_newest_ids(pairing, by_id)
    if all(map(pairing.is_known_by_id, range(len(old)))) and all(now.id for now in new):
        return pairing

    shared_marks = Counter(only_ones(old, new, lambda each: product([each.sort], each.marks)))
    _pair_by_clues(pairing, shared_marks)
    for gap in pairing.gaps():
        _pair_in_gap(pairing, gap)
    for pair in sorted(shared_marks, key=lambda pair: (-shared_marks[pair], pair)):
        if pairing.is_open(*pair):
            pairing.pair(*pair, is_sure=False)
    pairing.doubtful |= in_doubt(pairing)
    return pairing


def _pair_equals(pairing: Pairing, reserved: Origins) -> None:
    ats = [at for at in range(len(pairing.old)) if at not in pairing.successors]
    tos = [to for to in range(len(pairing.new)) if to not in pairing.origins and to not in reserved]
    old = [(pairing.old[at].home, pairing.old[at].content) for at in ats]
    new = [(pairing.new[to].home, pairing.new[to].content) for to in tos]
    found = dict(in_order(old, new))
    pair_anywhere(found, old, new, lambda housed: housed)
    pair_anywhere(found, old, new, lambda housed: housed[1])
    for to, at in found.items():
        pairing.pair(tos[to], ats[at])


def _pair_newest_ids(pairing: Pairing, by_id: SameIds) -> None:
    fresh = set(range(len(pairing.new))).difference(pairing.origins, by_id.newest)
    rivals = {pairing.new[to].nature for to in fresh}
    for to, at in by_id.newest.items():
        was, now = pairing.old[at], pairing.new[to]
        is_in_place = was.marks == now.marks or not was.marks.isdisjoint(now.marks)
        is_unrivalled = was.nature not in rivals and at not in by_id.strays
        if at not in pairing.successors:
            pairing.pair(to, at, is_in_place or (was.nature == now.nature and is_unrivalled))
        elif is_in_place or not was.marks or was.nature == now.nature:  # its like may be a copy
            pairing.doubtful.add(at)


def _pair_by_clues(pairing: Pairing, shared_marks: Counter[Pair]) -> None:
    """Those that alone have some trait in both versions."""
    old, new = pairing.old, pairing.new
    proposed = [
        *only_ones(old, new, lambda each: [each.likeness]),
        *((to, at) for (to, at), count in shared_marks.items() if 2 * count > len(old[at].marks)),
        *only_ones(old, new, lambda each: [each.nature] if each.name else []),
        *only_ones(
            old, new, lambda each: [(each.name, each.point)] if each.name and each.point else []
        ),
    ]
    proposed = [pair for pair in proposed if pairing.is_open(*pair)]
    # A copy comes after its original, so an earlier one like it may be the original, changed.
    unclaimed = set(range(len(new))).difference(pairing.origins, (to for to, _ in proposed))
    rivals = {(new[to].home, new[to].nature): to for to in sorted(unclaimed, reverse=True)}
    unchanged_gaps = (
        gap for gap in pairing.gaps() if len(gap.ats) == len(gap.tos) and not gap.is_last
    )
    in_place = {pair for gap in unchanged_gaps for pair in zip(gap.tos, gap.ats, strict=True)}
    for to, at in proposed:
        if pairing.is_open(to, at):
            rival = rivals.get((old[at].home, old[at].nature))
            is_first = rival is None or (rival > to and new[to].home == old[at].home)
            pairing.pair(to, at, is_first or (to, at) in in_place)
        elif pairing.origins.get(to) != at:  # the clues disagree
            pairing.doubtful |= {at, pairing.origins.get(to, at)}


def _pair_in_gap(pairing: Pairing, gap: Gap) -> None:
    """An edit leaves one where it is in its list, but at the end it may be a new one."""

    def offset_of(pair: Pair) -> Hashable:
        now, was = pairing.new[pair[0]].point, pairing.old[pair[1]].point
        return offset_between(was, now) if was and now else None

    for clue, is_proof in _CLUES_IN_A_GAP:
        ats = [at for at in gap.ats if at not in pairing.successors]
        tos = [to for to in gap.tos if to not in pairing.origins]
        old, new = [clue(pairing.old[at]) for at in ats], [clue(pairing.new[to]) for to in tos]
        old_counts, new_counts = Counter(old), Counter(new)
        pairs = {(tos[to], ats[at]): old[at] for to, at in in_order(old, new)}
        offsets = Counter(filter(None, map(offset_of, pairs)))
        for pair, shared in pairs.items():
            cannot_be_new = not gap.is_last or offsets[offset_of(pair)] >= _CROWD
            is_one_for_one = old_counts[shared] == new_counts[shared]
            now, was = pairing.new[pair[0]], pairing.old[pair[1]]
            is_all_new = was.point is None and was.marks.isdisjoint(now.marks)  # of a layer
            may_be_swapped = is_all_new and old_counts[shared] > 1
            if pairing.is_open(*pair):
                is_sure = is_proof and is_one_for_one and cannot_be_new and not may_be_swapped
                pairing.pair(*pair, is_sure)
