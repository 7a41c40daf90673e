"""Shapes as glyphs. However many are in view, only so many are outlined, and the rest are spots."""

import math
from functools import lru_cache

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.camera import HAIR, Camera
from tui_editor.core.graphics.cells import inked
from tui_editor.core.graphics.picture import Outline, Shape, Shapes

from .braille import line_glyphs
from .marking import LineOverlay, outline_glyphs

_MOST_OUTLINED = 200
_SPOT, _POINT = "•", "◆"


class ShapeOverlay(LineOverlay):
    def __init__(self, marks: Shapes, camera: Camera) -> None:
        large, spots = _sorted_out(shapes_in_view(marks, camera), camera)
        if len(large) > _MOST_OUTLINED:
            by_size = sorted(large, key=_girth, reverse=True)
            large = by_size[:_MOST_OUTLINED]
            spots |= _sorted_out(by_size[_MOST_OUTLINED:], camera, least=math.inf)[1]
        glyphs = {
            cell: (glyph, shape.ink)
            for shape in large
            for cell, glyph in _edge_glyphs(shape, camera).items()
        }
        super().__init__(marks, glyphs | spots, inked)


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
) -> tuple[list[Shape], dict[Point, tuple[str, int]]]:
    """Those that are at least so many cells one way, and a spot in the middle of each other one."""
    (left, top), (columns, rows), scale = camera.origin, camera.canvas, camera.scale
    least_width, least_height, floor = least / scale, 2 * least / scale, math.floor
    large, spots = [], {}
    for shape in shapes:
        (x, y, width, height), ink, _, edge, _ = shape
        if edge == "none":
            continue
        if (width >= least_width or height >= least_height) and edge != "point":
            large.append(shape)
            continue
        column = floor((x + width // 2) * scale + HAIR) - left
        row = (floor((y + height // 2) * scale + HAIR) - top) >> 1
        if 0 <= column < columns and 0 <= row < rows:
            spots[column, row] = _POINT if edge == "point" else _SPOT, ink
    return large, spots


def _girth(shape: Shape) -> int:
    return shape.area.width + shape.area.height


@lru_cache(maxsize=2 * _MOST_OUTLINED)
def _edge_glyphs(shape: Shape, camera: Camera) -> dict[Point, str]:
    if shape.line:
        return line_glyphs(shape.line, camera)
    cells = camera.cells(shape.area)
    outline = Outline((), "dashed" if shape.edge == "dashed" else "thin", shape.ink)
    glyphs = outline_glyphs(outline, cells, camera.canvas)
    if cells.height == 1 and cells.width > 1:  # or it would be taken for a line
        canvas = Rect(0, 0, *camera.canvas)
        ends = {(cells.x, cells.y): "├", (cells.right - 1, cells.y): "┤"}
        glyphs |= {cell: glyph for cell, glyph in ends.items() if canvas.holds(cell)}
    return glyphs
