"""Where a grid's lines fall. Where they would crowd, only every second or fourth is kept."""

import math
from typing import NamedTuple

from tui_editor.core.graphics.camera import HAIR, Camera
from tui_editor.core.graphics.picture import Gridlines

from .edges import hairline_of

_LEAST_CELLS = (4, 2)  # from one line to the next
_LEAST_HAIRLINES = 12
_LARGEST_SIDE = 2**62  # pixels; a user may type a number that no float can hold


class Ruling(NamedTuple):
    """The lines that cross one axis. Its dots are counted from the plane's 0,0."""

    first: int  # the pixel of line 0
    step: int  # in pixels
    scale: float
    dots: range  # those that the grid covers

    def dot(self, line: int) -> int:
        return math.floor((self.first + line * self.step) * self.scale + HAIR)

    def line_before(self, dot: int) -> int:
        """One that is at this dot or before it."""
        return math.floor((dot / self.scale - self.first) / self.step)

    def between(self, start: int, stop: int) -> list[int]:
        """The dots of the lines in a range."""
        start, stop = max(start, self.dots.start), min(stop, self.dots.stop)
        lines = range(self.line_before(start), self.line_before(stop) + 1)
        return [dot for dot in map(self.dot, lines) if start <= dot < stop]

    @property
    def is_blank(self) -> bool:
        """Whether no line lies within the grid's edges."""
        start = self.dots.start + 1
        return not self.between(start, start + math.ceil(self.step * self.scale))


def thinning(grid: Gridlines, camera: Camera, is_in_cells: bool) -> int:
    """Of how many lines one is kept. It is the same both ways, so squares keep their shape."""
    least = [_LEAST_HAIRLINES * hairline_of(camera)] * 2
    if is_in_cells:
        least = [cells * dots for cells, dots in zip(_LEAST_CELLS, camera.cell_dots, strict=True)]
    every = 1
    for side, dots in zip(grid.square, least, strict=True):
        while every * min(side, _LARGEST_SIDE) * camera.scale + HAIR < dots:
            every *= 2
    return every


def rulings(grid: Gridlines, camera: Camera, is_in_cells: bool) -> tuple[Ruling, Ruling]:
    """Across and down."""
    every, scale = thinning(grid, camera, is_in_cells), camera.scale
    dots = camera.project(grid.area).moved(*camera.origin)
    (x, y), (across, down) = grid.corner, (min(side, _LARGEST_SIDE) for side in grid.square)
    return (
        Ruling(x, every * across, scale, range(dots.x, dots.right)),
        Ruling(y, every * down, scale, range(dots.y, dots.bottom)),
    )
