"""The glyphs that part a cell between two colours, and so show several dots of a picture.

A pattern has a bit for each dot that takes the ink, in reading order, with two dots to a line.
"""

from itertools import count
from typing import Literal, NamedTuple

Blocks = Literal["octants", "sextants", "quadrants", "halves"]

# The interface writes these as text, so a picture's cell holds their inverses instead.
_TEXT = " █▄▂▆▌▐"
_LEFT_HALF = "\U0001fb8c"  # stands for ▌, whose inverse is text too. It is never sent.
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


class Block(NamedTuple):
    """How to draw the glyph of a picture's cell."""

    glyph: str
    inverse: str  # the same with its colours exchanged, or "" if terminals may lack that
    ink_share: float


def _numbered(first: int, patterns: int, others: dict[int, str]) -> list[str]:
    """By pattern. Unicode numbers them in order, and skips those that it has elsewhere."""
    numbers = count(first)
    return [others[each] if each in others else chr(next(numbers)) for each in range(patterns)]


def _octants() -> list[str]:
    others = {
        (pattern & 3) * 0b101 | (pattern >> 2) * 0b101_0000: glyph
        for pattern, glyph in enumerate(_QUADRANTS)
    }
    others |= {0x03: "\U0001fb82", 0x3F: "\U0001fb85", 0xC0: "▂", 0xFC: "▆"}
    # These lie far from the rest in Unicode, and kitty 0.41 lacks the first four.
    others |= dict.fromkeys((0x01, 0x02, 0x40, 0x80, 0x14, 0x28), "")
    return _numbered(0x1CD00, 256, others)


_BY_PATTERN: dict[Blocks, list[str]] = {
    "octants": _octants(),
    "sextants": _numbered(0x1FB00, 64, {0: " ", 0b010101: "▌", 0b101010: "▐", 63: "█"}),
    "quadrants": list(_QUADRANTS),
}
LINES: dict[Blocks, int] = {"octants": 4, "sextants": 3, "quadrants": 2}  # of dots, in a cell

# By the glyph in a picture's cell. A cell with any other glyph is text.
BLOCKS = {_LEFT_HALF: Block("▌", "▐", 0.5)} | {
    glyph: Block(glyph, glyphs[~pattern], pattern.bit_count() / (2 * LINES[blocks]))
    for blocks, glyphs in _BY_PATTERN.items()
    for pattern, glyph in enumerate(glyphs)
    if glyph and glyph not in _TEXT
}


def block_cell(blocks: Blocks, pattern: int, ink: int, paper: int) -> tuple[str, int, int]:
    """The cell that shows a pattern. One of a single colour is a half block, as at any zoom."""
    glyphs = _BY_PATTERN[blocks]
    glyph, inverse = glyphs[pattern], glyphs[~pattern]
    if glyph not in BLOCKS and glyph not in ("▌", " "):
        glyph, ink, paper = inverse, paper, ink
    if glyph == " " or ink == paper:
        return "▀", paper, paper
    return _LEFT_HALF if glyph == "▌" else glyph, ink, paper
