"""Lines at any slant, in Braille's points: two across and four down a cell."""

from itertools import pairwise

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Line

from .edges import dots_along, points_between
from .junctions import BRAILLE

_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row, then column


def line_glyphs(line: Line, camera: Camera) -> dict[Point, str]:
    """Those that fall on the canvas, by cell."""
    (columns, rows), (across, down) = camera.canvas, camera.cell_dots
    width, height = 2 * columns, 4 * rows
    spots = [(2 * x / across, 4 * y / down) for x, y in dots_along(line, camera)]
    bits: dict[Point, int] = {}
    for start, end in pairwise(spots):
        for x, y in points_between(start, end, (width, height)):
            if 0 <= x < width and 0 <= y < height:
                cell = (x >> 1, y >> 2)
                bits[cell] = bits.get(cell, 0) | _BITS[y & 3][x & 1]
    return {cell: chr(BRAILLE + found) for cell, found in bits.items()}
