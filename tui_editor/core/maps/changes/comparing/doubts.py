"""Where another history would have given the same two versions, with other pairs.

`at` is an index in the old version, and `to` one in the new.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from tui_editor.core.documents.merge.sequences import Origins, in_order, steady

from .pairing import Home, Pairing
from .traits import Traits, offset_between

_MOST_OFFSETS = 8


def in_doubt(pairing: Pairing) -> set[int]:
    shifted = _shifted_lines(pairing.old, pairing.new)  # though some may have changed lists
    lines = (at for home in pairing.homes() for at in _in_lines(pairing, home, shifted))
    suspects = (
        *lines,
        *_behind_a_lost_one(pairing),
        *_twins(pairing),
        *_supplanted(pairing),
        *_rehomed(pairing),
    )
    return {at for at in suspects if not pairing.is_known_by_id(at)}


def _in_lines(pairing: Pairing, home: Home, shifted_overall: set[Hashable]) -> Iterator[int]:
    """A line of like things that moved along itself looks like one gone and one added."""
    old, new = [pairing.old[at] for at in home.ats], [pairing.new[to] for to in home.tos]
    by_nature = dict(in_order([was.nature for was in old], [now.nature for now in new]))
    alike = sum(old[at].nature == new[to].nature for to, at in steady(home.origins).items())
    is_plainer_by_nature = len(by_nature) > alike
    shifted = shifted_overall | _shifted_lines(old, new)
    for to, at in home.origins.items():
        is_left_behind = old[at].likeness in shifted and old[at].place == new[to].place
        if is_left_behind or (is_plainer_by_nature and by_nature.get(to) != at):
            yield home.ats[at]


def _shifted_lines(old: Sequence[Traits], new: Sequence[Traits]) -> set[Hashable]:
    """Their likenesses."""
    lines = defaultdict[Hashable, tuple[list[Traits], list[Traits]]](lambda: ([], []))
    for side, version in enumerate((old, new)):
        for traits in version:
            lines[traits.likeness][side].append(traits)
    return {likeness for likeness, line in lines.items() if _have_shifted(*line)}


def _have_shifted(old: list[Traits], new: list[Traits]) -> bool:
    """Whether the old objects may all have moved by one offset, but for one that went its way."""
    before, after = ([each.point for each in side if each.point] for side in (old, new))
    in_turn = Counter(map(offset_between, before, after, strict=False))
    del in_turn[0, 0]
    if max(in_turn.values(), default=0) >= max(2, len(before) - 1):
        return True
    in_any_order = set(map(offset_between, sorted(before), sorted(after), strict=False))
    return len(before) == len(after) and len(in_any_order) == 1 and in_any_order != {(0, 0)}


def _behind_a_lost_one(pairing: Pairing) -> Iterator[int]:
    """One that seems gone may have moved as another did, and taken a like one's place."""
    old, new = pairing.old, pairing.new
    lost = [was for at, was in enumerate(old) if at not in pairing.successors]
    if not lost:
        return
    points = ((old[at].point, new[to].point) for to, at in pairing.origins.items())
    moves = Counter(offset_between(was, now) for was, now in points if was and now and was != now)
    for offset, _ in moves.most_common(_MOST_OFFSETS):
        # Each one that seems to have stayed, by where a like one would have come from.
        stayed = {
            (old[at].likeness, offset_between(offset, point)): at
            for to, at in pairing.origins.items()
            if (point := old[at].point) and point == new[to].point
        }
        for was in lost:
            place = was.point
            while place and (at := stayed.pop((was.likeness, place), None)) is not None:
                yield at
                place = old[at].point


def _twins(pairing: Pairing) -> Iterator[int]:
    """If one of several equals was changed, or one has gained an equal, it may be either."""
    old, new = pairing.old, pairing.new
    before, after = (Counter(each.content for each in side) for side in (old, new))
    gained = Counter(now.likeness for now in new) - Counter(was.likeness for was in old)
    for at, was in enumerate(old):
        had, has = before[was.content], after[was.content]
        is_twin = had > max(1, has) or has > had
        may_be_filled = not was.marks and was.likeness in gained  # and another be empty
        if is_twin or may_be_filled:
            yield at


def _supplanted(pairing: Pairing) -> Iterator[int]:
    """A new one goes last. One that comes earlier, at an old one's place, may be that, changed."""
    first_newcomers: dict[Hashable, int] = {}
    for to, now in enumerate(pairing.new):
        if now.point and to not in pairing.origins:
            first_newcomers.setdefault((now.home, now.point), to)
    for to, at in pairing.origins.items():
        was = pairing.old[at]
        if first_newcomers.get((was.home, was.point), to) < to:
            yield at


def _rehomed(pairing: Pairing) -> Iterator[int]:
    """One that seems to have gone to another list may have stayed in its own, changed."""
    newcomers = (now for to, now in enumerate(pairing.new) if to not in pairing.origins)
    clues = {(now.home, clue) for now in newcomers for clue in (now.place, now.nature)}
    for at in filter(pairing.has_left_home, pairing.successors):
        was = pairing.old[at]
        if (was.home, was.place) in clues or (was.home, was.nature) in clues:
            yield at


def heirs(pairing: Pairing, gone: Iterable[int]) -> Origins:
    """The new ones that may really be one of these old ones, which seem to be gone."""
    sure = {to: at for to, at in pairing.origins.items() if at not in pairing.doubtful}
    old_slots = _slots(pairing.old, {at: at for at in sure.values()})
    new_slots = _slots(pairing.new, sure)
    suspects: dict[Hashable, int] = {}
    for at in gone:
        was = pairing.old[at]
        only_if_pasted = pairing.has_ids and was.id
        clues = [was.likeness] if only_if_pasted else [was.sort, old_slots[at], *was.marks]
        suspects |= dict.fromkeys(clues, at)
    return {
        to: suspects[clue]
        for to, now in enumerate(pairing.new)
        if to not in sure
        for clue in (now.likeness, now.sort, new_slots[to], *now.marks)
        if clue in suspects
    }


def _slots(version: Sequence[Traits], sure: Origins) -> list[Hashable]:
    """For each, its list and the last one before it there that is surely in both versions."""
    slots: list[Hashable] = []
    latest: dict[Hashable, int] = {}
    for index, traits in enumerate(version):
        slots.append(("after", traits.home, latest.get(traits.home)))
        if index in sure:
            latest[traits.home] = sure[index]
    return slots
