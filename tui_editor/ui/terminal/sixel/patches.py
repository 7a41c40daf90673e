"""Rectangles of cells as pixels and as sixel. The work is kept, since loops and keys repeat it."""

from collections.abc import Hashable
from functools import cached_property
from itertools import batched

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.cutouts.composing import composed
from tui_editor.core.graphics.protocols import sixel

from .cutout_index import CutoutIndex

MOST_KEPT = 12_000_000  # bytes, of hashes and again of strings
_BYTES_A_HASH, _BYTES_A_CUTOUT = 48, 200  # about, in memory

Hashes = tuple[tuple[int, ...], ...]  # of each cell's pixels, by line


class _KeptWork[V](dict[Hashable, V]):
    """It starts again when it is full."""

    _size = 0

    def keep(self, key: Hashable, value: V, size: int) -> V:
        self._size += size
        if self._size > MOST_KEPT:
            self.clear()
            self._size = size
        self[key] = value
        return value


class PatchMemory:
    def __init__(self, cell_size: Point) -> None:
        self.cell_size = cell_size
        self.hashes = _KeptWork[Hashes]()  # by an area, and what lies in it
        self.strings = _KeptWork[bytes]()  # by the hashes


class PixelPatch:
    """Some cells of a picture. It is composed only if kept work doesn't give what is asked."""

    def __init__(self, cutouts: CutoutIndex, cells: Rect, memory: PatchMemory) -> None:
        self._memory = memory
        self._dots = cells.scaled(memory.cell_size)
        contents, self._group = cutouts.within(self._dots)
        size = cells.width * cells.height * _BYTES_A_HASH + len(contents) * _BYTES_A_CUTOUT
        key = cells, contents
        self.hashes = memory.hashes.get(key) or memory.hashes.keep(key, self._hashed(), size)

    def string(self, part: Rect) -> bytes:
        """For some of its cells, counted from its own top left."""
        key = tuple(line[part.x : part.right] for line in self.hashes[part.y : part.bottom])
        if string := self._memory.strings.get(key):
            return string
        string = sixel.encode(self._image.crop(part.scaled(self._memory.cell_size).edges))
        size = len(string) + part.width * part.height * _BYTES_A_HASH
        return self._memory.strings.keep(key, string, size)

    @cached_property
    def _image(self) -> Image.Image:
        return composed([self._group], self._dots)

    def _hashed(self) -> Hashes:
        across, down = self._memory.cell_size
        lines = sixel.columns_by_band(self._image, down)
        return tuple(tuple(map(hash, batched(line, across, strict=True))) for line in lines)
