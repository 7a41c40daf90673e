"""All the positions that a walker with no gravity can get to.

It can move by one pixel along either axis, so they are just those that are joined to its own.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import batched
from operator import and_, or_

from tui_editor.core.base.geometry import Rect

from .bit_rows import flooded
from .strips import BitStrip, Strips
from .terrain import StageTerrain

_BLOCK = 12  # rows, which a straight corridor goes through in one step


class _FloodStrip(BitStrip):
    def __init__(self, terrain: StageTerrain, window: Rect, own: int) -> None:
        super().__init__(terrain, window, own)
        # For each block, the columns that are free in some of its rows and not in others.
        self.uneven = [
            reduce(or_, rows) ^ reduce(and_, rows)
            for rows in batched(self.free, _BLOCK, strict=False)
        ]


class Flood:
    def __init__(self, terrain: StageTerrain, extent: Rect) -> None:
        self.strips = Strips(extent, 1, lambda window, own: _FloodStrip(terrain, window, own))
        self._seeds: list[
            tuple[_FloodStrip, int, int, int]
        ] = []  # with a row, bits and a way to go

    def add(self, x: int, y: int) -> None:
        strip = self.strips.holding(x)
        self._seed(strip, y - strip.window.y, 1 << (x - strip.window.x))

    def run(self) -> Iterator[BitStrip]:
        """Until nothing new is found. After each piece of the work, yields its strip."""
        while self._seeds:
            strip, y, bits, way = self._seeds.pop()
            if bits & strip.free[y] & ~strip.visited[y]:
                self._pour(strip, y, bits, way)
                yield strip

    def _seed(self, strip: _FloodStrip, y: int, bits: int) -> None:
        self._seeds += [(strip, y, bits, 1), (strip, y - 1, bits, -1)]

    def _pour(self, strip: _FloodStrip, y: int, bits: int, way: int) -> None:
        """Up or down, for as long as there is anything new. The first and last rows are walls."""
        free, visited, uneven = strip.free, strip.visited, strip.uneven
        entry = 0 if way > 0 else _BLOCK - 1  # the row of a block that is met first
        margins = ~strip.own
        while bits := bits & (unvisited := free[y] ^ visited[y]):
            beside = bits << 1 | bits >> 1
            if beside & unvisited & ~bits:
                wider = flooded(bits, unvisited)
                self._seeds.append((strip, y - way, wider ^ bits, -way))
                bits, beside = wider, wider << 1 | wider >> 1
            if bits & margins:
                for other, part in self.strips.beside(strip, bits):
                    self._seed(other, y, part)
            if y % _BLOCK == entry and not (bits | beside) & uneven[y // _BLOCK]:
                block = slice(y - entry, y - entry + _BLOCK)
                visited[block] = map(bits.__or__, visited[block])
                y += way * _BLOCK
            else:
                visited[y] |= bits
                y += way
