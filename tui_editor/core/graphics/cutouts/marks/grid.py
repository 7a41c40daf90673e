"""A grid in real pixels: dotted lines, on a plate of several squares that is used over and over."""

from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cutout import Cutout, Plate
from tui_editor.core.graphics.marks.edges import hairline_of
from tui_editor.core.graphics.marks.gridlines import Ruling, rulings
from tui_editor.core.graphics.picture import Gridlines

from .stroking import CASING, CLEAR

_PLATE_SIDE = 200  # hairlines, at most
_DOTTING = ((168, 168, 168, 255), CASING, CLEAR, CLEAR)  # along a line; one shows on any art

_Lines = tuple[int, ...]  # counted from a plate's edge


def grid_cutouts(grid: Gridlines, camera: Camera) -> list[Cutout]:
    hairline, (left, top) = hairline_of(camera), camera.origin
    columns, rows = (
        _spans(ruling, range(first, first + length), _PLATE_SIDE * hairline)
        for ruling, first, length in zip(
            rulings(grid, camera, is_in_cells=False), camera.origin, camera.dots, strict=True
        )
    )
    return [
        Cutout(_plate((width, height), uprights, levels, hairline), x - left, y - top)
        for y, height, levels in rows
        for x, width, uprights in columns
        if uprights or levels
    ]


def _spans(ruling: Ruling, seen: range, longest: int) -> list[tuple[int, int, _Lines]]:
    """The first dot, the length and the lines of each plate along one axis.

    The cuts are fixed on the plane, and where they can be, on lines. So plates repeat.
    """
    together = int(longest / (ruling.step * ruling.scale))
    cuts = ruling._replace(step=together * ruling.step) if together else Ruling(0, longest, 1, seen)
    spans = []
    for cut in range(cuts.line_before(seen.start), cuts.line_before(seen.stop) + 1):
        start = max(cuts.dot(cut), ruling.dots.start)
        stop = min(cuts.dot(cut + 1), ruling.dots.stop)
        if max(start, seen.start) < min(stop, seen.stop):
            lines = tuple(dot - start for dot in ruling.between(start, stop))
            spans.append((start, stop - start, lines))
    return spans


@lru_cache(maxsize=128)
def _plate(size: Point, uprights: _Lines, levels: _Lines, hairline: int) -> Plate:
    image, (width, height) = Image.new("RGBA", size), size
    upright = _dotted(height, levels, hairline).transpose(Image.Transpose.TRANSPOSE)
    level = _dotted(width, uprights, hairline)
    for x in uprights:
        image.paste(upright, (x, 0))
    for y in levels:
        image.paste(level, (0, y))
    return Plate(image)


def _dotted(length: int, crossings: _Lines, hairline: int) -> Image.Image:
    """A level line. Its dots begin anew at each crossing, so that all squares look alike."""
    pattern = b"".join(bytes(paint) * hairline for paint in _DOTTING) * length
    line = bytearray(pattern[: 4 * length])
    for at in crossings:
        line[4 * at :] = pattern[: 4 * (length - at)]
    return Image.frombytes("RGBA", (length, hairline), bytes(line) * hairline)
