"""What covers a viewport: text, the grid's edges, and the viewports in front of it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from tui_editor.core.base.geometry import Rect

from .cells import HOLE, Grid, Row

_Run = tuple[int, int]  # the first column, and the one past the last


def covers_of(grid: Grid, index: int) -> tuple[Rect, ...]:
    """Of one of a grid's viewports, in the grid's cells."""
    area = grid.viewports[index].area
    runs = tuple(
        text_runs(grid.rows[y], area.x, area.right) if 0 <= y < grid.height else None
        for y in range(area.y, area.bottom)
    )
    in_front = (area.shared_with(other) for other, _ in grid.viewports[index + 1 :])
    return (*_stacked(runs, area), *filter(None, in_front))


@lru_cache(maxsize=1024)
def text_runs(row: Row, left: int, right: int) -> tuple[_Run, ...]:
    runs = []
    for is_hole, run in groupby(range(left, right), lambda x: 0 <= x < len(row) and row[x] == HOLE):
        if not is_hole:
            columns = list(run)
            runs.append((columns[0], columns[-1] + 1))
    return tuple(runs)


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
