"""Shapes as glyphs. However many are in view, only so many are outlined, and the rest are spots."""

import math
from heapq import nlargest

from tui_editor.core.base.geometry import Point, Rect

from .braille import line_glyphs
from .camera import Camera
from .cells import inked
from .marking import LineOverlay, outline_glyphs
from .picture import Outline, Shape, Shapes

_MOST_OUTLINED = 200
_SPOT, _POINT = "•", "◆"


class ShapeOverlay(LineOverlay):
    def __init__(self, marks: Shapes, camera: Camera) -> None:
        shapes = [shape for shape in shapes_in_view(marks, camera) if shape.edge != "none"]
        least = 2 / camera.scale  # pixels
        outlined = [shape for shape in shapes if _is_large(shape, least)]
        if len(outlined) > _MOST_OUTLINED:
            outlined = nlargest(_MOST_OUTLINED, outlined, key=_girth)
        glyphs: dict[Point, tuple[str, int]] = {}
        for shape in outlined:
            for cell, glyph in _edge_glyphs(shape, camera).items():
                glyphs[cell] = glyph, shape.ink
        drawn = set(map(id, outlined))
        glyphs |= _spots([shape for shape in shapes if id(shape) not in drawn], camera)
        super().__init__(marks, glyphs, inked)


def shapes_in_view(marks: Shapes, camera: Camera) -> list[Shape]:
    seen = camera.seen
    left, top, right, bottom = seen.x, seen.y, seen.right, seen.bottom
    return [
        shape
        for shape in marks.shapes
        for x, y, width, height in (shape.area,)
        if left - width < x < right and top - height < y < bottom
    ]


def _is_large(shape: Shape, least: float) -> bool:
    _, _, width, height = shape.area
    return (width >= least or height >= 2 * least) and shape.edge != "point"


def _girth(shape: Shape) -> int:
    return shape.area.width + shape.area.height


def _edge_glyphs(shape: Shape, camera: Camera) -> dict[Point, str]:
    if isinstance(shape.edge, tuple):
        return line_glyphs(shape.edge, camera)
    cells = camera.cells(shape.area)
    outline = Outline((), "dashed" if shape.edge == "dashed" else "thin", shape.ink)
    glyphs = outline_glyphs(outline, cells, camera.canvas)
    if cells.height == 1 and cells.width > 1:  # or it would be taken for a line
        canvas = Rect(0, 0, *camera.canvas)
        ends = {(cells.x, cells.y): "├", (cells.right - 1, cells.y): "┤"}
        glyphs |= {cell: glyph for cell, glyph in ends.items() if canvas.holds(cell)}
    return glyphs


def _spots(shapes: list[Shape], camera: Camera) -> dict[Point, tuple[str, int]]:
    """Each in the cell of its shape's middle."""
    (left, top), (columns, rows), scale = camera.origin, camera.canvas, camera.scale
    spots, floor = {}, math.floor
    for (x, y, width, height), ink, _, edge, _ in shapes:
        column = floor((x + width / 2) * scale) - left
        row = (floor((y + height / 2) * scale) - top) >> 1
        if 0 <= column < columns and 0 <= row < rows:
            spots[column, row] = _POINT if edge == "point" else _SPOT, ink
    return spots
