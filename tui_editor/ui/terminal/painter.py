"""Turns changed cells into terminal output, knowing what the terminal shows now."""

import re
from itertools import compress, count
from operator import ne

from ...core.base.cells import Cell
from ...core.base.colour import Look
from ...core.base.pen import STYLED_SPACE, UNSURE_WIDTH, PenCase

_BLANKS = re.compile(" {12,}")
_UNKNOWN: Cell = ("", -1, -1)


class Painter:
    """Begins with the terminal's attributes reset, and its content unknown."""

    def __init__(self, size: tuple[int, int], look: Look) -> None:
        self.size, self.look = size, look
        self.shown = [[_UNKNOWN] * size[0]] * size[1]
        self._pen = PenCase(look).pen()
        self._forward = ["", "\x1b[C", *(f"\x1b[{gap}C" for gap in range(2, size[0] + 1))]

    def paint(self, y: int, row: list[Cell]) -> bytes:
        """What makes a line show this row."""
        old, self.shown[y] = self.shown[y], row
        changed = list(compress(count(), map(ne, old, row)))
        if not changed:
            return b""
        at, pen, forward = changed[0], self._pen, self._forward
        parts = [f"\x1b[{y + 1};{at + 1}H" if at else f"\x1b[{y + 1}H"]
        append = parts.append
        for x in changed:
            if x != at:
                append(forward[x - at])
            text, pen = pen[row[x]]
            append(text)
            at = x + 1
        line = "".join(parts)
        if UNSURE_WIDTH in line:
            line = parts[0] + self._carefully(row, changed[0])
        else:
            self._pen = pen
        if self.look.erases_in_colour and "            " in line:
            line = _BLANKS.sub(_erasure, line)
        return line.replace(STYLED_SPACE, " ").encode()

    def _carefully(self, row: list[Cell], start: int) -> str:
        """The rest of a row, with the column given again after each glyph of unsure width."""
        parts, lost = [], False
        for x in range(start, len(row)):
            text, self._pen = self._pen[row[x]]
            if text:
                parts.append(f"\x1b[{x + 1}G" * lost + text.removesuffix(UNSURE_WIDTH))
                lost = text.endswith(UNSURE_WIDTH)
        return "".join(parts)


def _erasure(blanks: re.Match[str]) -> str:
    """The last blank is written, because tmux takes a line to end at its last written cell."""
    length = len(blanks[0]) - 1
    return f"\x1b[{length}X\x1b[{length}C "
