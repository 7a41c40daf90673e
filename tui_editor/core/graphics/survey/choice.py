"""Chooses the best picture that a terminal can show, or the one that the user has asked for."""

import os
from typing import Literal

from tui_editor.core.graphics.terminal.capabilities import Blocks, Capabilities, PixelProtocol
from tui_editor.core.graphics.terminal.colour import Depth

from .answers import UNKNOWN_SIZE, Answers
from .products import Product
from .questions import may_be_multiplexed

PictureMode = Literal["auto", "kitty", "sixel", "octants", "sextants", "quadrants", "halves"]

PROTOCOLS: tuple[PixelProtocol, ...] = ("kitty", "sixel")  # the better one first
_TMUX_WITH_OCTANTS = (3, 5)
_SCREEN_WITH_TRUE_COLOUR = (50000,)  # as GNU screen writes 5.0.0


class PictureChoice:
    def __init__(
        self, assumed: Capabilities, answers: Answers, mode: PictureMode, colours: Depth | None
    ) -> None:
        """`assumed` is from the environment. `mode` and `colours` are the user's settings."""
        self.answers = answers
        self.mode = mode
        self.product = Product.answering(answers)
        self._colours = colours
        self._assumed_depth = assumed.depth
        pane = answers.pane
        self._drawer = Product.signed(pane.termtype) if pane else self.product
        self._in_cells = self._corrected(assumed)

    @property
    def capabilities(self) -> Capabilities:
        cells, mode, pane = self._in_cells, self.mode, self.answers.pane
        if mode not in ("auto", "kitty", "sixel"):
            return cells._replace(blocks=mode)
        for protocol in PROTOCOLS:
            if mode in ("auto", protocol) and not self.obstacle(protocol):
                return cells._replace(
                    protocol=protocol,
                    cell_size=self.answers.cell_size,
                    pane_corner=pane.corner if pane else None,
                )
        return cells

    @property
    def refusal(self) -> str:
        """What to tell a user whose choice can't be followed."""
        for protocol in PROTOCOLS:
            if self.mode == protocol and (obstacle := self.obstacle(protocol)):
                return f"the picture can't be {protocol}: {obstacle}"
        return ""

    @property
    def colour_source(self) -> str:
        if self._in_cells.depth == self._colours:
            return "by the setting 'colours'"
        is_assumed = self._in_cells.depth == self._assumed_depth
        return "by the environment" if is_assumed else "by the terminal's answers"

    def obstacle(self, protocol: PixelProtocol) -> str:
        """Why it isn't to be used, if it isn't. Asking for one overrides all mere doubts."""
        doubt = "" if self.mode == protocol else self._doubt(protocol)
        return self._barrier_between(protocol) or doubt or self._barrier_to_pixels()

    def _barrier_between(self, protocol: PixelProtocol) -> str:
        name, pane = self.product.name, self.answers.pane
        if name in ("screen", "mosh"):
            return f"{name} passes no images on"
        if not (pane or name == "tmux"):
            is_unsure = not self.answers.features and may_be_multiplexed(os.environ)
            return "tmux or screen may be in the way" if is_unsure else ""
        if protocol == "sixel":
            return "sixel is never used in tmux"
        if not pane:
            return "tmux hasn't said what is outside it"
        return "" if pane.corner is not None else pane.hindrance or "the pane isn't in view"

    def _doubt(self, protocol: PixelProtocol) -> str:
        answers, drawer = self.answers, self._drawer
        if drawer.is_go_between:
            return f"{drawer.name} may not pass images on"
        if protocol == "sixel":
            if not answers.sixel:
                return "the terminal doesn't offer it"
            if answers.lacks_sixel_colours:
                return f"the terminal has only {answers.sixel_colours} colours for it"
        elif answers.pane:  # the question can't be put through tmux
            return "" if drawer.places_images else "the terminal outside isn't known to have it"
        elif not (answers.kitty or drawer.places_images):  # one that is known may not be asked
            return "the terminal doesn't offer it"
        elif drawer.places_images is False:
            return "this terminal has too little of the protocol"
        return ""

    def _barrier_to_pixels(self) -> str:
        if self._in_cells.depth == "none":
            return "colour is off"
        if self._colours == "16":
            return "the setting 'colours' is 16"
        if self._in_cells.ascii:
            return "pictures are drawn in ASCII"
        if self.answers.cell_size == UNKNOWN_SIZE:
            return "the terminal hasn't said how many pixels a cell has"
        return ""

    def _corrected(self, assumed: Capabilities) -> Capabilities:
        answers = self.answers
        cells = assumed._replace(
            depth=self._depth(),
            blocks=self._blocks(),
            wide_ambiguous=answers.wide_ambiguous,
        )
        if answers.misreads_utf_8:
            return cells._replace(encoding="ascii", erases_in_colour=False)
        return cells._replace(erases_in_colour=False) if self.product.name == "screen" else cells

    def _blocks(self) -> Blocks:
        """An older tmux drops a glyph that is newer than its system's table of widths."""
        blocks, product = self._drawer.blocks, self.product
        is_old_tmux = product.name == "tmux" and product.version < _TMUX_WITH_OCTANTS
        return "sextants" if is_old_tmux and blocks == "octants" else blocks

    def _depth(self) -> Depth:
        depth, pane, product = self._colours or self._assumed_depth, self.answers.pane, self.product
        if product.name == "screen" and product.version < _SCREEN_WITH_TRUE_COLOUR:
            return "256" if depth == "truecolor" else depth
        if self._colours or depth == "none":
            return depth
        is_found = pane.true_colour if pane else self.answers.true_colour or product.has_true_colour
        return "truecolor" if is_found else depth
