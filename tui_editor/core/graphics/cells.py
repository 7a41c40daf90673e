"""A grid of character cells: what the core draws, and the canvas, `show` and exports present.

A cell is (glyph, ink, paper), with colours as 0xRRGGBB and attributes in the ink's high bits.
Two pixels share a cell as the glyph PIXELS, ink above and paper below. A wide glyph is followed
by a cell whose glyph is empty.
"""

import unicodedata
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import TYPE_CHECKING

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import printable

if TYPE_CHECKING:
    from PIL import Image

Cell = tuple[str, int, int]
Span = tuple[str, int]  # text and its ink

RGB = 0xFFFFFF
BOLD, UNDERLINE, REVERSE = 1 << 24, 1 << 25, 1 << 26
PIXELS = "▀"


class Grid:
    """Rows are replaced, never changed in place, so grids share them freely."""

    __slots__ = ("rows", "width")

    def __init__(self, rows: Iterable[list[Cell]], width: int) -> None:
        self.rows = list(rows)
        self.width = width

    @classmethod
    def blank(cls, size: Point, paper: int) -> "Grid":
        return cls(repeat([(" ", paper, paper)] * size[0], size[1]), max(0, size[0]))

    @classmethod
    def of_image(cls, image: "Image.Image", paper: int = 0) -> "Grid":
        """An RGB picture in half blocks; an odd last row gets `paper` below it."""
        width = image.width
        data = image.tobytes("raw", "BGRX") + paper.to_bytes(4, "little") * width
        band = 8 * width
        starts = range(0, 4 * width * image.height, band or 1)
        return cls((_pixel_row(data[start : start + band]) for start in starts), width)

    @property
    def height(self) -> int:
        return len(self.rows)

    def copy(self) -> "Grid":
        return Grid(self.rows, self.width)

    def put(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """Lay cells along a row, cut off at the grid's edges."""
        start, end = max(x, 0), min(x + len(cells), self.width)
        if start >= end or not 0 <= y < len(self.rows):
            return
        row = self.rows[y] = self.rows[y].copy()
        cut_left, cut_right = not row[start][0], end < self.width and not row[end][0]
        row[start:end] = cells[start - x : end - x]
        # Half of a wide glyph is a blank.
        for at, is_half in (
            (start - 1, cut_left),
            (end, cut_right),
            (start, not row[start][0]),
            (end - 1, end - x < len(cells) and not cells[end - x][0]),
        ):
            if is_half:
                row[at] = (" ", *row[at][1:])

    def blit(self, source: "Grid", x: int, y: int) -> None:
        for line in range(max(0, -y), min(source.height, self.height - y)):
            self.put(x, y + line, source.rows[line])

    def centre(self, source: "Grid") -> None:
        self.blit(source, (self.width - source.width) // 2, (self.height - source.height) // 2)

    def write(self, x: int, y: int, spans: Iterable[Span], paper: int) -> None:
        """Write text from a column on, with an ellipsis if it meets the right edge."""
        self.put(x, y, fitted(span_cells(spans, paper), self.width - x))

    def mark(self, point: Point, glyph: str, ink: int) -> None:
        """Draw a one-cell glyph over whatever colour is there."""
        x, y = point
        if 0 <= x < self.width and 0 <= y < len(self.rows):
            self.put(x, y, [marked(self.rows[y][x], glyph, ink)])

    def lines(self) -> list[str]:
        return ["".join(glyph for glyph, _, _ in row).rstrip() for row in self.rows]


@lru_cache(maxsize=4096)
def marked(cell: Cell, glyph: str, ink: int) -> Cell:
    under, top, paper = cell
    return glyph, ink, top if under == PIXELS and brightness(top) < brightness(paper) else paper


@lru_cache(maxsize=2048)
def text_cells(text: str, ink: int, paper: int) -> tuple[Cell, ...]:
    """Any text as cells. Control characters are spelled out, so it stays text."""
    if text.isascii() and text.isprintable():
        return tuple(zip(text[:1000], repeat(ink), repeat(paper)))
    cells: list[Cell] = []
    for character in unicodedata.normalize("NFC", printable(text[:1000])):
        if unicodedata.category(character) in ("Mn", "Me") or "\u1160" <= character <= "\u11ff":
            # A variation selector changes the width in some terminals only, so it is left out.
            if cells and not "\ufe00" <= character <= "\ufe0f":
                at = -1 if cells[-1][0] else -2
                cells[at] = ((cells[at][0] + character)[:4], ink, paper)
        elif unicodedata.east_asian_width(character) in "WF":
            cells += [(character, ink, paper), ("", ink, paper)]
        else:
            cells.append((character, ink, paper))
    return tuple(cells)


def span_cells(spans: Iterable[Span], paper: int) -> list[Cell]:
    cells: list[Cell] = []
    for text, ink in spans:
        cells += text_cells(text, ink, paper)
    return cells


def text_width(text: str) -> int:
    return len(text_cells(text, 0, 0))


def fitted(cells: list[Cell], width: int) -> list[Cell]:
    """Cells cut down to a width, ending in an ellipsis if any were lost."""
    if len(cells) <= width:
        return cells
    if width < 1:
        return []
    kept, (glyph, ink, paper) = cells[: width - 1], cells[width - 1]
    if not glyph:
        kept[-1] = (" ", ink, paper)
    return [*kept, ("…", ink, paper)]


def padded(text: str, width: int) -> str:
    """Text cut or filled to take exactly `width` cells."""
    if text.isascii() and text.isprintable() and len(text) <= width:
        return text.ljust(width)
    cells = fitted(list(text_cells(text, 0, 0)), width)
    return "".join(glyph for glyph, _, _ in cells) + " " * (width - len(cells))


def outline(area: Rect, glyphs: str, within: Point) -> dict[Point, str]:
    """The cells of a rectangle's edge that fall in a grid of that size.

    `glyphs` are the four corners in reading order, then the level line and the upright one.
    """
    left, top, right, bottom = area.x, area.y, area.right - 1, area.bottom - 1
    level, upright = glyphs[4], glyphs[5]
    columns = range(max(left, 0), min(area.right, within[0]))
    lines = range(max(top, 0), min(area.bottom, within[1]))
    edge = {(x, y): upright for x in (left, right) if x in columns for y in lines}
    if area.width > 1 or area.height == 1:
        edge |= {(x, y): level for y in (top, bottom) if y in lines for x in columns}
    if area.width > 1 and area.height > 1:
        corners = ((left, top), (right, top), (left, bottom), (right, bottom))
        edge |= {at: glyph for at, glyph in zip(corners, glyphs, strict=False) if at in edge}
    return edge


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def brightness(colour: int) -> int:
    """From 0 to 255, as the eye weighs the channels."""
    return ((colour >> 16 & 255) * 77 + (colour >> 8 & 255) * 150 + (colour & 255) * 29) >> 8


class _PixelCells(dict[int, Cell]):
    """One cell object for each pair of pixels: few objects are much quicker to compare and hash."""

    def __missing__(self, pair: int) -> Cell:
        if len(self) > 1 << 16:
            self.clear()
        cell = self[pair] = (PIXELS, pair & RGB, pair >> 32)
        return cell


_pixel_cell = _PixelCells().__getitem__


@lru_cache(maxsize=1024)
def _pixel_row(band: bytes) -> list[Cell]:
    """Remembered, because most rows of a picture are the same from one frame to the next."""
    lines = array("I", band)
    pairs, half = lines[:], len(lines) // 2
    pairs[::2], pairs[1::2] = lines[:half], lines[half:]
    return list(map(_pixel_cell, memoryview(pairs).cast("B").cast("Q").tolist()))
