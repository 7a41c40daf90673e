"""What a terminal can show, and the nearest that it has to each colour and glyph."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from .cells import PIXELS, RGB, Cell, brightness, channels

Depth = Literal["truecolor", "256", "16", "none"]

_TRUE_COLOUR_TERMS = ("direct", "alacritty", "kitty", "ghostty", "wezterm", "foot", "contour")
_CUBE = (0, 95, 135, 175, 215, 255)
# The 240 colours of the 256 that are the same in every terminal.
PALETTE = [r << 16 | g << 8 | b for r, g, b in product(_CUBE, repeat=3)]
PALETTE += [0x010101 * grey for grey in range(8, 239, 10)]
_NEAREST_STEP = [0 if value < 48 else max(1, (value - 35) // 40) for value in range(256)]
_SHADES, _ASCII_SHADES = "  ·░▒▒▓▓██", "  .:-+*#%@"
_ASCII = {
    glyph: plain
    for glyphs, plain in {
        "╭╮╰╯┌┐└┘├┤┬┴┼": "+",
        "┏┓┗┛╔╗╚╝▒▓█▂▃▅▆▇": "#",
        "─–—╌▁": "-",
        "━═≡": "=",
        "│▕▏▎▊▌▐╎": "|",
        "┃║": "H",
        "★": "*",
        "•": "o",
        "◆": "%",
        "↔←‹◂": "<",
        "↕↑▴": "^",
        "→›▸▶": ">",
        "↓▾▄": "v",
        "≈…": "~",
        "◎": "@",
        "×": "x",
        "●": "O",
        "¿": "!",
        "·": ".",
        "░": ":",
    }.items()
    for glyph in glyphs
}
OWN_GLYPHS = frozenset({*_ASCII, PIXELS})  # the editor's own, each one cell wide


class Look(NamedTuple):
    """What a terminal can show."""

    depth: Depth = "256"
    ascii: bool = False
    erases_in_colour: bool = False

    @classmethod
    def detect(cls, environ: Mapping[str, str]) -> "Look":
        term = environ.get("TERM", "")
        depth: Depth = "256" if "256" in term else "16"
        if environ.get("COLORTERM") in ("truecolor", "24bit") or any(
            name in term for name in _TRUE_COLOUR_TERMS
        ):
            depth = "truecolor"
        if environ.get("NO_COLOR") or term == "dumb":
            depth = "none"
        return cls(depth, erases_in_colour=term.startswith(("xterm", "tmux", "alacritty", "foot")))

    def simplified(self, cell: Cell) -> Cell:
        """A cell with a glyph that this terminal has."""
        glyph, ink, paper = cell
        if glyph == PIXELS and self.depth == "none":
            light = (brightness(ink) + brightness(paper)) / 512
            return (_ASCII_SHADES if self.ascii else _SHADES)[int(light**0.8 * 10)], 0, 0
        if not self.ascii or glyph.isascii():
            return cell if glyph or not self.ascii else ("?", ink, paper)
        if glyph == PIXELS:
            return " " if ink == paper else '"', ink, paper
        return _ASCII.get(glyph, "?"), ink, paper

    def confuses(self, ink: int, paper: int) -> bool:
        """Whether text would be lost: the colours are one, or of 16 differ only in brightness."""
        one, other = self.codes(ink)[0], self.codes(paper)[0]
        return one == other or (self.depth == "16" and one[-1] == other[-1] != "0")

    def codes(self, colour: int) -> tuple[str, str]:
        """The SGR parameters that set a colour as ink and as paper."""
        return _CODES[self.depth](colour & RGB)


def _true_codes(colour: int) -> tuple[str, str]:
    red, green, blue = channels(colour)
    index, error = _nearest_of_256(colour)
    code = f"8;2;{red};{green};{blue}" if error else f"8;5;{index}"  # the same, and shorter
    return "3" + code, "4" + code


def _256_codes(colour: int) -> tuple[str, str]:
    index, _ = _nearest_of_256(colour)
    return f"38;5;{index}", f"48;5;{index}"


def _nearest_of_256(colour: int) -> tuple[int, int]:
    red, green, blue = channels(colour)
    r, g, b = _NEAREST_STEP[red], _NEAREST_STEP[green], _NEAREST_STEP[blue]
    cube_error = (_CUBE[r] - red) ** 2 + (_CUBE[g] - green) ** 2 + (_CUBE[b] - blue) ** 2
    step = max(0, min(23, (red + green + blue - 9) // 30))
    grey = 8 + 10 * step
    grey_error = (grey - red) ** 2 + (grey - green) ** 2 + (grey - blue) ** 2
    if grey_error < cube_error:
        return 232 + step, grey_error
    return 16 + 36 * r + 6 * g + b, cube_error


def _16_codes(colour: int) -> tuple[str, str]:
    """By hue, since the nearest of so few colours is too often a grey."""
    red, green, blue = channels(colour)
    low, high = min(red, green, blue), max(red, green, blue)
    if high - low < 45 or high < 70:
        index = 0 if high < 64 else 8 if high < 140 else 7 if high < 225 else 15
    else:
        middle = low + (high - low) * 0.45
        index = (red > middle) + 2 * (green > middle) + 4 * (blue > middle) + 8 * (high > 220)
    code = 30 + index if index < 8 else 82 + index
    return str(code), str(code + 10)


_CODES: dict[Depth, Callable[[int], tuple[str, str]]] = {
    "truecolor": lru_cache(1 << 15)(_true_codes),
    "256": lru_cache(1 << 15)(_256_codes),
    "16": lru_cache(1 << 15)(_16_codes),
    "none": lambda colour: ("", ""),
}
