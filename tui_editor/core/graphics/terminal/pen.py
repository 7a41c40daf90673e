"""Cells as terminal text, in the fewest bytes.

A Pen is the terminal's current colours and attributes. `text, pen = pen[cell]` gives the text
that draws a cell, and the pen after it. Each answer is remembered, which makes the inner loop
of painting one dictionary look-up a cell.
"""

from tui_editor.core.graphics.block_glyphs import BLOCKS
from tui_editor.core.graphics.cells import (
    BOLD,
    PIXELS,
    REVERSE,
    RGB,
    UNDERLINE,
    Cell,
    Grid,
    brightness,
)

from .capabilities import Capabilities
from .glyphs import OWN_GLYPHS

# Stands for a space that erasing wouldn't draw, so that runs of true blanks can be found.
STYLED_SPACE = "\0"
# Follows a glyph that is wide, or whose width terminals may disagree on.
UNSURE_WIDTH = "\1"
_ATTRIBUTES = ((BOLD, "1", "22"), (UNDERLINE, "4", "24"), (REVERSE, "7", "27"))
_BLACK, _GREY = 0x000000, 0x585858  # for text that would be lost on its paper
_MEMORY = 100_000  # answers, across all the pens of a case

_State = tuple[str, str, int]  # ink code, paper code and attributes


class PenCase:
    """All the pens of one terminal."""

    def __init__(self, capabilities: Capabilities) -> None:
        self.capabilities = capabilities
        self.answers = 0
        self._pens: dict[_State, Pen] = {}

    def pen(self, state: _State = ("", "", 0)) -> Pen:
        """The pen for a state; by default, the one after `ESC[m`."""
        if self.answers > _MEMORY:
            for pen in self._pens.values():
                pen.clear()
            self._pens.clear()
            self.answers = 0
        if state not in self._pens:
            self._pens[state] = Pen(self, state)
        return self._pens[state]


class Pen(dict[Cell, tuple[str, "Pen"]]):
    __slots__ = ("case", "state")
    # Two pens aren't alike just because they have been asked for the same cells so far.
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__  # type: ignore[assignment]

    def __init__(self, case: PenCase, state: _State) -> None:
        self.case = case
        self.state = state

    def __missing__(self, cell: Cell) -> tuple[str, Pen]:
        text, state = self._stroke(cell)
        self.case.answers += 1
        answer = self[cell] = text, self.case.pen(state)
        return answer

    def _stroke(self, cell: Cell) -> tuple[str, _State]:
        capabilities, (old_ink, _, old_attributes) = self.case.capabilities, self.state
        if capabilities.has_fine_blocks and cell[0] in BLOCKS and cell[1] <= RGB:
            return self._block_stroke(*cell)
        glyph, ink, paper = capabilities.simplified(cell)
        if glyph == PIXELS:
            return self._block_stroke(glyph, ink, paper)
        if not glyph:
            return "", self.state
        ink_codes, paper_codes = capabilities.codes(ink), capabilities.codes(paper)
        new_ink, new_paper, attributes = ink_codes.ink, paper_codes.paper, ink & ~RGB
        if glyph == " " and not attributes & (UNDERLINE | REVERSE):
            new_ink, attributes = old_ink, old_attributes & BOLD
        elif glyph == " ":
            glyph = STYLED_SPACE
        elif capabilities.confuses(ink, paper) and cell[0] != PIXELS:
            is_dark = capabilities.confuses(_BLACK, paper) or brightness(paper) < 24
            new_ink = capabilities.codes(_GREY if is_dark else _BLACK).ink
        if len(glyph) > 1 or not (glyph < "\u0530" or glyph in OWN_GLYPHS):
            glyph += UNSURE_WIDTH
        state = (new_ink, new_paper, attributes)
        return _change(self.state, state) + glyph, state

    def _block_stroke(self, name: str, ink: int, paper: int) -> tuple[str, _State]:
        """Of the glyphs that can show a picture's cell, the one that changes the fewest colours."""
        codes, (old_ink, old_paper, _) = self.case.capabilities.codes, self.state
        front, back, (glyph, inverse, _) = codes(ink), codes(paper), BLOCKS[name]
        if front == back and old_ink == front.ink and old_paper != front.paper:
            glyph, new_ink, new_paper = "█", old_ink, old_paper
        elif front == back:
            glyph, new_ink, new_paper = " ", old_ink, front.paper
        elif inverse and (old_ink == back.ink or old_paper == front.paper):
            glyph, new_ink, new_paper = inverse, back.ink, front.paper
        else:
            new_ink, new_paper = front.ink, back.paper
        state = (new_ink, new_paper, ink & ~RGB)
        return _change(self.state, state) + glyph, state


def _change(old: _State, new: _State) -> str:
    """The sequence that takes the terminal from one state to another."""
    old_ink, old_paper, old_attributes = old
    ink, paper, attributes = new
    codes = []
    if ink != old_ink:
        codes.append(ink)
    if paper != old_paper:
        codes.append(paper)
    if changed := attributes ^ old_attributes:
        for bit, on, off in _ATTRIBUTES:
            if changed & bit:
                codes.append(on if attributes & bit else off)
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def printed(grid: Grid, capabilities: Capabilities) -> str:
    """A grid as lines to print. Without colour, that is plain text."""
    case, lines = PenCase(capabilities), []
    for row in grid.rows:
        if capabilities.depth == "none":
            lines.append("".join(capabilities.simplified(cell)[0] for cell in row).rstrip())
            continue
        pen, parts = case.pen(), []
        for cell in row:
            text, pen = pen[cell]
            parts.append(text)
        lines.append("".join(parts).replace(STYLED_SPACE, " ").replace(UNSURE_WIDTH, "") + "\x1b[m")
    return "\n".join(lines)
