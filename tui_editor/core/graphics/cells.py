"""A grid of character cells: what pictures are fitted to, and what a terminal is sent.

A cell is (glyph, ink, paper), with colours as 0xRRGGBB and attributes in the ink's high bits.
Two pixels share a cell as the glyph PIXELS, ink above and paper below, and more of them as another
of the BLOCKS. A wide glyph is followed by a cell whose glyph is empty.

Where a terminal shows real pixels, a picture's cells are holes, and a viewport says what shows
through them. So whatever is drawn on the grid afterwards covers the picture.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import printable

from .block_glyphs import BLOCKS

if TYPE_CHECKING:
    from .cutout import Group

Cell = tuple[str, int, int]
Span = tuple[str, int]  # text and its ink

RGB = 0xFFFFFF
BOLD, UNDERLINE, REVERSE = 1 << 24, 1 << 25, 1 << 26
PIXELS = "▀"
HOLE: Cell = (" ", 1 << 27, 0)
_LONGEST_TEXT = 1000
_LOOP_CELLS = 500_000  # a loop of ticks is kept whole if it takes no more cells than this


class Row(list[Cell]):
    """A line of a grid, which is never changed once it is made, so grids share rows freely.

    It hashes as the very object that it is. So work on a row can be remembered, and found again
    without reading its cells.
    """

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


class PixelPicture(Protocol):
    """A picture whose dots are the terminal's pixels. It is worked out only when asked for."""

    def prepare(self, deadline: float) -> bool:
        """Work on it until a moment of `time.monotonic`. Returns whether `groups` will be quick."""

    def groups(self) -> Sequence[Group]:
        """From the back to the front. The first is opaque, and fills the viewport."""

    def sketch(self) -> Grid:
        """The same picture in cells, to show until its pixels have arrived."""


class Viewport(NamedTuple):
    area: Rect  # in cells
    picture: PixelPicture


class Grid:
    """Drawing on it replaces rows, so a copy costs little and leaves the original alone."""

    __slots__ = ("rows", "viewports", "width")

    def __init__(
        self, rows: Iterable[Sequence[Cell]], width: int, viewports: tuple[Viewport, ...] = ()
    ) -> None:
        self.rows = [row if type(row) is Row else Row(row) for row in rows]
        self.width = width
        self.viewports = viewports  # the later in front

    @classmethod
    def blank(cls, size: Point, paper: int) -> Grid:
        width, height = size
        return cls(repeat(Row([(" ", paper, paper)] * width), height), max(0, width))

    @property
    def height(self) -> int:
        return len(self.rows)

    def copy(self) -> Grid:
        grid = Grid((), self.width, self.viewports)
        grid.rows = self.rows.copy()
        return grid

    def put(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """Lay cells along a row, cut off at the grid's edges."""
        start, end = max(x, 0), min(x + len(cells), self.width)
        if start >= end or not 0 <= y < len(self.rows):
            return
        old = self.rows[y]
        row = self.rows[y] = Row(old)
        row[start:end] = cells[start - x : end - x]
        # What is left of a wide glyph that was cut in two is a blank.
        if not old[start][0]:
            _blank(row, start - 1)
        if end < self.width and not old[end][0]:
            _blank(row, end)
        if not row[start][0]:
            _blank(row, start)
        if end - x < len(cells) and not cells[end - x][0]:
            _blank(row, end - 1)

    def blit(self, source: Grid, x: int, y: int) -> None:
        if source.viewports:
            self.viewports += source.viewports_at(x, y)
        first, last = max(0, -y), min(source.height, self.height - y)
        if x == 0 and source.width == self.width and first < last:
            self.rows[y + first : y + last] = source.rows[first:last]  # the very same rows
            return
        for line in range(first, last):
            self.put(x, y + line, source.rows[line])

    def viewports_at(self, x: int, y: int) -> tuple[Viewport, ...]:
        """As they lie when this grid's top left is at a cell of another."""
        return tuple(Viewport(area.moved(x, y), picture) for area, picture in self.viewports)

    def centre(self, source: Grid) -> None:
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


def _blank(row: Row, x: int) -> None:
    _, ink, paper = row[x]
    row[x] = (" ", ink, paper)


def ground_colours(cell: Cell) -> tuple[int, int]:
    """What a mark on a cell replaces: a picture's two colours, or twice the paper of any text."""
    glyph, ink, paper = cell
    return (ink & RGB if glyph in BLOCKS else paper), paper


def mean_colour(cell: Cell) -> int:
    """A picture's cell as one colour, or the paper of any text."""
    glyph, ink, paper = cell
    if glyph not in BLOCKS or ink == paper:
        return paper
    share = BLOCKS[glyph].ink_share
    pairs = zip(channels(ink), channels(paper), strict=True)
    return int.from_bytes([round(under + (over - under) * share) for over, under in pairs])


@lru_cache(maxsize=4096)
def marked(cell: Cell, glyph: str, ink: int) -> Cell:
    """A glyph on a cell's paper, or on the darker of a picture's two colours."""
    return glyph, ink, min(reversed(ground_colours(cell)), key=brightness)


@lru_cache(maxsize=2048)
def text_cells(text: str, ink: int, paper: int) -> tuple[Cell, ...]:
    """Any text as cells. Control characters are spelled out, so it stays text.

    Widths come from unicodedata. wcwidth takes tens of milliseconds to import, and the first frame
    would pay that, since the editor's own glyphs aren't ASCII.
    """
    if text.isascii() and text.isprintable():
        return tuple(zip(text[:_LONGEST_TEXT], repeat(ink), repeat(paper)))
    cells: list[Cell] = []
    for character in unicodedata.normalize("NFC", printable(text[:_LONGEST_TEXT])):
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


def frames_to_keep(loop: int, size: Point) -> int:
    """Of a loop of so many grids: all of them if that takes little memory, or else the latest."""
    return loop if loop * size[0] * size[1] <= _LOOP_CELLS else 1


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def dimmed(colour: int, share: float) -> int:
    red, green, blue = (round(channel * share) for channel in channels(colour))
    return red << 16 | green << 8 | blue


def lightened(colour: int, least: int) -> int:
    """With as much white as gives it that brightness."""
    if (light := brightness(colour)) >= least:
        return colour & RGB
    white = (least - light) / (255 - light)
    return int.from_bytes(bytes(round(each + (255 - each) * white) for each in channels(colour)))


def brightness(colour: int) -> int:
    """From 0 to 255, as the eye weighs the channels."""
    return ((colour >> 16 & 255) * 77 + (colour >> 8 & 255) * 150 + (colour & 255) * 29) >> 8
