"""The colours of a mark's cell: as near to its ink and to the art as still lets it be read.

Contrast is the ratio of two luminances, as WCAG has it, between the colours that the terminal will
really show. Rounding to 256 or 16 colours can bring two together that were far apart.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from tui_editor.core.graphics.block_glyphs import BLOCKS
from tui_editor.core.graphics.cells import (
    RGB,
    Cell,
    brightness,
    channels,
    dimmed,
    lightened,
    mean_colour,
)
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.colour import nearest_in_palette
from tui_editor.core.graphics.terminal.sixteen import nearest_of_16

Yielding = Literal["ink", "paper"]  # which is changed first

_LEAST_CONTRAST = 3.5
_BLACK, _WHITE = 0x000000, 0xFFFFFF
_DARK_INK_SHARES, _PAPER_SHARES = (0.3, 0.15, 0), (0.7, 0.5, 0.35, 0.2, 0)
_LIGHT_INK, _MOST_LIGHTENING = 225, 60  # in brightness; a dim ink stays dimmer than others
_LIGHT: list[float] = [(level / 255) ** 2.2 for level in range(256)]
# Each terminal has its own sixteen. These are xterm's and the VGA's, which differ widely.
_SIXTEENS = [
    [int(colour, 16) for colour in palette.split()]
    for palette in (
        "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
        "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff",
        "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
        "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff",
    )
]


@lru_cache(maxsize=8192)
def legible(
    under: Cell, glyph: str, ink: int, yielding: Yielding, capabilities: Capabilities
) -> Cell:
    """A glyph in the place of a picture's cell, or of another mark."""
    # Of few colours, the nearest to a mixture may have the hue of neither part.
    paper = mean_colour(under) if capabilities.depth == "truecolor" else _main_colour(under)
    if capabilities.depth == "none":
        return glyph, ink, paper
    choices = _choices(ink, paper, yielding)
    best = next((pair for pair in choices if _is_legible(*pair, capabilities)), (_WHITE, _BLACK))
    return glyph, *best


def _main_colour(cell: Cell) -> int:
    glyph, ink, paper = cell
    return ink & RGB if glyph in BLOCKS and BLOCKS[glyph].ink_share > 0.5 else paper


def _choices(ink: int, paper: int, yielding: Yielding) -> Iterator[tuple[int, int]]:
    """Inks and papers, the least changed first."""
    yield ink, paper
    light = ink & ~RGB | lightened(ink, min(_LIGHT_INK, brightness(ink) + _MOST_LIGHTENING))
    if yielding == "ink":
        yield light, paper
        # These lose any bold, which would make them bright again.
        yield from ((dimmed(ink, share), paper) for share in _DARK_INK_SHARES)
    for each in (ink, light):
        yield from ((each, dimmed(paper, share)) for share in (1, *_PAPER_SHARES))


def _is_legible(ink: int, paper: int, capabilities: Capabilities) -> bool:
    pairs = [(ink, paper)]
    if capabilities.depth == "256":
        pairs = [(nearest_in_palette(ink & RGB), nearest_in_palette(paper))]
    elif capabilities.depth == "16":
        if capabilities.confuses(ink, paper):
            return False
        pairs = [(each[nearest_of_16(ink)], each[nearest_of_16(paper)]) for each in _SIXTEENS]
    return all(_contrast(*pair) >= _LEAST_CONTRAST for pair in pairs)


def _contrast(one: int, other: int) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: int) -> float:
    red, green, blue = channels(colour)
    return 0.2126 * _LIGHT[red] + 0.7152 * _LIGHT[green] + 0.0722 * _LIGHT[blue]
