"""The stage cut into upright strips, whose rows of positions are integers of a handy width.

A strip's window also has a margin on each side, so that a whole arc can be followed within it.
"""

from collections.abc import Callable, Iterator

from tui_editor.core.base.geometry import Rect

from .bit_rows import rows_covered, span
from .terrain import StageTerrain

_WIDTH = 2000  # positions; wider rows share more work, and make each step of it dearer


class BitStrip:
    """Rows are counted from the top of the window, and bits from its left."""

    def __init__(self, terrain: StageTerrain, window: Rect, own: int) -> None:
        self.window = window
        self.own = own  # the bits that aren't in a margin
        self.obstacles = walls, _, voids = terrain.within(window)
        self.free = rows_covered(walls + voids, window, inverted=True)
        self.visited = [0] * window.height  # at the end of some tick, in the margins too


class Strips[S: BitStrip]:
    """Each is made when the walker first comes to it."""

    def __init__(self, extent: Rect, margin: int, make: Callable[[Rect, int], S]) -> None:
        self.extent = extent
        self.made: dict[int, S] = {}
        self._margin = margin
        self._width = max(_WIDTH, margin)
        self._make = make

    def holding(self, x: int) -> S:
        index = (x - self.extent.x) // self._width
        if index not in self.made:
            left = self.extent.x + index * self._width
            right = left + self._width
            first = max(left - self._margin, self.extent.x)
            last = min(right + self._margin, self.extent.right)
            window = self.extent._replace(x=first, width=last - first)
            self.made[index] = self._make(window, span(left - first, min(right, last) - first))
        return self.made[index]

    def beside(self, strip: S, bits: int) -> Iterator[tuple[S, int]]:
        """Those of a strip's bits that are in its margins, as the bits of their own strips."""
        left_margin = (strip.own & -strip.own) - 1
        for part in (bits & left_margin, bits & ~(strip.own | left_margin)):
            if part:
                other = self.holding(strip.window.x + part.bit_length() - 1)
                shift = strip.window.x - other.window.x
                yield other, part << shift if shift > 0 else part >> -shift
