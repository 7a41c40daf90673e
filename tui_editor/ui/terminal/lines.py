"""The lines of cells that the terminal has yet to be sent, in their order.

On a slow link a new picture goes twice: as a sketch, and then as it is. The second time it goes a
part of a line at a time, so that a key never waits behind much.
"""

from collections.abc import Iterator
from operator import ne

from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.memo import last_result
from tui_editor.core.base.sequences import differing_indices
from tui_editor.core.graphics.cells import HOLE, Grid, Row, Viewport
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.roughening import roughened

from .painter import Painter
from .pixel_painter import LateArea
from .room import taken

_BYTES_A_CELL, _BYTES_IN_TRUE_COLOUR = 8, 24  # about, in a real game's picture
_WORTH_SKETCHING = 0.4  # seconds that the cells would take
_FEW_LINES = 3  # which surely go out together
_PART = 30  # cells


class Lines:
    """Begins with the terminal's attributes reset, and its content unknown."""

    def __init__(self, grid: Grid, capabilities: Capabilities) -> None:
        self._painter = Painter((grid.width, grid.height), capabilities)
        self._wanted = Grid(self._painter.shown, grid.width)
        self._unsent: dict[int, None] = {}  # in the order of sending
        # The lines that a key changed. Of one that was behind already, only some columns count.
        self._urgent: dict[int, range | None] = {}
        self._sketches: dict[int, Row] = {}  # by line: what shows in its holes, if it has any
        is_in_true_colour = capabilities.depth == "truecolor"
        self._bytes_a_cell = _BYTES_IN_TRUE_COLOUR if is_in_true_colour else _BYTES_A_CELL
        self._last_finished = 0
        self._is_link_slow = False
        self._cells_of = last_result(_cells_of)

    @property
    def is_done(self) -> bool:
        return not self._unsent

    def suits(self, grid: Grid, capabilities: Capabilities) -> bool:
        painter = self._painter
        return (painter.size, painter.capabilities) == ((grid.width, grid.height), capabilities)

    def want(self, grid: Grid, link_rate: float, *, urgent: bool) -> None:
        old_rows, self._wanted = self._wanted.rows, grid
        pairs = enumerate(zip(old_rows, grid.rows, strict=True))
        changed = [y for y, (old, new) in pairs if old is not new and old != new]
        affordable = _WORTH_SKETCHING * link_rate / self._bytes_a_cell  # cells
        self._is_link_slow = grid.width * grid.height > affordable
        if urgent and changed:
            self._unsent = dict.fromkeys(self._urgent) | self._unsent  # an earlier key's go next
            if len(changed) <= _FEW_LINES:  # the pen may still have that line's colours
                changed.sort(key=lambda y: y == self._last_finished)
            self._urgent = {
                y: _changed_columns(old_rows[y], grid.rows[y]) if y in self._unsent else None
                for y in changed
            }
            if grid.width * len(changed) > affordable:
                self._sketch_if_new(old_rows, affordable)
        self._unsent.update(dict.fromkeys(changed))

    def _sketch_if_new(self, old_rows: list[Row], affordable: float) -> None:
        rows = self._wanted.rows
        new_cells = sum(sum(map(ne, old_rows[y], rows[y], strict=True)) for y in self._urgent)
        if new_cells > affordable:
            self._sketches |= {y: self._sketches.get(y, rows[y]) for y in self._urgent}

    def sketch(self, late: LateArea) -> None:
        """Show part of a viewport in cells, once. They stay until pixels are drawn over them."""
        wanted = self._wanted
        if not (area := late.area.shared_with(Rect(0, 0, wanted.width, wanted.height))):
            return
        cells, (left, top, _, _) = self._cells_of(late.viewport), late.viewport.area
        for y in range(area.y, area.bottom):
            line = Grid([self._sketches.get(y, wanted.rows[y])], wanted.width)
            line.put(area.x, 0, cells.rows[y - top][area.x - left : area.right - left])
            self._sketches[y], self._unsent[y] = line.rows[0], None

    def urgent(self, room: float) -> bytes:
        """What the latest key changed, from the bottom, where the status line is."""
        return taken(self._urgent_parts(), room)

    def rest(self, room: float) -> bytes:
        return taken(self._other_parts(), room) if self._unsent else b""

    def _urgent_parts(self) -> Iterator[bytes]:
        while self._urgent:
            y, columns = self._urgent.popitem()
            if y in self._sketches:
                yield self._paint_sketch(y)
            elif columns:
                yield self._painter.paint_part(y, self._wanted.rows[y], columns)
            else:
                yield self._finish(y)

    def _other_parts(self) -> Iterator[bytes]:
        for y in sorted(self._sketches):
            yield self._paint_sketch(y)
        width = self._wanted.width
        for y in list(self._unsent):
            if self._is_link_slow:
                for first in range(0, width - _PART, _PART):
                    columns = range(first, first + _PART)
                    yield self._painter.paint_part(y, self._wanted.rows[y], columns)
            yield self._finish(y)

    def _finish(self, y: int) -> bytes:
        del self._unsent[y]
        self._last_finished = y
        self._urgent.pop(y, None)
        return self._painter.paint(y, self._wanted.rows[y])

    def _paint_sketch(self, y: int) -> bytes:
        """A cell that the terminal already has right stays as it is."""
        pairs = zip(self._wanted.rows[y], self._sketches.pop(y), strict=True)
        row = Row(beneath if cell == HOLE else cell for cell, beneath in pairs)
        if self._is_link_slow:
            triples = zip(self._painter.shown[y], row, roughened(row), strict=True)
            row = Row(cell if cell == shown else rough for shown, cell, rough in triples)
        return self._painter.paint(y, row)


def _changed_columns(old: Row, new: Row) -> range:
    columns = list(differing_indices(old, new))
    return range(columns[0], columns[-1] + 1)


def _cells_of(viewport: Viewport) -> Grid:
    return viewport.picture.sketch()
