"""Rows that look untouched in a version of a screen, and may not be.

A row that differs from the base is always in doubt: deleting a thing and adding its like can give
the same bytes as any edit. Of the rows that are as they were, these are the ones with a second
likely story.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.merge.sequences import Origins, steady
from tui_editor.core.stage.model.screen import Box, Placed

_SLIDES = 4  # how many different offsets are followed


def maybe_restacked(origins: Origins, in_order: Origins) -> set[int]:
    """Base rows that changed their order. Of two that changed places, either may have moved."""
    if len(in_order) == len(origins):
        return set()
    mirrored = steady({-to: -at for to, at in origins.items()})
    return {at for to, at in origins.items() if to not in in_order or -to not in mirrored}


def displaced(origins: Origins, in_order: Origins) -> Iterator[int]:
    """Base rows with new ones just behind them: they may have moved, and left copies in front."""
    if not origins or len(origins) == max(origins) + 1:
        return
    kept = set(origins.values())
    surplus = old_start = new_start = 0
    for to, at in in_order.items():
        if to > new_start:
            inserted = sum(index not in origins for index in range(new_start, to))
            removed = sum(index not in kept for index in range(old_start, at))
            surplus += max(0, inserted - removed)
        if surplus:
            surplus -= 1
            yield at
        old_start, new_start = at + 1, to + 1


def twins[Row: (Placed, Box)](
    old: Sequence[Row], new: Sequence[Row], origins: Origins, moved: set[int]
) -> set[int]:
    """Base rows with an equal in either list, where one such changed. Nothing says which did."""
    if len(set(old)) == len(old) and len(set(new)) == len(new):
        return set()
    same = {to: at for to, at in origins.items() if new[to] == old[at] and at not in moved}
    kept, copies = set(same.values()), Counter(old) | Counter(new)
    changed = {row for at, row in enumerate(old) if at not in kept}
    changed.update(row for to, row in enumerate(new) if to not in same)
    return {at for at, row in enumerate(old) if row in changed and copies[row] > 1}


def slid[Row: (Placed, Box)](old: Sequence[Row], new: Sequence[Row]) -> set[int]:
    """Base rows of an evenly spaced line, which may have moved along it by whole spaces.

    That looks like removing its first things and adding others after its last.
    """
    before, after = set(old), set(new)
    lost, same, fresh = before - after, before & after, after - before
    if not (lost and same and fresh):
        return set()

    def line(start: Row, offset: Point) -> list[Row]:
        """The unchanged rows that lead by equal steps from a lost row to a fresh one."""
        dx, dy = offset
        between = []
        row = start.moved(dx, dy)
        while row in same:
            between.append(row)
            row = row.moved(dx, dy)
        return between if row in fresh else []

    offsets = Counter(offset for row, offset in _offsets(old, new, lost) if line(row, offset))
    rows: set[Row] = set()
    for offset, _ in offsets.most_common(_SLIDES):
        for start in lost:
            rows.update(line(start, offset))
    return {at for at, row in enumerate(old) if row in rows}


def _offsets[Row: (Placed, Box)](
    old: Sequence[Row], new: Sequence[Row], lost: set[Row]
) -> Iterator[tuple[Row, Point]]:
    """How far each lost row is from those that may have its place in the new list."""
    places = {row: at for at, row in enumerate(new)}
    first: int = 0  # the place after the last unchanged row
    to: int = 0
    for row in old:
        if row not in lost:
            first = to = places[row] + 1
            continue
        for other in {*new[first : first + 1], *new[to : to + 1]}:
            if (other.x, other.y) != (row.x, row.y):
                yield row, (other.x - row.x, other.y - row.y)
        to += 1
