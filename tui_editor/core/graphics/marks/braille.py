"""Lines at any slant, in Braille's points: two across and four down a cell."""

import math
from itertools import pairwise

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Line

_BLANK = 0x2800
_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row, then column

_Spot = tuple[float, float]


def line_glyphs(line: Line, camera: Camera) -> dict[Point, str]:
    """Those that fall on the canvas, by cell."""
    (left, top), (columns, rows), scale = camera.origin, camera.canvas, camera.scale
    width, height = 2 * columns, 4 * rows
    spots = [(2 * (x * scale - left), 2 * (y * scale - top)) for x, y in line.points]
    bits: dict[Point, int] = {}
    for start, end in pairwise(spots):
        for x, y in _points_between(start, end, (width, height)):
            if 0 <= x < width and 0 <= y < height:
                cell = (x >> 1, y >> 2)
                bits[cell] = bits.get(cell, 0) | _BITS[y & 3][x & 1]
    return {cell: chr(_BLANK + found) for cell, found in bits.items()}


def _points_between(start: _Spot, end: _Spot, size: Point) -> list[Point]:
    """One for each step along the line's longer side, as far as that is within `size`."""
    (x, y), (end_x, end_y) = start, end
    if abs(end_y - y) > abs(end_x - x):
        return [(x, y) for y, x in _points_between((y, x), (end_y, end_x), size[::-1])]
    slope = (end_y - y) / (end_x - x) if end_x != x else 0
    low, high = sorted((x, end_x))
    columns = range(max(0, math.floor(low)), min(size[0], math.floor(high) + 1))
    return [(at, math.floor(y + slope * (min(max(at, low), high) - x) + 1e-6)) for at in columns]
