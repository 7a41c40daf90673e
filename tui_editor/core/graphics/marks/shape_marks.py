"""Shapes as glyphs. However many are in view, only so many are outlined, and the rest are spots."""

import math
from functools import lru_cache

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.camera import HAIR, Camera
from tui_editor.core.graphics.picture import Outline, Shape, Shapes

from .braille import line_glyphs
from .marking import InkedGlyphs
from .outline_marks import add_joined, coinciding, edge_glyphs

_MOST_OUTLINED = 200
_SPOT, _POINT = "•", "◆"


def shape_glyphs(marks: Shapes, camera: Camera) -> InkedGlyphs:
    large, spots = _sorted_out(shapes_in_view(marks, camera), camera)
    if len(large) > _MOST_OUTLINED:
        by_size = sorted(large, key=_girth, reverse=True)
        large = by_size[:_MOST_OUTLINED]
        spots |= _sorted_out(by_size[_MOST_OUTLINED:], camera, least=math.inf)[1]
    glyphs: InkedGlyphs = {}
    for shape in large:
        add_joined(glyphs, _edge_glyphs(shape, camera), shape.ink)
    boxes = [(camera.cells(shape.area), shape.ink) for shape in large if not shape.line]
    return glyphs | coinciding(boxes, camera.canvas) | spots


@lru_cache(maxsize=4)  # their labels ask too
def shapes_in_view(marks: Shapes, camera: Camera) -> list[Shape]:
    seen = camera.seen
    left, top, right, bottom = seen.x, seen.y, seen.right, seen.bottom
    return [
        shape
        for shape in marks.shapes
        for x, y, width, height in (shape.area,)
        if left - width < x < right and top - height < y < bottom
    ]


def _sorted_out(
    shapes: list[Shape], camera: Camera, least: float = 2
) -> tuple[list[Shape], InkedGlyphs]:
    """Those that are at least so many cells one way, and a spot in the middle of each other one."""
    (left, top), (columns, rows), scale = camera.origin, camera.canvas, camera.scale
    (across, down), floor = camera.cell_dots, math.floor
    least_width, least_height = across * least / scale, down * least / scale
    large, spots = [], {}
    for shape in shapes:
        (x, y, width, height), ink, _, edge, _ = shape
        if edge == "none":
            continue
        if (width >= least_width or height >= least_height) and edge != "point":
            large.append(shape)
            continue
        column = (floor((x + width // 2) * scale + HAIR) - left) // across
        row = (floor((y + height // 2) * scale + HAIR) - top) // down
        if 0 <= column < columns and 0 <= row < rows:
            spots[column, row] = _POINT if edge == "point" else _SPOT, ink
    return large, spots


def _girth(shape: Shape) -> int:
    return shape.area.width + shape.area.height


@lru_cache(maxsize=2 * _MOST_OUTLINED)
def _edge_glyphs(shape: Shape, camera: Camera) -> dict[Point, str]:
    if shape.line:
        return line_glyphs(shape.line, camera)
    outline = Outline((), "dashed" if shape.edge == "dashed" else "thin", shape.ink)
    return edge_glyphs(outline, camera.cells(shape.area), camera.canvas)
