"""What a terminal can show, and the nearest that it has to each cell."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.block_glyphs import Blocks as Blocks
from tui_editor.core.graphics.camera import TWO_DOTS, Camera
from tui_editor.core.graphics.cells import PIXELS, RGB, Cell, brightness

from .colour import CODES, ColourCodes, Depth
from .console import console_cell, console_glyph
from .glyphs import OWN_GLYPHS, fits_encoding, is_ambiguous, stand_in

PixelProtocol = Literal["kitty", "sixel"]

_TRUE_COLOUR_TERMS = ("direct", "alacritty", "kitty", "ghostty", "wezterm", "foot", "contour")
_SHADES, _ASCII_SHADES = "  ·░▒▒▓▓██", "  .:-+*#%@"


class Capabilities(NamedTuple):
    """What a terminal can show."""

    depth: Depth = "256"
    ascii: bool = False
    erases_in_colour: bool = False
    encoding: str = "utf-8"
    wide_ambiguous: bool = False  # whether lines, blocks and some letters take two cells
    linux_console: bool = False
    blocks: Blocks = "halves"  # the glyphs that show a picture in cells
    protocol: PixelProtocol | None = None  # by which it is sent real pixels instead
    cell_size: Point = (0, 0)  # in its own pixels, where that is known
    pane_corner: Point | None = None  # in tmux, the outer terminal's cell at our top left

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

    @property
    def shows_pixels(self) -> bool:
        return self.protocol is not None

    @property
    def cell_dots(self) -> Point:
        """The dots of a cell, for a camera whose picture is to be shown just as it is."""
        return self.cell_size if self.shows_pixels else TWO_DOTS

    def sampling(self, camera: Camera) -> Camera:
        """The one through which a picture is drawn, to be fitted to this terminal's glyphs."""
        if self.blocks_for(camera) != "halves":
            return Camera.on_canvas(camera.canvas, camera.origin, camera.scale).with_columns_of(2)
        return camera if camera.cell_dots == TWO_DOTS else camera.with_columns_of(1)

    def blocks_for(self, camera: Camera) -> Blocks:
        """From a dot a pixel up, half blocks show each in its own colour, where others blend some.

        They are also the quickest to show while real pixels are on their way.
        """
        is_reduced = camera.cell_dots == TWO_DOTS and camera.scale < 1
        return self.blocks if is_reduced and self.has_fine_blocks else "halves"

    @property
    def has_fine_blocks(self) -> bool:
        """Fitted colours need a palette to choose from."""
        is_plain = self.draws_in_ascii or self.linux_console or self.depth in ("16", "none")
        return self.blocks != "halves" and not is_plain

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
        return CODES[self.depth](colour & RGB)
