"""Images as rows of cells. The same cells are the same objects, and so are the same rows."""

from array import array
from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image

from tui_editor.core.graphics.block_glyphs import LINES, Blocks, block_cell
from tui_editor.core.graphics.cells import PIXELS, RGB, Cell, Grid, Row
from tui_editor.core.graphics.terminal.hues import in_palette, matches

from .splitting import split

FEW_COLOURS = 256


class _Cells(dict[int, Cell]):
    """By paper, pattern and ink in one number. Few objects are much quicker to compare and hash."""

    def __init__(self, made: Callable[[int, int, int], Cell]) -> None:
        self._made = made

    def __missing__(self, number: int) -> Cell:
        if len(self) > 1 << 16:
            self.clear()
        cell = self[number] = self._made(number >> 24 & 255, number & RGB, number >> 32 & RGB)
        return cell


def _matched_halves(_pattern: int, top: int, bottom: int) -> Cell:
    top, bottom = matches((top, bottom))
    return _HALVES(bottom << 32 | top)


_HALVES = _Cells(lambda _pattern, top, bottom: (PIXELS, top, bottom)).__getitem__
_MATCHED_HALVES = _Cells(_matched_halves).__getitem__
_FINE = {blocks: _Cells(partial(block_cell, blocks)).__getitem__ for blocks in LINES}


def half_blocks(image: Image.Image, *, to_palette: bool = False) -> Grid:
    """An RGB image as cells of two pixels. An odd last line gets black below it."""
    cell_of = _HALVES
    if to_palette and (few := image.getcolors(FEW_COLOURS)):
        # These are mostly known from the last frame, so the image needn't be gone through.
        matches([int.from_bytes(colour) for _, colour in few])  # type: ignore[arg-type]
        cell_of = _MATCHED_HALVES
    elif to_palette:
        image = in_palette(image)
    data = image.tobytes("raw", "BGRX") + bytes(4 * image.width * (image.height % 2))
    return _grid(data, image.width, cell_of)


def fine_blocks(dots: Image.Image, blocks: Blocks, *, to_palette: bool = False) -> Grid:
    """An RGB image as cells that are two of its pixels across, and have two colours each."""
    inks, papers, patterns = split(dots, LINES[blocks])
    width, height = patterns.size
    colours, beside_colours = (Image.new(mode, (2 * width, height)) for mode in ("RGB", "L"))
    colours.paste(inks)
    colours.paste(papers, (width, 0))
    beside_colours.paste(patterns)
    if to_palette:
        colours = in_palette(colours)
    colours.putalpha(beside_colours)
    return _grid(colours.tobytes("raw", "BGRA"), width, _FINE[blocks])


def _grid(data: bytes, width: int, cell_of: Callable[[int], Cell]) -> Grid:
    """A row is a line of inks, each with its pattern, and then a line of papers."""
    size = 8 * width  # bytes
    starts = range(0, len(data), size)
    return Grid([_row(data[start : start + size], cell_of) for start in starts], width)


@lru_cache(maxsize=1024)
def _row(two_lines: bytes, cell_of: Callable[[int], Cell]) -> Row:
    """Remembered, because most rows of a picture are the same from one frame to the next."""
    pixels = array("I", two_lines)
    width = len(pixels) // 2
    interleaved = pixels[:]
    interleaved[::2] = pixels[:width]
    interleaved[1::2] = pixels[width:]
    numbers = memoryview(interleaved).cast("B").cast("Q").tolist()
    return Row(map(cell_of, numbers))
