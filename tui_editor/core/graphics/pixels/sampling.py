"""The squares of a tile layer that a camera sees. Far out, a few for each dot stand for all."""

import math
from array import array
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import TileLayer
from tui_editor.core.graphics.camera import Camera

_SAMPLES_A_DOT = 2  # along each side, at least


class Samples(NamedTuple):
    area: Rect  # in samples, where sample 0,0 starts at square 0,0
    step: Point  # squares from one sample to the next
    rows: dict[int, list[int]]  # the numbers, for each row of the area that has any

    @property
    def filled(self) -> Rect:
        """The part of the area from the first row that has any to the last."""
        top, bottom = min(self.rows, default=0), max(self.rows, default=0)
        return self.area._replace(y=top, height=bottom - top + 1)

    def within(self, area: Rect) -> Samples:
        """Only those in a smaller area."""
        if area == self.area:
            return self
        columns = slice(area.x - self.area.x, area.right - self.area.x)
        return Samples(area, self.step, {row: line[columns] for row, line in self.rows.items()})


def in_view(layer: TileLayer, camera: Camera) -> Samples:
    """Of the squares whose tiles may show, given a camera on the layer's own pixels."""
    area, step = window(layer.tiles.grid, camera, layer.tiles.reach)
    return Samples(area, step, _rows(layer, area, step))


def window(grid: Point, camera: Camera, reach: Rect | None = None) -> tuple[Rect, Point]:
    """The area of the samples that show, and their step. Tiles may reach beyond their squares."""
    (width, height), seen, reach = grid, camera.seen, reach or Rect(0, 0, *grid)
    across, down = _step(width * camera.scale), _step(height * camera.scale)
    left, right = _span(seen.x - reach.right, seen.right - reach.x, width, across)
    top, bottom = _span(seen.y - reach.bottom, seen.bottom - reach.y, height, down)
    return Rect(left, top, right - left, bottom - top), (across, down)


def _step(dots_a_square: float) -> int:
    return max(1, math.floor(1 / (dots_a_square * _SAMPLES_A_DOT)))


def _span(after: int, before: int, side: int, step: int) -> tuple[int, int]:
    """The first sample and the one past the last, for squares that start between two pixels."""
    return (after // side + 1) // step, (before - 1) // side // step + 1


def _rows(layer: TileLayer, area: Rect, step: Point) -> dict[int, list[int]]:
    across, down = step
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    blank = array("I", [0]) * area.width
    rows: dict[int, array[int]] = {}
    for block in layer.blocks:
        x, y, width, height = block.area
        first, last = max(left, -(-x // across)), min(right, -(-(x + width) // across))
        if first >= last:
            continue
        lines, start, stop = block.rows, first * across - x, (last - 1) * across - x + 1
        for row in range(max(top, -(-y // down)), min(bottom, -(-(y + height) // down))):
            if row not in rows:
                rows[row] = blank[:]
            squares = array("I", lines[row * down - y][4 * start : 4 * stop])
            rows[row][first - left : last - left] = squares[::across]
    nothing = blank.tobytes()
    return {row: numbers.tolist() for row, numbers in rows.items() if numbers.tobytes() != nothing}
