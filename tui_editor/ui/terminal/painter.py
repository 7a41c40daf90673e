"""Turns changed cells into terminal output, knowing what the terminal shows now."""

import re
from functools import lru_cache
from itertools import compress, count
from operator import ne

from tui_editor.core.graphics.cells import HOLE, Cell, Grid, Row
from tui_editor.core.graphics.covers import text_runs
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.pen import STYLED_SPACE, UNSURE_WIDTH, Pen, PenCase

_WORTH_ERASING = " " * 12
_BLANKS = re.compile(_WORTH_ERASING + "+")
_UNKNOWN: Cell = ("", -1, -1)


class Painter:
    """Begins with the terminal's attributes reset, and its content unknown."""

    def __init__(self, size: tuple[int, int], capabilities: Capabilities) -> None:
        width, height = self.size = size
        self.capabilities = capabilities
        self.shown = [Row([_UNKNOWN] * width)] * height
        self._pen = PenCase(capabilities).pen()
        # An animation's loop makes the same ones again.
        self._changes = lru_cache(maxsize=4096)(self._change)
        self._forward = ["", "\x1b[C", *(f"\x1b[{gap}C" for gap in range(2, width + 1))]

    def paint(self, y: int, row: Row) -> bytes:
        """What makes a line show this row."""
        old, self.shown[y] = self.shown[y], row
        data, self._pen = self._changes(y, old, row, self._pen)
        return data

    def paint_part(self, y: int, row: Row, columns: range) -> bytes:
        """The same for some columns, and for all of any wide glyph that they cut."""
        first, end = columns.start, columns.stop
        if not row[first][0]:
            first -= 1
        if end < len(row) and not row[end][0]:
            end += 1
        old = self.shown[y]
        if old[first:end] == row[first:end]:
            return b""
        data, self._pen = self._between_holes(y, old, row, range(first, end), self._pen)
        line = Grid([old], len(old))
        line.put(first, 0, row[first:end])
        self.shown[y] = line.rows[0]
        return data

    def _change(self, y: int, old: Row, row: Row, pen: Pen) -> tuple[bytes, Pen]:
        if HOLE in row:
            return self._between_holes(y, old, row, range(len(row)), pen)
        return self._tail(y, old, row, 0, pen)

    def _between_holes(
        self, y: int, old: Row, row: Row, columns: range, pen: Pen
    ) -> tuple[bytes, Pen]:
        """A hole is left as it is, for real pixels to cover."""
        parts = []
        for first, end in text_runs(row, columns.start, columns.stop):
            data, pen = self._tail(y, old[:end], row[:end], first, pen)
            parts.append(data)
        return b"".join(parts), pen

    def _tail(
        self, y: int, old: list[Cell], row: list[Cell], first: int, pen: Pen
    ) -> tuple[bytes, Pen]:
        """From some column to the end of these cells."""
        differing = compress(count(first), map(ne, old[first:], row[first:], strict=False))
        if (start := next(differing, None)) is None:
            return b"", pen
        move = f"\x1b[{y + 1};{start + 1}H" if start else f"\x1b[{y + 1}H"
        line, after = self._quickly(old[start:], row[start:], pen)
        if UNSURE_WIDTH in line:
            line, after = _carefully(row, start, pen)
        if self.capabilities.erases_in_colour and _WORTH_ERASING in line:
            line = _BLANKS.sub(_erasure, line)
        return (move + line.replace(STYLED_SPACE, " ")).encode(self.capabilities.encoding), after

    def _quickly(self, old: list[Cell], row: list[Cell], pen: Pen) -> tuple[str, Pen]:
        """The changed cells, with a step forward over each gap. This is the hottest loop."""
        parts, gap, forward = [], 0, self._forward
        for before, cell in zip(old, row, strict=False):
            if before == cell:
                gap += 1
                continue
            if gap:
                parts.append(forward[gap])
                gap = 0
            text, pen = pen[cell]
            parts.append(text)
        return "".join(parts), pen


def _carefully(row: list[Cell], start: int, pen: Pen) -> tuple[str, Pen]:
    """The rest of a row, with the column given again after each glyph of unsure width."""
    parts, is_column_lost = [], False
    for x in range(start, len(row)):
        text, pen = pen[row[x]]
        if text:
            if is_column_lost:
                parts.append(f"\x1b[{x + 1}G")
            parts.append(text.removesuffix(UNSURE_WIDTH))
            is_column_lost = text.endswith(UNSURE_WIDTH)
    return "".join(parts), pen


def _erasure(blanks: re.Match[str]) -> str:
    """The last blank is written, because tmux takes a line to end at its last written cell."""
    length = len(blanks[0]) - 1
    return f"\x1b[{length}X\x1b[{length}C "
