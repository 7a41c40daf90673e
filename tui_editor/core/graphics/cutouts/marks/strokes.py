"""Outlines and shapes as strokes: where their lines run among real pixels, and how wide."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point, Rect, Side
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.marks.edges import LINE_HAIR, Spot, dots_along, hairline_of
from tui_editor.core.graphics.picture import LineStyle, Outline, Shape

_BOLD_FROM = 2  # hairlines a pixel; from this zoom on, a wider line still lies within one pixel
_POINT_RADIUS, _SPOT_RADIUS = 3, 1  # hairlines


class Stroke(NamedTuple):
    """It says nothing of where it is, so it looks the same wherever it is moved."""

    size: Point  # in dots; its ink reaches these edges, and its casing lies beyond them
    style: LineStyle | Literal["diamond", "path"]
    ink: int
    width: int  # of its line, in dots
    side: Side | None = None
    path: tuple[Point, ...] = ()  # from its top left


class PlacedStroke(NamedTuple):
    stroke: Stroke
    area: Rect  # in the camera's dots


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
            clearance = self._thin if style in ("rounded", "shelf") else 0  # for curves or a top
            dots = dots.grown(clearance + self.hairline + width)
        if not dots.overlaps(self._near):
            return None
        return PlacedStroke(Stroke(dots.size, style, outline.ink, width, outline.side), dots)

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
            return PlacedStroke(Stroke(dots.size, style, ink, self._thin), dots)
        if max(area.width, area.height) < least_traced:
            return self._diamond(dots, _SPOT_RADIUS * self.hairline, ink)
        return self._traced(dots_along(edge, self._camera), ink)

    def _diamond(self, around: Rect, radius: int, ink: int) -> PlacedStroke:
        middle = Rect(around.x + around.width // 2, around.y + around.height // 2, 1, 1)
        area = middle.grown(radius)
        return PlacedStroke(Stroke(area.size, "diamond", ink, self._thin), area)

    def _traced(self, spots: Sequence[Spot], ink: int) -> PlacedStroke | None:
        if not spots:
            return None
        dots = [(math.floor(x + LINE_HAIR), math.floor(y + LINE_HAIR)) for x, y in spots]
        area = Rect.around(dots).grown(self._thin // 2)
        path = tuple((x - area.x, y - area.y) for x, y in dots)
        return PlacedStroke(Stroke(area.size, "path", ink, self._thin, path=path), area)
