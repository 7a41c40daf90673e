"""The cells of one tile layer. An edit makes new rows, and shares all the others."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect

GID_BYTES = 4
_BUCKET = (64, 64)  # cells; chunks are filed under the squares of this size that they touch
_FEW_CHUNKS = 16

Run = tuple[int, int, bytes]  # the first column, the row, and gids in this machine's byte order


def packed_gid(gid: int) -> bytes:
    return gid.to_bytes(GID_BYTES, sys.byteorder)


def gids_in(packed: bytes) -> memoryview:
    return memoryview(packed).cast("I")


class TileChunk(NamedTuple):
    area: Rect
    rows: tuple[bytes, ...]

    @classmethod
    def blank(cls, area: Rect) -> TileChunk:
        return cls(area, (bytes(GID_BYTES * area.width),) * area.height)

    @property
    def is_blank(self) -> bool:
        return self.rows.count(bytes(GID_BYTES * self.area.width)) == len(self.rows)


class _Layout:
    """Where the chunks lie, which most edits leave as it is."""

    def __init__(self, areas: Sequence[Rect]) -> None:
        self._areas = areas

    @cached_property
    def bounds(self) -> Rect | None:
        return Rect.union(self._areas) if self._areas else None

    def touching(self, area: Rect) -> list[int]:
        """The indexes of the chunks that an area touches, in order."""
        near: Iterable[int] = range(len(self._areas))
        buckets = area.squares_under(_BUCKET)
        if max(_FEW_CHUNKS, buckets.width * buckets.height) < len(self._areas):
            near = sorted({index for at in buckets.points() for index in self._filed.get(at, ())})
        return [index for index in near if self._areas[index].overlaps(area)]

    @cached_property
    def _filed(self) -> dict[Point, list[int]]:
        filed: dict[Point, list[int]] = {}
        for index, area in enumerate(self._areas):
            for bucket in area.squares_under(_BUCKET).points():
                filed.setdefault(bucket, []).append(index)
        return filed


class Tiles:
    """A finite layer is one chunk. An infinite one gains chunks, after those that it has.

    Where chunks overlap, the later one counts, as in Tiled.
    """

    def __init__(
        self, chunks: Sequence[TileChunk], growth: Point | None, layout: _Layout | None = None
    ) -> None:
        self.chunks = chunks
        self.growth = growth  # the size of a new chunk; None for a finite layer
        self._layout = layout or _Layout([chunk.area for chunk in chunks])

    @property
    def bounds(self) -> Rect | None:
        """Around all its chunks, if it has any."""
        return self._layout.bounds

    @property
    def limits(self) -> Rect | None:
        """A finite layer's cells."""
        return None if self.growth else self.bounds

    def can_hold(self, cell: Point) -> bool:
        return bool(self.growth or self._layout.touching(Rect(*cell, 1, 1)))

    def at(self, x: int, y: int) -> int:
        return gids_in(self.row(x, y, 1))[0]

    def row(self, x: int, y: int, width: int) -> bytes:
        """So many cells from a place, with 0 where the layer has none."""
        cells = bytes(GID_BYTES * width)
        for left, _, run in self.runs(Rect(x, y, width, 1)):
            cells = _spliced(cells, left - x, run)
        return cells

    def rows_in(self, area: Rect) -> tuple[bytes, ...]:
        return tuple(self.row(area.x, y, area.width) for y in range(area.y, area.bottom))

    def chunks_in(self, area: Rect) -> list[TileChunk]:
        return [self.chunks[index] for index in self._layout.touching(area)]

    def runs(self, area: Rect) -> Iterator[Run]:
        """The parts of rows that lie in an area, chunk by chunk."""
        for own, rows in self.chunks_in(area):
            left, right = max(area.x, own.x), min(area.right, own.right)
            columns = slice(GID_BYTES * (left - own.x), GID_BYTES * (right - own.x))
            for y in range(max(area.y, own.y), min(area.bottom, own.bottom)):
                yield left, y, rows[y - own.y][columns]

    def changed(self, gids: Mapping[Point, int]) -> Tiles:
        return self.with_runs((x, y, packed_gid(gid)) for (x, y), gid in gids.items())

    def with_runs(self, runs: Iterable[Run]) -> Tiles:
        """What falls outside a finite layer is left out. With no change, it is the same object."""
        runs = list(runs)
        grown = self._grown_for(runs)
        edited: dict[int, list[bytes]] = {}
        for x, y, run in runs:
            for index in grown._layout.touching(Rect(x, y, len(run) // GID_BYTES, 1)):
                area, rows = grown.chunks[index]
                if index not in edited:
                    edited[index] = list(rows)
                row = edited[index][y - area.y]
                if (new_row := _spliced(row, x - area.x, run)) != row:
                    edited[index][y - area.y] = new_row
        chunks = list(grown.chunks)
        for index, new_rows in edited.items():
            chunks[index] = TileChunk(chunks[index].area, tuple(new_rows))
        if all(chunks[index] == grown.chunks[index] for index in edited):
            return self
        return Tiles(chunks, self.growth, grown._layout)

    def _grown_for(self, runs: Sequence[Run]) -> Tiles:
        """With a chunk under each of these tiles."""
        if not self.growth:
            return self
        squares: set[Point] = set()
        for x, y, run in runs:
            if run.strip(b"\0"):
                area = Rect(x, y, len(run) // GID_BYTES, 1)
                squares.update(area.squares_under(self.growth).points())
        new = []
        for column, row in sorted(squares):
            area = Rect(column, row, 1, 1).scaled(self.growth)
            if not any(own.contains(area) for own, _ in self.chunks_in(area)):
                new.append(TileChunk(area, self.rows_in(area)))
        return Tiles([*self.chunks, *new], self.growth) if new else self


def _spliced(row: bytes, column: int, run: bytes) -> bytes:
    """A row with a run laid over it, which may stick out at either end."""
    start = GID_BYTES * column
    if start < 0:
        start, run = 0, run[-start:]
    run = run[: len(row) - start]
    return row[:start] + run + row[start + len(run) :]
