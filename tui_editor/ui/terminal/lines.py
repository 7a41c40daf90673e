"""The lines of cells that the terminal has yet to be sent, in their order.

Where a new picture would take long to arrive, each line of it goes twice: as a sketch, and then
as it is.
"""

from collections.abc import Iterable
from operator import ne

from tui_editor.core.base.memo import last_result
from tui_editor.core.graphics.cells import HOLE, Grid, Row, Viewport
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.roughening import roughened

from .painter import Painter
from .pixel_painter import Lack

_BYTES_A_CELL = 10  # about, in a real game's picture
_WORTH_SKETCHING = 0.4  # seconds that the lines would take


class Lines:
    """Begins with the terminal's attributes reset, and its content unknown."""

    def __init__(self, grid: Grid, capabilities: Capabilities) -> None:
        self._painter = Painter((grid.width, grid.height), capabilities)
        self._wanted = Grid(self._painter.shown, grid.width)
        self._unsent: dict[int, None] = {}  # in the order of sending
        self._urgent: set[int] = set()
        self._sketches: dict[int, Row] = {}  # by line: what shows in its holes, if it has any
        self._is_link_slow = False
        self._cells_of = last_result(_cells_of)

    @property
    def is_done(self) -> bool:
        return not self._unsent

    def suits(self, grid: Grid, capabilities: Capabilities) -> bool:
        painter = self._painter
        return (painter.size, painter.capabilities) == ((grid.width, grid.height), capabilities)

    def want(self, grid: Grid, link_rate: float, *, urgent: bool) -> None:
        pairs = enumerate(zip(self._wanted.rows, grid.rows, strict=True))
        changed = [y for y, (old, new) in pairs if old is not new and old != new]
        self._wanted = grid
        self._unsent.update(dict.fromkeys(changed))
        affordable = _WORTH_SKETCHING * link_rate / _BYTES_A_CELL  # cells
        self._is_link_slow = grid.width * grid.height > affordable
        if urgent:
            self._urgent.update(changed)
            if grid.width * len(changed) > affordable:
                self._sketch_new_ones(changed, affordable)

    def _sketch_new_ones(self, lines: list[int], affordable: float) -> None:
        width, rows, shown = self._wanted.width, self._wanted.rows, self._painter.shown
        new = [y for y in lines if 2 * sum(map(ne, rows[y], shown[y], strict=True)) > width]
        if width * len(new) > affordable:
            self._sketches |= {y: self._sketches.get(y, rows[y]) for y in new}

    def stand_in(self, lack: Lack) -> None:
        """Show part of a viewport in cells, once. They stay until pixels are drawn over them."""
        cells, (left, top, _, _) = self._cells_of(lack.viewport), lack.viewport.area
        for y in range(lack.area.y, lack.area.bottom):
            line = Grid([self._sketches.get(y, self._wanted.rows[y])], self._wanted.width)
            line.put(lack.area.x, 0, cells.rows[y - top][lack.area.x - left :][: lack.area.width])
            self._sketches[y], self._unsent[y] = line.rows[0], None
            self._urgent.add(y)

    def answers(self, room: float) -> bytes:
        """Those that a key changed, from the bottom, where the status line is."""
        return self._painted(sorted(self._urgent, reverse=True), room)

    def rest(self, room: float) -> bytes:
        return b"" if self._urgent else self._painted(list(self._unsent), room)

    def _painted(self, lines: Iterable[int], room: float) -> bytes:
        parts, size = [], 0
        for y in lines:
            if size >= room:
                break
            self._urgent.discard(y)
            row = self._wanted.rows[y]
            if y in self._sketches:
                row = self._sketched(row, self._sketches.pop(y))
            else:
                del self._unsent[y]
            parts.append(self._painter.paint(y, row))
            size += len(parts[-1])
        return b"".join(parts)

    def _sketched(self, row: Row, beneath: Row) -> Row:
        pairs = zip(row, beneath, strict=True)
        row = Row(under if cell == HOLE else cell for cell, under in pairs)
        return roughened(row) if self._is_link_slow else row


def _cells_of(viewport: Viewport) -> Grid:
    return viewport.picture.cells()
