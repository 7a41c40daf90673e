"""A tile layer's gids, unpacked from any of Tiled's encodings."""

import io
import math
import sys
import zlib
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, groupby

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.text import shortened

from . import gid_lists, schema
from .files import unbase64

FilledCell = tuple[int, int]  # column and gid
_Errors = tuple[type[Exception], ...]
GID_BYTES = 4
_PIECE = 8 * MIB
_BLOCK = 16  # Tiled measures an infinite map in squares of this many tiles


class TileGrid:
    """The filled cells of one layer, by row."""

    def __init__(self, layer: schema.LayerSpec, chunks: Sequence[schema.Chunk]) -> None:
        self.counts: Counter[int] = Counter()  # of each gid but 0
        self._rows: dict[int, list[tuple[int, memoryview]]] = defaultdict(list)
        for chunk in sorted(chunks, key=lambda chunk: chunk.x):
            gids = memoryview(unpacked(layer, chunk))
            self.counts.update(filter(None, gids))
            for row in range(chunk.height):
                run = gids[row * chunk.width : (row + 1) * chunk.width]
                if any(run):
                    self._rows[chunk.y + row].append((chunk.x, run))
        self._row_numbers = sorted(self._rows)
        self.bounds = Rect.union([chunk.area for chunk in chunks] or [Rect(0, 0, 1, 1)])

    def within(
        self, area: Rect, order: str = "right-down"
    ) -> Iterator[tuple[int, list[FilledCell]]]:
        """Each row's number and its filled cells, in one of Tiled's render orders."""
        rows = self._row_numbers[
            bisect_left(self._row_numbers, area.y) : bisect_left(self._row_numbers, area.bottom)
        ]
        for row in reversed(rows) if order.endswith("up") else rows:
            cells: list[FilledCell] = []
            for first, run in self._clipped(row, area):
                cells += compress(enumerate(run, first), run)
            yield row, cells[::-1] if order.startswith("left") else cells

    def outside(self, area: Rect) -> Iterator[tuple[int, int, int]]:
        """The column, row and gid of each filled cell that isn't in the area."""
        whole = self.bounds
        strips = [whole]
        if _has_cells(area) and area.overlaps(whole):
            strips = [
                whole._replace(height=area.y - whole.y),
                whole._replace(y=area.bottom, height=whole.bottom - area.bottom),
                area._replace(x=whole.x, width=area.x - whole.x),
                area._replace(x=area.right, width=whole.right - area.right),
            ]
        for strip in filter(_has_cells, strips):
            for row, cells in self.within(strip):
                yield from ((column, row, gid) for column, gid in cells)

    def _clipped(self, row: int, area: Rect) -> Iterator[tuple[int, memoryview]]:
        for first, run in self._rows[row]:
            skip = max(0, area.x - first)
            yield first + skip, run[skip : max(0, area.right - first)]

    def rectangles[Sort](self, sorts: Mapping[int, Sort]) -> list[tuple[Sort, Rect]]:
        """The filled cells as rectangles: runs along each row, joined with equal runs below.

        `sorts` is by gid, and only cells of one sort are joined.
        """
        found: list[tuple[Sort, Rect]] = []
        ending_at: dict[tuple[Sort, int, int, int], int] = {}
        for row, cells in self.within(self.bounds):
            for sort, alike in groupby(cells, lambda cell: sorts[cell[1]]):
                for left, width in _runs(alike):
                    index = ending_at.pop((sort, left, width, row), len(found))
                    if index == len(found):
                        found.append((sort, Rect(left, row, width, 0)))
                    _, run = found[index]
                    found[index] = sort, run._replace(height=run.height + 1)
                    ending_at[sort, left, width, row + 1] = index
        return found


def _has_cells(area: Rect) -> bool:
    return area.width > 0 and area.height > 0


def _runs(cells: Iterable[FilledCell]) -> Iterator[tuple[int, int]]:
    """The first column and the width of each stretch of neighbouring cells."""
    left = right = 0
    for column, _ in cells:
        if column != right:
            if right > left:
                yield left, right - left
            left = column
        right = column + 1
    if right > left:
        yield left, right - left


def filled_area(layer: schema.LayerSpec, chunk: schema.Chunk) -> Rect | None:
    """The part of a chunk that counts towards an infinite map's size."""
    if max(chunk.width, chunk.height) <= _BLOCK:  # Tiled saves no empty chunk
        return chunk.area
    blocks = []
    for row, cells in TileGrid(layer, [chunk]).within(chunk.area):
        for column, _ in (cells[0], cells[-1]):
            blocks.append((column // _BLOCK, row // _BLOCK))
    return Rect.around(blocks).scaled((_BLOCK, _BLOCK)) if blocks else None


def unpacked(layer: schema.LayerSpec, chunk: schema.Chunk) -> array[int]:
    """A chunk's gids, row after row."""
    if isinstance(chunk.data, array):
        gids = chunk.data
    elif not isinstance(chunk.data, str):
        gids = gid_lists.from_list(chunk.data)
    elif layer.encoding.lower() == "base64":
        gids = _from_packed(unbase64(chunk.data), layer.compression.lower(), chunk)
    elif layer.encoding.lower() == "csv":
        gids = gid_lists.from_csv(chunk.data)
    else:
        raise FormatError(f"unknown encoding '{shortened(layer.encoding)}'")
    _require_count(len(gids), chunk)
    return gids


def _from_packed(packed: bytes, method: str, chunk: schema.Chunk) -> array[int]:
    gids, limit = array("I"), GID_BYTES * chunk.width * chunk.height
    if limit > _PIECE:  # measured first, so that data of the wrong size is never held
        size = sum(map(len, _inflated(packed, method, limit)))
        _require_count(math.ceil(size / GID_BYTES), chunk)
    try:
        for part in _inflated(packed, method, limit):
            gids.frombytes(part)
    except ValueError:
        raise FormatError("the tiles' data ends in the middle of a gid") from None
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _require_count(count: int, chunk: schema.Chunk) -> None:
    if count != (wanted := chunk.width * chunk.height):
        found = "more" if count > wanted else f"{count:,}"
        raise FormatError(f"expected {chunk.width}×{chunk.height} tiles, found {found}")


def _inflated(data: bytes, method: str, limit: int) -> Iterator[bytes]:
    """The bytes in pieces, ending soon after `limit` however many the data would unpack to."""
    if not method:
        yield data
        return
    read, damage = _reader(data, method)
    try:
        while limit >= 0 and (piece := read(min(_PIECE, limit + GID_BYTES))):
            limit -= len(piece)
            yield piece
    except damage:
        raise FormatError(f"the {method} data is damaged") from None


def _reader(data: bytes, method: str) -> tuple[Callable[[int], bytes], _Errors]:
    """A function that unpacks so many more bytes, and what it raises on damage."""
    if method in ("gzip", "zlib"):
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header

        def read(size: int) -> bytes:
            nonlocal data
            piece = stream.decompress(data, size)
            data = stream.unconsumed_tail
            return piece

        return read, (zlib.error,)
    if method == "zstd":
        from compression import zstd  # few maps need it

        return zstd.ZstdFile(io.BytesIO(data)).read, (zstd.ZstdError, EOFError)
    raise FormatError(f"unknown compression '{shortened(method)}'; Tiled has gzip, zlib and zstd")
