"""All the positions that a walker with no gravity can get to.

It can move by one pixel along either axis, so they are just those that are joined to its own.
"""

from collections.abc import Iterator

from tui_editor.core.base.geometry import Rect

from .bit_rows import flooded
from .strips import BitStrip, Strips
from .terrain import StageTerrain


class Flood:
    def __init__(self, terrain: StageTerrain, extent: Rect) -> None:
        self.strips = Strips(extent, 1, lambda window, own: BitStrip(terrain, window, own))
        self._seeds: list[tuple[BitStrip, int, int, int]] = []  # with a row, bits and a way to go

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

    def _seed(self, strip: BitStrip, y: int, bits: int) -> None:
        self._seeds += [(strip, y, bits, 1), (strip, y - 1, bits, -1)]

    def _pour(self, strip: BitStrip, y: int, bits: int, way: int) -> None:
        """Up or down, for as long as there is anything new. The first and last rows are walls."""
        free, visited = strip.free, strip.visited
        margins = ~strip.own
        while bits := bits & (unvisited := free[y] ^ visited[y]):
            if (bits << 1 | bits >> 1) & unvisited & ~bits:
                wider = flooded(bits, unvisited)
                self._seeds.append((strip, y - way, wider ^ bits, -way))
                bits = wider
            visited[y] |= bits
            if bits & margins:
                for other, part in self.strips.beside(strip, bits):
                    self._seed(other, y, part)
            y += way
