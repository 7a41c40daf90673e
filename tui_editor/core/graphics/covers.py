"""What covers a viewport: text, the grid's edges, and the viewports in front of it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tui_editor.core.base.geometry import Rect

from .cells import HOLE, Grid, Row

_Run = tuple[int, int]  # the first column, and the one past the last
_TEXT = re.compile(b"\0+")  # among a byte for each cell, which is 1 for a hole


def covers_of(grid: Grid, index: int) -> tuple[Rect, ...]:
    """Of one of a grid's viewports, in the grid's cells."""
    area = grid.viewports[index].area
    in_front = [area.shared_with(other) for other, _ in grid.viewports[index + 1 :]]
    rows = tuple(grid.rows[max(0, area.y) : max(0, area.bottom)])
    return (*_text_over(area, rows), *filter(None, in_front))


@lru_cache(maxsize=64)
def _text_over(area: Rect, rows: tuple[Row, ...]) -> list[Rect]:
    """The rows are those of the area that are on the grid."""
    above = min(area.height, max(0, -area.y))
    below = area.height - above - len(rows)
    runs = [text_runs(row, area.x, area.right) for row in rows]
    return _stacked((*[None] * above, *runs, *[None] * below), area)


@lru_cache(maxsize=1024)
def text_runs(row: Row, left: int, right: int) -> tuple[_Run, ...]:
    """What is beyond the row's ends counts as text."""
    holes = bytes(map(HOLE.__eq__, row[max(0, left) : max(0, right)]))
    holes = (bytes(max(0, -left)) + holes).ljust(right - left, b"\0")[: right - left]
    return tuple([(left + run.start(), left + run.end()) for run in _TEXT.finditer(holes)])


@lru_cache(maxsize=64)
def _stacked(lines: tuple[tuple[_Run, ...] | None, ...], area: Rect) -> list[Rect]:
    """Like runs on lines that follow each other are one rectangle. None is a whole line."""
    rectangles = []
    tops: dict[_Run, int] = {}
    for y, line in enumerate((*lines, ()), start=area.y):
        runs = ((area.x, area.right),) if line is None else line
        for (left, right), top in tops.items():
            if (left, right) not in runs:
                rectangles.append(Rect(left, top, right - left, y - top))
        tops = {run: tops.get(run, y) for run in runs}
    return rectangles


def uncovered(area: Rect, covers: Iterable[Rect]) -> list[Rect]:
    """Rectangles that make up all of an area that no cover lies on."""
    parts = [area]
    for cover in covers:
        if cover.overlaps(area):
            parts = [rest for part in parts for rest in _without(part, cover)]
    return parts


def _without(area: Rect, cover: Rect) -> list[Rect]:
    if not (shared := area.shared_with(cover)):
        return [area]
    sides = (
        Rect(area.x, area.y, area.width, shared.y - area.y),
        Rect(area.x, shared.y, shared.x - area.x, shared.height),
        Rect(shared.right, shared.y, area.right - shared.right, shared.height),
        Rect(area.x, shared.bottom, area.width, area.bottom - shared.bottom),
    )
    return [side for side in sides if side.width and side.height]
