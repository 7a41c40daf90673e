"""Decides which cells to send as pixels next, so that a key never waits behind a picture."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterable, Sequence

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.covers import covers_of, uncovered
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.sixel import BAND
from tui_editor.ui.terminal.pixel_painter import LARGEST_UPLOAD, TURN, WORTH_WAITING, Lack

from .glazing import STAND_IN, TEXT, Glazing
from .patches import PatchMemory
from .spread import Spread

_BLOCK_WIDTH = 320  # dots, of what is composed and encoded in one go
_ANSWER_CELLS = 100  # the most that go ahead of a key's text
_ANSWER_BYTES = 600  # after which the text has its turn
_SLOW_PATCH = LARGEST_UPLOAD // 2  # bytes; less, since the cursor's own patch comes after it
_BYTES_A_DOT = 0.12  # about, in enlarged art

_Chore = tuple[Glazing, Rect]  # cells that may not show what they should
_Queue = OrderedDict[_Chore, None]


class SixelPainter:
    def __init__(self, capabilities: Capabilities) -> None:
        self._cell_size = capabilities.cell_size
        # Six lines of cells are whole bands of sixel, whatever their height.
        self._block = max(1, _BLOCK_WIDTH // self._cell_size[0]), BAND
        self._memory = PatchMemory(self._cell_size)
        self._glazings: list[Glazing] = []
        self._answers: _Queue = OrderedDict()
        self._rest: _Queue = OrderedDict()
        # Cells that are on their way may erase pixels here, so these count from `rest` on.
        self._losses: dict[_Chore, str] = {}

    @property
    def is_done(self) -> bool:
        return not (self._answers or self._rest or self._losses)

    def want(self, grid: Grid, link_rate: float) -> Sequence[Lack]:
        self._defer(self._answers)
        self._follow(grid)
        affordable = WORTH_WAITING * link_rate / _BYTES_A_DOT / math.prod(self._cell_size)  # cells
        lacks = []
        for index, glazing in enumerate(self._glazings):
            areas = self._compare(glazing, grid, index)
            if _count(areas) > affordable:
                self._losses |= {(glazing, area): STAND_IN for area in areas}
                left, top, _, _ = glazing.area
                lacks += [Lack(grid.viewports[index], area.moved(left, top)) for area in areas]
        # Stand-ins show the cursor too, and text has to go before pixels take its place.
        self._defer(each for each in self._answers if lacks or self._is_over_text(each))
        return lacks

    def _is_over_text(self, chore: _Chore) -> bool:
        return any(
            shown == TEXT and glazing is chore[0] and area.overlaps(chore[1])
            for (glazing, area), shown in self._losses.items()
        )

    def _defer(self, answers: Iterable[_Chore]) -> None:
        chores = list(answers)
        _put_first(self._rest, chores)
        for chore in chores:
            del self._answers[chore]

    def _follow(self, grid: Grid) -> None:
        """A viewport that has moved starts afresh."""
        earlier = self._glazings
        if [glazing.area for glazing in earlier] == [area for area, _ in grid.viewports]:
            return
        kept = {(index, glazing.area): glazing for index, glazing in enumerate(earlier)}
        glazings = self._glazings = [
            kept.get((index, area)) or Glazing(area, self._memory)
            for index, (area, _) in enumerate(grid.viewports)
        ]
        self._rest = OrderedDict.fromkeys(each for each in self._rest if each[0] in glazings)
        self._losses = {each: shown for each, shown in self._losses.items() if each[0] in glazings}

    def _compare(self, glazing: Glazing, grid: Grid, index: int) -> list[Rect]:
        """Take up what has changed. Returns the holes that show nothing like what they should."""
        earlier, earlier_covers = glazing.spread, glazing.covers
        glazing.spread = Spread(grid.viewports[index].picture.groups(), earlier)
        glazing.covers = _covers(grid, index)
        changes = [self._cells(glazing, areas) for areas in glazing.spread.changes_since(earlier)]
        lost = [cover for cover in earlier_covers if cover not in glazing.covers]
        self._losses |= {(glazing, area): TEXT for area in lost}
        self._take_up(glazing, changes)
        is_new = 2 * _count(changes[0]) > _count([glazing.whole])
        areas = [glazing.whole] if is_new else lost
        return [part for area in areas for part in uncovered(area, glazing.covers)]

    def _cells(self, glazing: Glazing, areas: Iterable[Rect]) -> list[Rect]:
        cells = (area.squares_under(self._cell_size).shared_with(glazing.whole) for area in areas)
        return list(filter(None, cells))

    def _take_up(self, glazing: Glazing, changes: list[list[Rect]]) -> None:
        """The cursor and marks come before the sprites, and the ground last."""
        total, later = 0, []
        for areas in reversed(changes):
            total += _count(areas)
            if total <= _ANSWER_CELLS:
                self._answers.update(dict.fromkeys((glazing, area) for area in areas))
            else:
                later += areas
        if total >= _count([glazing.whole]):
            self._rest.update(dict.fromkeys(self._chores(glazing, [glazing.whole])))
        else:
            _put_first(self._rest, self._chores(glazing, later))

    def _chores(self, glazing: Glazing, areas: Iterable[Rect]) -> list[_Chore]:
        """Large areas are cut into blocks, whose places are fixed so that kept work is found."""
        chores = []
        for area in areas:
            if area.width <= self._block[0] and area.height <= 2 * self._block[1]:
                chores.append((glazing, area))
                continue
            for column, line in area.squares_under(self._block).points():
                if part := Rect(column, line, 1, 1).scaled(self._block).shared_with(area):
                    chores.append((glazing, part))
        return chores

    def answers(self, room: float) -> bytes:
        return _work_through(self._answers, room, enough=min(room, _ANSWER_BYTES))

    def rest(self, room: float) -> bytes:
        for (glazing, area), shown in self._losses.items():
            glazing.lose(area, shown)
            _put_first(self._rest, self._chores(glazing, [area]))
        self._losses.clear()
        self._defer(self._answers)
        return _work_through(self._rest, room, enough=room)

    def parting(self) -> bytes:
        """Sixel's pixels go as text does, when their cells are written or erased."""
        return b""


def _work_through(queue: _Queue, room: float, enough: float) -> bytes:
    """A link with much room takes larger patches, which name their colours less often."""
    data, deadline = bytearray(), time.monotonic() + TURN
    while queue and len(data) < enough and time.monotonic() < deadline:
        (glazing, area), _ = queue.popitem(last=False)
        result = glazing.mend(area, max(_SLOW_PATCH, room - len(data)))
        if isinstance(result, bytes):
            data += result
        else:
            _put_first(queue, [(glazing, part) for part in result])
    return bytes(data)


def _put_first(queue: _Queue, chores: Sequence[_Chore]) -> None:
    for chore in reversed(chores):
        queue[chore] = None
        queue.move_to_end(chore, last=False)


def _covers(grid: Grid, index: int) -> list[Rect]:
    """From the viewport's top left. An image on the window's last line would scroll it."""
    area, covers = grid.viewports[index].area, covers_of(grid, index)
    last_line = Rect(0, grid.height - 1, grid.width, 1).shared_with(area)
    return [cover.moved(-area.x, -area.y) for cover in (*covers, last_line) if cover]


def _count(areas: Iterable[Rect]) -> int:
    """Of their cells."""
    return sum(area.width * area.height for area in areas)
