"""Sets of pixels as one integer a row, whose lowest bit is the leftmost pixel."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import or_

from tui_editor.core.base.geometry import Point, Rect


def span(left: int, right: int) -> int:
    """The bits from `left` up to, but not including, `right`."""
    return (1 << right) - (1 << left)


def rows_covered(rects: Iterable[Rect], area: Rect, *, inverted: bool = False) -> list[int]:
    """The pixels of an area that lie in any of the rectangles. Like rows share one integer."""
    left, top, right, bottom = area.edges
    parts = [  # as `shared_with` would give, but sooner
        (
            span(max(x, left) - left, min(x + width, right) - left),
            max(y, top),
            min(y + height, bottom),
        )
        for x, y, width, height in rects
        if left - width < x < right and top - height < y < bottom
    ]
    cuts = sorted({top, bottom}.union(*(edges for _, *edges in parts)))
    band_at = {y: band for band, y in enumerate(cuts)}
    bands = [0] * (len(cuts) - 1)
    for bits, start, end in parts:
        first, last = band_at[start], band_at[end]
        bands[first:last] = map(bits.__or__, bands[first:last])
    flipped = span(0, area.width) if inverted else 0
    rows: list[int] = []
    for bits, (start, end) in zip(bands, pairwise(cuts), strict=True):
        rows += [bits ^ flipped] * (end - start)
    return rows


def flooded(seeds: int, within: int) -> int:
    """Each whole run of `within` that has a seed in it. The seeds must lie within."""
    runs = 0
    while seeds:
        last = seeds.bit_length()
        first = (~within & span(0, last)).bit_length()
        start = 1 << first
        runs |= within & ~(within + start)  # the carry clears the run
        seeds &= start - 1
    return runs


def smeared(rows: list[int], size: Point) -> list[int]:
    """The pixels that a rectangle covers, if its top left corner is put on each of these."""
    width, height = size
    rows = rows + [0] * (height - 1)
    for shift in doublings(height - 1):
        rows[shift:] = map(or_, rows[shift:], rows[:-shift], strict=True)
    for shift in doublings(width - 1):
        rows = [bits | bits << shift for bits in rows]
    return rows


def doublings(total: int) -> Iterator[int]:
    """1, 2, 4 and so on, and the rest: each number up to the total is the sum of some of them."""
    covered = 0
    while covered < total:
        step = min(covered + 1, total - covered)
        yield step
        covered += step


def nearest_bit(bits: int, to: int) -> int:
    """Of two that are as near, the one to the left."""
    before, after = bits & span(0, to), bits >> to
    left = [before.bit_length() - 1] if before else []
    right = [to + (after & -after).bit_length() - 1] if after else []
    return min(left + right, key=lambda bit: abs(bit - to))
