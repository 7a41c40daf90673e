"""What a terminal can show, and the nearest that it has to each colour and glyph."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from tui_editor.core.graphics.cells import PIXELS, RGB, Cell, brightness, channels

from .console import console_cell, console_glyph
from .glyphs import OWN_GLYPHS, fits_encoding, is_ambiguous, stand_in
from .sixteen import BRIGHT, nearest_of_16

Depth = Literal["truecolor", "256", "16", "none"]

_TRUE_COLOUR_TERMS = ("direct", "alacritty", "kitty", "ghostty", "wezterm", "foot", "contour")
_CUBE = (0, 95, 135, 175, 215, 255)
# The 240 colours of the 256 that are the same in every terminal.
PALETTE = [red << 16 | green << 8 | blue for red, green, blue in product(_CUBE, repeat=3)]
PALETTE += [0x010101 * grey for grey in range(8, 239, 10)]
_NEAREST_STEP = [0 if value < 48 else max(1, (value - 35) // 40) for value in range(256)]
_SHADES, _ASCII_SHADES = "  ·░▒▒▓▓██", "  .:-+*#%@"


class ColourCodes(NamedTuple):
    """The SGR parameters that set one colour as ink, and as paper."""

    ink: str
    paper: str


class Capabilities(NamedTuple):
    """What a terminal can show."""

    depth: Depth = "256"
    ascii: bool = False
    erases_in_colour: bool = False
    encoding: str = "utf-8"
    wide_ambiguous: bool = False  # whether lines, blocks and some letters take two cells
    linux_console: bool = False

    @classmethod
    def detect(cls, environ: Mapping[str, str]) -> Capabilities:
        term = environ.get("TERM", "")
        # Both inherit COLORTERM from wherever they were started, and screen may have any TERM.
        console = term.removeprefix("screen.").startswith("linux")
        screen = "STY" in environ or (term.startswith("screen") and "TMUX" not in environ)
        depth: Depth = "256" if "256" in term else "16"
        is_announced = environ.get("COLORTERM") in ("truecolor", "24bit")
        if is_announced or any(name in term for name in _TRUE_COLOUR_TERMS):
            depth = "256" if screen else "truecolor"
        if console:
            depth = "16"
        if environ.get("NO_COLOR") or term == "dumb":
            depth = "none"
        erases = term.startswith(("xterm", "tmux", "alacritty", "foot")) and not screen
        return cls(depth, erases_in_colour=erases, linux_console=console)

    @property
    def draws_in_ascii(self) -> bool:
        return self.ascii or self.wide_ambiguous or self.encoding != "utf-8"

    def simplified(self, cell: Cell) -> Cell:
        """A cell with a glyph that this terminal has."""
        if self._has_eight_colours:
            cell = console_cell(cell)
        glyph, ink, paper = cell
        if glyph == PIXELS and self.depth == "none":
            light = (brightness(ink) + brightness(paper)) / 512
            shades = _ASCII_SHADES if self.draws_in_ascii else _SHADES
            glyph, ink, paper = shades[int(light**0.8 * 10)], 0, 0
        elif glyph == PIXELS and self.draws_in_ascii:
            glyph = " " if ink == paper else '"'
        return self._shown(glyph), ink, paper

    def _shown(self, glyph: str) -> str:
        if glyph.isascii():
            return glyph
        if glyph in OWN_GLYPHS and not self.draws_in_ascii:
            return console_glyph(glyph) if self.linux_console else glyph
        is_lacking = (
            self.ascii
            or glyph in OWN_GLYPHS
            or (self.wide_ambiguous and is_ambiguous(glyph))
            or (self.encoding != "utf-8" and not fits_encoding(glyph, self.encoding))
        )
        return stand_in(glyph) if is_lacking else glyph

    @property
    def _has_eight_colours(self) -> bool:
        return self.linux_console and self.depth == "16"

    def confuses(self, ink: int, paper: int) -> bool:
        """Whether text would be lost: the colours are one, or of 16 differ only in brightness."""
        if self._has_eight_colours:  # simplifying has seen to it
            return False
        one, other = self.codes(ink).ink, self.codes(paper).ink
        if self.depth == "16" and not one.endswith("0"):  # grey does show on black
            return one[-1] == other[-1]  # the last digit is the hue
        return one == other

    def codes(self, colour: int) -> ColourCodes:
        return _CODES[self.depth](colour & RGB)


def _true_codes(colour: int) -> ColourCodes:
    red, green, blue = channels(colour)
    index, error = _nearest_of_256(colour)
    code = f"8;2;{red};{green};{blue}" if error else f"8;5;{index}"  # the same, and shorter
    return ColourCodes("3" + code, "4" + code)


def _256_codes(colour: int) -> ColourCodes:
    index, _ = _nearest_of_256(colour)
    return ColourCodes(f"38;5;{index}", f"48;5;{index}")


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
_CODES: dict[Depth, Callable[[int], ColourCodes]] = {
    "truecolor": lru_cache(1 << 15)(_true_codes),
    "256": lru_cache(1 << 15)(_256_codes),
    "16": lru_cache(1 << 15)(_16_codes),
    "none": lambda colour: _NO_CODES,
}
