"""Decides which cells to send as pixels next, so that a key never waits behind a picture."""

import math
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.covers import covers_of, uncovered
from tui_editor.core.graphics.protocols.sixel import BAND
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.terminal.pixel_painter import LARGEST_UPLOAD, WORTH_WAITING, LateArea
from tui_editor.ui.terminal.room import TURN, taken

from .cutout_index import CutoutIndex
from .patches import PatchMemory
from .shown_viewport import SKETCH, TEXT, ShownViewport

_BLOCK_WIDTH = 320  # dots, of what is composed and encoded in one go
_URGENT_CELLS = 100  # the most that go ahead of a key's text
_URGENT_BYTES = 600  # after which the text has its turn
_SLOW_PATCH = LARGEST_UPLOAD // 2  # bytes; less, since the cursor's own patch comes after it
_BYTES_A_DOT = 0.12  # about, in enlarged art

_Chore = tuple[ShownViewport, Rect]  # cells that may not show what they should
_Queue = OrderedDict[_Chore, None]


class SixelPainter:
    def __init__(self, capabilities: Capabilities) -> None:
        self._cell_size = capabilities.cell_size
        # Six lines of cells are whole bands of sixel, whatever their height.
        self._block = max(1, _BLOCK_WIDTH // self._cell_size[0]), BAND
        self._memory = PatchMemory(self._cell_size)
        self._viewports: list[ShownViewport] = []
        self._key_room = 0.0  # the latest, which decides how patches are cut
        self._urgent: _Queue = OrderedDict()
        self._rest: _Queue = OrderedDict()
        # Cells that are on their way may erase pixels here, so these count from `rest` on.
        self._losses: dict[_Chore, str] = {}

    @property
    def is_done(self) -> bool:
        return not (self._urgent or self._rest or self._losses)

    def want(self, grid: Grid, link_rate: float, *, may_sketch: bool) -> Sequence[LateArea]:
        self._defer(self._urgent)
        self._follow(grid)
        affordable = WORTH_WAITING * link_rate / _BYTES_A_DOT / math.prod(self._cell_size)  # cells
        late_areas = []
        for index, viewport in enumerate(self._viewports):
            areas = self._compare(viewport, grid, index)
            if may_sketch and _cell_count(areas) > affordable:
                self._losses |= {(viewport, area): SKETCH for area in areas}
                left, top, _, _ = viewport.area
                late_areas += [
                    LateArea(grid.viewports[index], area.moved(left, top)) for area in areas
                ]
        # Sketches show the cursor too, and text has to go before pixels take its place.
        self._defer(each for each in self._urgent if late_areas or self._is_over_text(*each))
        return late_areas

    def _is_over_text(self, viewport: ShownViewport, cells: Rect) -> bool:
        return any(
            shown == TEXT and other is viewport and area.overlaps(cells)
            for (other, area), shown in self._losses.items()
        )

    def _defer(self, urgent: Iterable[_Chore]) -> None:
        chores = list(urgent)
        _put_first(self._rest, chores)
        for chore in chores:
            del self._urgent[chore]

    def _follow(self, grid: Grid) -> None:
        """A viewport that has moved starts afresh."""
        earlier = self._viewports
        if [viewport.area for viewport in earlier] == [area for area, _ in grid.viewports]:
            return
        kept = {(index, viewport.area): viewport for index, viewport in enumerate(earlier)}
        viewports = self._viewports = [
            kept.get((index, area)) or ShownViewport(area, self._memory)
            for index, (area, _) in enumerate(grid.viewports)
        ]
        self._rest = OrderedDict.fromkeys(each for each in self._rest if each[0] in viewports)
        self._losses = {each: shown for each, shown in self._losses.items() if each[0] in viewports}

    def _compare(self, viewport: ShownViewport, grid: Grid, index: int) -> list[Rect]:
        """Take up what has changed. Returns the holes that show nothing like what they should."""
        earlier, earlier_covers = viewport.cutouts, viewport.covers
        viewport.cutouts = CutoutIndex(grid.viewports[index].picture.groups(), earlier)
        viewport.covers = _covers(grid, index)
        changes = [
            self._cells(viewport, areas) for areas in viewport.cutouts.changes_since(earlier)
        ]
        lost = [cover for cover in earlier_covers if cover not in viewport.covers]
        self._losses |= {(viewport, area): TEXT for area in lost}
        self._take_up(viewport, changes)
        is_new = 2 * _cell_count(changes[0]) > _cell_count([viewport.whole])
        areas = [viewport.whole] if is_new else lost
        return [part for area in areas for part in uncovered(area, viewport.covers)]

    def _cells(self, viewport: ShownViewport, areas: Iterable[Rect]) -> list[Rect]:
        cells = (area.squares_under(self._cell_size).shared_with(viewport.whole) for area in areas)
        return list(filter(None, cells))

    def _take_up(self, viewport: ShownViewport, changes: list[list[Rect]]) -> None:
        """The cursor and marks come before the sprites, and the ground last."""
        total, later = 0, []
        for areas in reversed(changes):
            total += _cell_count(areas)
            if total <= _URGENT_CELLS:
                self._urgent.update(dict.fromkeys((viewport, area) for area in areas))
            else:
                later += areas
        if total >= _cell_count([viewport.whole]):
            self._rest.update(dict.fromkeys(self._chores(viewport, [viewport.whole])))
        else:
            _put_first(self._rest, self._chores(viewport, later))

    def _chores(self, viewport: ShownViewport, areas: Iterable[Rect]) -> list[_Chore]:
        """Large areas are cut into blocks, whose places are fixed so that kept work is found."""
        chores = []
        for area in areas:
            if area.width <= self._block[0] and area.height <= 2 * self._block[1]:
                chores.append((viewport, area))
                continue
            for column, line in area.squares_under(self._block).points():
                if part := Rect(column, line, 1, 1).scaled(self._block).shared_with(area):
                    chores.append((viewport, part))
        return chores

    def urgent(self, room: float) -> bytes:
        self._key_room = room
        return taken(_patches(self._urgent, room), min(room, _URGENT_BYTES), TURN)

    def rest(self, room: float) -> bytes:
        for (viewport, area), shown in self._losses.items():
            viewport.lose(area, shown)
            _put_first(self._rest, self._chores(viewport, [area]))
        self._losses.clear()
        self._defer(self._urgent)
        return taken(_patches(self._rest, room), room, TURN)

    def look_ahead(self) -> None:
        """Encode what a repeat of the last small move would send, so that it is kept work."""
        for viewport in self._viewports:
            if trial := viewport.after_the_same_move():
                moves = chain(*reversed(trial.cutouts.changes_since(viewport.cutouts)))
                if _cell_count(areas := self._cells(trial, moves)) <= _URGENT_CELLS:
                    chores = OrderedDict.fromkeys((trial, area) for area in areas)
                    taken(_patches(chores, self._key_room), math.inf)

    def parting(self) -> bytes:
        """Sixel's pixels go as text does, when their cells are written or erased."""
        return b""


def _patches(queue: _Queue, room: float) -> Iterator[bytes]:
    """A link with much room takes larger patches, which name their colours less often."""
    while queue:
        (viewport, area), _ = queue.popitem(last=False)
        data, parts = viewport.mend(area, max(_SLOW_PATCH, room))
        _put_first(queue, [(viewport, part) for part in parts])
        room -= len(data)
        yield data


def _put_first(queue: _Queue, chores: Sequence[_Chore]) -> None:
    for chore in reversed(chores):
        queue[chore] = None
        queue.move_to_end(chore, last=False)


def _covers(grid: Grid, index: int) -> list[Rect]:
    """From the viewport's top left. An image on the window's last line would scroll it."""
    area, covers = grid.viewports[index].area, covers_of(grid, index)
    last_line = Rect(0, grid.height - 1, grid.width, 1).shared_with(area)
    return [cover.moved(-area.x, -area.y) for cover in (*covers, last_line) if cover]


def _cell_count(areas: Iterable[Rect]) -> int:
    return sum(area.width * area.height for area in areas)
