"""From a picture's pixels to the dots that show them, and to the cells that those lie in.

A cell is one dot across and two down, unless the terminal shows real pixels. Then a dot is one of
those. Everything is scaled by its edges, so what touches goes on touching.
"""

import math
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect

HAIR = 1e-9  # of a dot; at a scale such as 8/70, a product that is whole can fall short by less
TWO_DOTS = (1, 2)


class Camera(NamedTuple):
    """A window on a plane of pixels."""

    origin: Point  # the dot at the top left
    dots: Point  # across and down
    scale: float = 1  # dots a pixel
    cell_dots: Point = TWO_DOTS

    @classmethod
    def on_canvas(
        cls, canvas: Point, origin: Point = (0, 0), scale: float = 1, cell_dots: Point = TWO_DOTS
    ) -> Camera:
        """One that fills so many cells."""
        (columns, rows), (across, down) = canvas, cell_dots
        return cls(origin, (columns * across, rows * down), scale, cell_dots)

    @property
    def canvas(self) -> Point:
        """The size in cells."""
        (width, height), (across, down) = self.dots, self.cell_dots
        return -(-width // across), -(-height // down)

    @property
    def seen(self) -> Rect:
        """The pixels that show."""
        (x, y), (width, height), scale, _ = self
        left, top = (math.floor(dot / scale + HAIR) for dot in (x, y))
        right, bottom = (math.ceil(dot / scale - HAIR) for dot in (x + width, y + height))
        return Rect(left, top, right - left, bottom - top)

    def from_corner(self, pixel: Point) -> Camera:
        """The same view, on a plane whose 0,0 is at this pixel. It is moved by whole dots."""
        corner = self.project(Rect(*pixel, 1, 1))
        return self._replace(origin=(-corner.x, -corner.y))

    def project(self, area: Rect) -> Rect:
        """The dots that show an area of pixels."""
        left, width = dot_span(area.x, area.width, self.scale)
        top, height = dot_span(area.y, area.height, self.scale)
        return Rect(left - self.origin[0], top - self.origin[1], width, height)

    def cells(self, area: Rect) -> Rect:
        """The cells that show an area of pixels."""
        return self.project(area).squares_under(self.cell_dots)

    def cell(self, pixel: Point) -> Point:
        cells = self.cells(Rect(*pixel, 1, 1))
        return cells.x, cells.y

    def pixel(self, cell: Point, dot: Point | None = None) -> Point:
        """The one that a cell stands for: its first, or among real pixels that at one of its dots.

        The middle dot is taken unless another is given.
        """
        (column, row), (across, down), (left, top) = cell, self.cell_dots, self.origin
        x, y = left + column * across, top + row * down
        if self.cell_dots != TWO_DOTS:
            dx, dy = dot or (across // 2, down // 2)
            x, y = x + dx, y + dy
        return _pixel_at(x, self.scale), _pixel_at(y, self.scale)

    def with_columns_of(self, dots: int) -> Camera:
        """The same view at so many dots a column, for an image that is then fitted to the cells."""
        gain = dots / self.cell_dots[0]
        left, top = (round(dot * gain) for dot in self.origin)
        width, height = (max(1, round(side * gain)) for side in self.dots)
        return Camera((left, top), (width, height), self.scale * gain)


def dot_span(start: int, length: int, scale: float) -> tuple[int, int]:
    """The first dot and the number of dots for a run of pixels. Nothing vanishes."""
    first = math.floor(start * scale + HAIR)
    return first, max(1, math.floor((start + length) * scale + HAIR) - first)


def _pixel_at(dot: int, scale: float) -> int:
    """The first that shows in it, as `dot_span` has it."""
    if scale > 1:
        return math.ceil((dot + 1 - HAIR) / scale) - 1
    return math.ceil((dot - HAIR) / scale)


def scaled_size(size: Point, scale: float) -> Point:
    """In dots, of something at the plane's top left."""
    return dot_span(0, size[0], scale)[1], dot_span(0, size[1], scale)[1]


def fill_scale(size: Point, dots: Point) -> float:
    """The largest at which so many pixels fit in so many dots."""
    return min(max(1, dots[0]) / size[0], max(1, dots[1]) / size[1])


def fit_scale(size: Point, dots: Point) -> float:
    """The same, but pixels are only enlarged a whole number of times, so that they stay square."""
    return whole_below(fill_scale(size, dots))


def whole_below(scale: float) -> float:
    """A reduction has no whole zoom below it, and stays as it is."""
    return math.floor(scale + HAIR) if scale > 1 else scale


def is_whole(scale: float) -> bool:
    return scale == int(scale)
