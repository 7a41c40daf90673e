"""What the terminal shows in each cell of a viewport, and the patch that puts an area right.

A patch is whole cells, and opaque: some terminals keep one image for a cell, not one over another.
"""

import math
from collections.abc import Iterator, Sequence
from copy import copy

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.sequences import differing_indices, even_parts
from tui_editor.core.graphics.covers import uncovered

from .cutout_index import CutoutIndex
from .patches import Hashes, PatchMemory, PixelPatch

TEXT, SKETCH = "text", "sketch"  # what a cell may show instead of pixels
_FEW_CELLS = 12  # which cost no more than another patch's header and colours
_FILL = 0.8  # of the most bytes, which each part of too large a patch aims at


class ShownViewport:
    """Its rectangles are in cells, from the viewport's top left."""

    def __init__(self, area: Rect, memory: PatchMemory) -> None:
        self.area = area  # in the window
        self.whole = Rect(0, 0, area.width, area.height)
        self.cutouts = CutoutIndex()
        self.covers: Sequence[Rect] = [self.whole]
        self._memory = memory
        self._shown: list[list[int | str]] = [[TEXT] * area.width for _ in range(area.height)]

    def after_the_same_move(self) -> ShownViewport | None:
        """A copy that wants the picture which is likely to come next, if there is one."""
        if not (cutouts := self.cutouts.carried_on()):
            return None
        trial = copy(self)
        trial.cutouts, trial._shown = cutouts, list(map(list.copy, self._shown))
        return trial

    def lose(self, cells: Rect, shown: str) -> None:
        for line in self._shown[cells.y : cells.bottom]:
            line[cells.x : cells.right] = [shown] * cells.width

    def mend(self, cells: Rect, most_bytes: float) -> tuple[bytes, list[Rect]]:
        """What to send, or else the parts of the area that are to be mended one by one."""
        if (parts := uncovered(cells, self.covers)) != [cells]:
            return b"", parts
        patch = PixelPatch(self.cutouts, cells, self._memory)
        part, stale_count = self._stale_part(cells, patch.hashes)
        if not part:
            return b"", []
        place, size = part.moved(cells.x, cells.y), part.width * part.height
        if size - stale_count > max(_FEW_CELLS, stale_count):
            return b"", self._divided(place, 2)
        string = patch.string(part)
        if len(string) > most_bytes and size > 1:
            return b"", self._divided(place, math.ceil(len(string) / (_FILL * most_bytes)))
        data = b"".join(self._erasures(place)) + self._going_to(place.x, place.y) + string
        for y in range(part.y, part.bottom):
            self._shown[cells.y + y][place.x : place.right] = patch.hashes[y][part.x : part.right]
        return data, []

    def _stale_part(self, cells: Rect, wanted: Hashes) -> tuple[Rect | None, int]:
        """The rectangle around those that show something else, and how many they are."""
        corners: list[Point] = []
        stale_count = 0
        for y, line in enumerate(wanted):
            shown = self._shown[cells.y + y][cells.x : cells.right]
            if stale := list(differing_indices(shown, line)):
                corners += (stale[0], y), (stale[-1], y)
                stale_count += len(stale)
        return Rect.around(corners) if corners else None, stale_count

    def _divided(self, cells: Rect, parts: int) -> list[Rect]:
        """Across its longer side, since a compact patch has the fewest colours."""
        (x, y, width, height), dots = cells, cells.scaled(self._memory.cell_size)
        if width > 1 and (height == 1 or dots.width >= dots.height):
            return [Rect(x + each.start, y, len(each), height) for each in even_parts(width, parts)]
        return [Rect(x, y + each.start, width, len(each)) for each in even_parts(height, parts)]

    def _erasures(self, cells: Rect) -> Iterator[bytes]:
        """Text stays under an image otherwise, and shows when the terminal drops that."""
        for y in range(cells.y, cells.bottom):
            if TEXT in self._shown[y][cells.x : cells.right]:
                yield self._going_to(cells.x, y) + b"\x1b[%dX" % cells.width

    def _going_to(self, x: int, y: int) -> bytes:
        return b"\x1b[%d;%dH" % (self.area.y + y + 1, self.area.x + x + 1)
