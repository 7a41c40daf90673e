"""Outlines and shapes as strokes: where their lines run among the terminal's pixels, and how wide.

Widths are counted in hairlines. A hairline is one dot, and more on a display of finer dots.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point, Rect, Side
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.marks.edges import Spot, dots_along
from tui_editor.core.graphics.picture import LineStyle, Outline, Shape

_ORDINARY_CELL = 18  # dots down
_BOLD_FROM = 6  # hairlines a pixel; from this zoom on, lines are a hairline wider
_POINT_RADIUS, _SPOT_RADIUS = 3, 1  # hairlines
_FAR = 4096  # dots beyond the view; Pillow walks the whole of a line, whether it shows or not
_HAIR = 1e-6  # of a dot

Path = tuple[Point, ...]


class Stroke(NamedTuple):
    """It says nothing of where it is, so it looks the same wherever it is moved."""

    size: Point  # in dots; its ink reaches these edges, and its casing lies beyond them
    style: LineStyle | Literal["diamond", "paths"]
    ink: int
    width: int  # of its line, in dots
    side: Side | None = None
    paths: tuple[Path, ...] = ()


class PlacedStroke(NamedTuple):
    stroke: Stroke
    area: Rect  # in the camera's dots


def hairline_of(camera: Camera) -> int:
    return max(1, round(camera.cell_dots[1] / _ORDINARY_CELL))


class Stroker:
    """For one camera. What is out of view has no stroke."""

    def __init__(self, camera: Camera) -> None:
        self.hairline = hairline = hairline_of(camera)
        self.view = Rect(0, 0, *camera.dots)
        self._camera = camera
        self._near = self.view.grown(8 * hairline)
        self._thin = hairline * (2 if camera.scale >= _BOLD_FROM * hairline else 1)

    def of_outline(self, outline: Outline, area: Rect) -> PlacedStroke | None:
        dots, style, width = self._camera.project(area), outline.style, self._thin
        if style in ("heavy", "corners"):
            width += self.hairline
        elif style == "double":
            width = 2 * width + self.hairline
        # A heavy line stresses a thin one, which has to stay in view to show what is stressed.
        if outline.outside or style == "heavy":
            dots = dots.grown(self.hairline + width)
        if not dots.overlaps(self._near):
            return None
        return PlacedStroke(Stroke(dots[2:], style, outline.ink, width, outline.side), dots)

    def of_shape(self, shape: Shape, least_traced: float) -> PlacedStroke | None:
        """A slanting edge is only a spot unless its shape is so many pixels one way."""
        area, ink, _, edge, _ = shape
        if edge == "none" or not (dots := self._camera.project(area)).overlaps(self._near):
            return None
        if edge == "point":
            pixel = self._camera.project(Rect(area.x, area.y, 1, 1))
            return self._diamond(pixel, _POINT_RADIUS * self.hairline + self._thin, ink)
        if isinstance(edge, str):
            style: LineStyle = "dashed" if edge == "dashed" else "thin"
            return PlacedStroke(Stroke(dots[2:], style, ink, self._thin), dots)
        if max(area.width, area.height) < least_traced:
            return self._diamond(dots, _SPOT_RADIUS * self.hairline, ink)
        return self._traced(dots_along(edge, self._camera), ink)

    def _diamond(self, around: Rect, radius: int, ink: int) -> PlacedStroke:
        middle = Rect(around.x + around.width // 2, around.y + around.height // 2, 1, 1)
        area = middle.grown(radius)
        return PlacedStroke(Stroke(area[2:], "diamond", ink, self._thin), area)

    def _traced(self, spots: Sequence[Spot], ink: int) -> PlacedStroke | None:
        if not (paths := list(_paths_within(spots, self.view.grown(_FAR)))):
            return None
        area = Rect.around(dot for path in paths for dot in path).grown(self._thin // 2)
        inner = tuple(tuple((x - area.x, y - area.y) for x, y in path) for path in paths)
        return PlacedStroke(Stroke(area[2:], "paths", ink, self._thin, paths=inner), area)


def _paths_within(spots: Sequence[Spot], area: Rect) -> Iterator[list[Point]]:
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    if spots and all(left <= x <= right and top <= y <= bottom for x, y in spots):
        yield _in_whole_dots(spots)
        return
    for start, end in pairwise(spots):
        if part := _part_within(start, end, area):
            yield _in_whole_dots(part)


def _in_whole_dots(spots: Sequence[Spot]) -> list[Point]:
    return [(math.floor(x + _HAIR), math.floor(y + _HAIR)) for x, y in spots]


def _part_within(start: Spot, end: Spot, area: Rect) -> list[Spot]:
    """The ends of as much of a straight line as is in an area, if any is."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    first, last = 0.0, 1.0
    for at, run, low, high in ((x, across, area.x, area.right), (y, down, area.y, area.bottom)):
        if run:
            enters, leaves = sorted(((low - at) / run, (high - at) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= at <= high:
            return []
    ends = [(x + across * share, y + down * share) for share in (first, last)]
    # Of an immense line, floats can't say where it crosses.
    is_sound = all(area.grown(1).holds((at_x, at_y)) for at_x, at_y in _in_whole_dots(ends))
    return ends if first <= last and is_sound else []
