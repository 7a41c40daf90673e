"""Which box or object of one version of a screen is which of another.

Rows have no ids, so identity is inferred. An edit leaves a row where it is in the list; so rows
that are unchanged are paired first, then those with a name or other mark that is theirs alone, and
the rest only within the gaps between those.
Here and in the merge, `at` is an index in the old version and `to` one in the new.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain

from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.merge.sequences import (
    Origins,
    Pair,
    equals,
    gaps_between,
    in_order,
    pair_anywhere,
    rising,
)
from tui_editor.core.stage.model.screen import Box, Placed, have_data

_SMALL_GAP = 1024  # old rows × new rows, up to which every pairing is weighed
_CROWD = 4  # this many rows with one offset were moved together


def align[Row: (Placed, Box)](old: Sequence[Row], new: Sequence[Row]) -> Origins:
    origins = dict(in_order(old, new))
    if min(len(old), len(new)) - len(origins) >= _CROWD:
        together = dict(_moved_together(old, new))
        if len(together) - len(origins) >= _CROWD:
            origins = together
    if len(origins) in (len(old), len(new)):
        return origins
    pair_anywhere(origins, old, new, lambda row: row)
    if have_data(old) and have_data(new):
        marks = unique_marks(old) & unique_marks(new)
        pair_anywhere(origins, old, new, lambda row: _mark_among(marks, row))
    for key in (_corner, nature):
        for before, after in gaps_between(origins, len(old), len(new)):
            if len(before) * len(after) > _SMALL_GAP:
                pairs = in_order([key(old[at]) for at in before], [key(new[at]) for at in after])
            else:
                pairs = _most_alike([old[at] for at in before], [new[at] for at in after])
            origins |= {after[to]: before[source] for to, source in pairs}
    # Edited and restacked at once: it is the same row if it stayed put, or is the only one such.
    pair_anywhere(origins, old, new, lambda row: (nature(row), _corner(row)))
    counts = Counter(map(nature, old)) | Counter(map(nature, new))

    def nature_if_only(row: Row) -> Hashable:
        return nature(row) if counts[nature(row)] == 1 else object()  # which equals nothing

    pair_anywhere(origins, old, new, nature_if_only)
    return origins


def mark_of(row: Placed | Box) -> Hashable:
    """What a designer gave it to tell it by: its name, or else its class and properties."""
    if row.name:
        return row.name
    return (nature(row), row.data) if row.class_name or row.properties else None


def unique_marks(rows: Sequence[Placed | Box]) -> set[Hashable]:
    return {mark for mark, count in Counter(map(mark_of, rows)).items() if mark and count == 1}


def _mark_among(marks: set[Hashable], row: Placed | Box) -> Hashable:
    return mark if (mark := mark_of(row)) in marks else object()  # which equals nothing


def _corner(row: Placed | Box) -> Hashable:
    return row.x, row.y


def nature(row: Placed | Box) -> Hashable:
    """What a row is, wherever it lies: an object's type, or a box's size."""
    return row.type if isinstance(row, Placed) else (row.width, row.height)


def _moved_together[Row: (Placed, Box)](old: Sequence[Row], new: Sequence[Row]) -> list[Pair]:
    """Like `in_order`, but a row may also have moved by the commonest offset."""
    facing = (*zip(old, new, strict=False), *zip(old[::-1], new[::-1], strict=False))
    offsets: Counter[Point] = Counter((now.x - was.x, now.y - was.y) for was, now in facing)
    del offsets[0, 0]
    dx, dy = max(offsets, key=offsets.__getitem__, default=(0, 0))
    if offsets[dx, dy] < _CROWD:
        return []
    moved = [row.moved(dx, dy) for row in old]
    both = map(chain, equals(old, new), equals(moved, new), strict=True)
    return rising(
        (to, at) for to, sources in enumerate(both) for at in sorted(sources, reverse=True)
    )


def _most_alike(old: Sequence[Placed | Box], new: Sequence[Placed | Box]) -> list[Pair]:
    """The pairing, in order, with the greatest total likeness."""
    # The best pairing of the old rows so far with each number of new rows, and its total.
    pairings: list[tuple[Pair, ...]] = [()] * (len(new) + 1)
    totals = [0.0] * (len(new) + 1)
    for at, before in enumerate(old):
        earlier_pairings, earlier_totals = pairings, totals
        pairings, totals = [()], [0.0]
        for to, after in enumerate(new):
            pairing = earlier_pairings[to + 1]  # without `before`
            total = earlier_totals[to + 1]
            if totals[to] > total:
                pairing, total = pairings[to], totals[to]  # without `after`
            with_both = earlier_totals[to] + _likeness(before, after)
            if with_both > total:
                pairing = (*earlier_pairings[to], (to, at))
                total = with_both
            pairings.append(pairing)
            totals.append(total)
    return list(pairings[-1])


def _likeness(old: Placed | Box, new: Placed | Box) -> float:
    """0 for rows that can't be the same thing."""
    distance = abs(old.x - new.x) + abs(old.y - new.y)
    is_alike = nature(old) == nature(new)
    overlaps = isinstance(old, Box) and isinstance(new, Box) and old.overlaps(new)
    has_another_name = old.name and new.name and old.name != new.name
    if distance and (has_another_name or not (is_alike or overlaps)):
        return 0
    likeness = 3.0 if is_alike else 2.0
    if _tie_breaker(old) == _tie_breaker(new):
        likeness += 0.5
    if old.data and old.data == new.data:
        likeness += 1
    return likeness + 1 / (1 + distance)


def _tie_breaker(row: Placed | Box) -> int:
    return row.start if isinstance(row, Placed) else row.height
