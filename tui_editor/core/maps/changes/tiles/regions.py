"""Sets of a layer's cells, held as strips along its rows, so that a large one is quick."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.maps.model.tiles import Tiles, gids_in


class Strip(NamedTuple):
    x: int
    y: int
    width: int

    @property
    def columns(self) -> range:
        return range(self.x, self.x + self.width)


Region = Sequence[Strip]


def region_of(area: Rect) -> Region:
    return [Strip(area.x, y, area.width) for y in range(area.y, area.bottom)]


def swept(corners: Sequence[Point], size: Point) -> Region:
    """What a block covers as it goes along a line, where each point touches the last."""
    (width, height), ends = size, dict[int, Point]()
    for x, top in corners:
        for y in range(top, top + height):
            left, right = ends.get(y, (x, x))
            ends[y] = min(left, x), max(right, x + width)
    return [Strip(left, y, right - left) for y, (left, right) in ends.items()]


def cells_in(region: Region) -> int:
    return sum(strip.width for strip in region)


def flooded(tiles: Tiles, start: Point, bounds: Rect, progress: Progress) -> Region:
    """The cells that have the tile at `start`, and are joined to it by their sides."""
    gid = tiles.at(*start)
    unfilled: dict[int, bytearray] = {}  # by row: 1 for each cell with that tile, until it is found

    def row_at(y: int) -> bytearray:
        if y not in unfilled:
            progress.check()
            cells = gids_in(tiles.row(bounds.x, y, bounds.width))
            unfilled[y] = bytearray(map(gid.__eq__, cells))
        return unfilled[y]

    region, seeds = [], [(start[0] - bounds.x, start[1])]
    while seeds:
        column, y = seeds.pop()
        row = row_at(y)
        if not row[column]:
            continue
        left, right = row.rfind(0, 0, column) + 1, _end_of_stretch(row, column)
        row[left:right] = bytes(right - left)
        region.append(Strip(bounds.x + left, y, right - left))
        for beside in (y - 1, y + 1):
            if bounds.y <= beside < bounds.bottom:
                seeds += [(found, beside) for found in _stretches(row_at(beside), left, right)]
    return region


def _stretches(row: bytearray, left: int, right: int) -> Iterator[int]:
    """A column in each stretch of ones that lies between two others."""
    while (left := row.find(1, left, right)) >= 0:
        yield left
        left = _end_of_stretch(row, left)


def _end_of_stretch(row: bytearray, column: int) -> int:
    end = row.find(0, column)
    return len(row) if end < 0 else end
