"""The nearest that a terminal has to each colour, and the codes that set it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from tui_editor.core.graphics.cells import channels

from .sixteen import BRIGHT, nearest_of_16

Depth = Literal["truecolor", "256", "16", "none"]

_CUBE = (0, 95, 135, 175, 215, 255)
# The 240 colours of the 256 that are the same in every terminal.
PALETTE = [red << 16 | green << 8 | blue for red, green, blue in product(_CUBE, repeat=3)]
PALETTE += [0x010101 * grey for grey in range(8, 239, 10)]
_NEAREST_STEP = [0 if value < 48 else max(1, (value - 35) // 40) for value in range(256)]


class ColourCodes(NamedTuple):
    """The SGR parameters that set one colour as ink, and as paper."""

    ink: str
    paper: str


def _true_codes(colour: int) -> ColourCodes:
    red, green, blue = channels(colour)
    index, error = _nearest_of_256(colour)
    code = f"8;2;{red};{green};{blue}" if error else f"8;5;{index}"  # the same, and shorter
    return ColourCodes("3" + code, "4" + code)


def _256_codes(colour: int) -> ColourCodes:
    index, _ = _nearest_of_256(colour)
    return ColourCodes(f"38;5;{index}", f"48;5;{index}")


def nearest_in_palette(colour: int) -> int:
    """What a terminal of 256 colours is sent for it."""
    index, _ = _nearest_of_256(colour)
    return PALETTE[index - 16]


def _nearest_of_256(colour: int) -> tuple[int, int]:
    """Its number, and the square of its distance."""
    red, green, blue = channels(colour)
    r, g, b = _NEAREST_STEP[red], _NEAREST_STEP[green], _NEAREST_STEP[blue]
    cube_error = (_CUBE[r] - red) ** 2 + (_CUBE[g] - green) ** 2 + (_CUBE[b] - blue) ** 2
    step = max(0, min(23, (red + green + blue - 9) // 30))
    grey = 8 + 10 * step
    grey_error = (grey - red) ** 2 + (grey - green) ** 2 + (grey - blue) ** 2
    if grey_error < cube_error:
        return 232 + step, grey_error
    return 16 + 36 * r + 6 * g + b, cube_error


def _16_codes(colour: int) -> ColourCodes:
    index = nearest_of_16(colour)
    code = 30 + index if index < BRIGHT else 82 + index
    return ColourCodes(str(code), str(code + 10))


_NO_CODES = ColourCodes("", "")
CODES: dict[Depth, Callable[[int], ColourCodes]] = {
    "truecolor": lru_cache(1 << 15)(_true_codes),
    "256": lru_cache(1 << 15)(_256_codes),
    "16": lru_cache(1 << 15)(_16_codes),
    "none": lambda colour: _NO_CODES,
}
