"""Comparing and moving whole layers of tiles, a row at a time."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import ne
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.model.tiles import GID_BYTES, Run, TileChunk, Tiles, gids_in

_STRETCH = re.compile(rb"\x01+(?:\x00{1,2}\x01+)*")  # of flags; a short gap doesn't end it
_NEAR = 3  # columns


class Stretch(NamedTuple):
    """Some cells of one row."""

    x: int
    y: int
    flags: bytes  # 1 for each cell that counts

    @property
    def right(self) -> int:
        return self.x + len(self.flags)


class Patch(NamedTuple):
    """Neighbouring cells."""

    stretches: list[Stretch]

    @property
    def size(self) -> int:
        return sum(stretch.flags.count(1) for stretch in self.stretches)

    @property
    def middle(self) -> Point:
        """One of its own cells."""
        x, y, flags = self.stretches[(len(self.stretches) - 1) // 2]
        return x + flags.index(1, (len(flags) - 1) // 2), y

    def ends(self) -> Iterator[Point]:
        """The first and the last cell of each stretch."""
        for stretch in self.stretches:
            yield from ((stretch.x, stretch.y), (stretch.right - 1, stretch.y))


def filled_rows(tiles: Tiles) -> Iterator[Run]:
    for area, rows in tiles.chunks:
        blank = bytes(GID_BYTES * area.width)
        yield from ((area.x, y, row) for y, row in enumerate(rows, area.y) if row != blank)


def count_filled(rows: Iterable[Run]) -> int:
    lists = (gids_in(row).tolist() for _, _, row in rows)
    return sum(len(gids) - gids.count(0) for gids in lists)


def used_gids(tiles: Tiles) -> set[int]:
    return set().union(*map(gids_in, {row for _, _, row in filled_rows(tiles)}))


def unlike_rows(old: Tiles, new: Tiles) -> Iterator[tuple[int, int, bytes, bytes]]:
    """The column, row, old gids and new gids of runs that differ. No two runs overlap."""
    spans = defaultdict[int, list[Point]](list)
    for area, _ in set(old.chunks) ^ set(new.chunks):
        for y in range(area.y, area.bottom):
            spans[y].append((area.x, area.right))
    for y in sorted(spans):
        for left, right in _joined(spans[y]):
            before, after = old.row(left, y, right - left), new.row(left, y, right - left)
            if before != after:
                yield left, y, before, after


def _joined(spans: list[Point]) -> Iterator[Point]:
    (left, right), *others = sorted(spans)
    for start, end in others:
        if start > right:
            yield left, right
            left = start
        right = max(right, end)
    yield left, right


def are_alike(old: Tiles, new: Tiles) -> bool:
    return not any(unlike_rows(old, new))


def unlike_flags(old: bytes, new: bytes) -> bytes:
    return bytes(map(ne, gids_in(old), gids_in(new), strict=True))


def changed_patches(old: Tiles, new: Tiles) -> list[Patch]:
    rows = unlike_rows(old, new)
    return patches(Stretch(x, y, unlike_flags(before, after)) for x, y, before, after in rows)


def patches(rows: Iterable[Stretch]) -> list[Patch]:
    """The flagged cells in groups of neighbours. Both are in reading order."""
    stretches = [
        Stretch(x + found.start(), y, found[0])
        for x, y, flags in rows
        for found in _STRETCH.finditer(flags)
    ]
    leaders = list(range(len(stretches)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    above = 0  # the first stretch that a later one may still touch
    for index, (x, y, flags) in enumerate(stretches):
        while (stretches[above].y, stretches[above].right + _NEAR) <= (y - 1, x):
            above += 1
        other = above
        while (stretches[other].y, stretches[other].x - _NEAR) < (y - 1, x + len(flags)):
            leaders[leader(other)] = leader(index)
            other += 1
    groups = defaultdict[int, list[Stretch]](list)
    for index, stretch in enumerate(stretches):
        groups[leader(index)].append(stretch)
    return list(map(Patch, groups.values()))


def renumbered(tiles: Tiles, new_gid: Callable[[int], int]) -> Tiles:
    table = {gid: new_gid(gid) for gid in used_gids(tiles) | {0}}
    if all(old == new for old, new in table.items()):
        return tiles

    @cache
    def translated(row: bytes) -> bytes:
        return array("I", map(table.__getitem__, gids_in(row))).tobytes()

    chunks = [TileChunk(area, tuple(map(translated, rows))) for area, rows in tiles.chunks]
    return Tiles(chunks, tiles.growth)


def moved(tiles: Tiles, dx: int, dy: int) -> Tiles:
    return Tiles([TileChunk(area.moved(dx, dy), rows) for area, rows in tiles.chunks], tiles.growth)


def cut_to(area: Rect, *layers: Tiles) -> Tiles:
    """A finite layer of this area, from others laid over each other."""
    pile = Tiles([chunk for tiles in layers for chunk in tiles.chunks], None)
    rows = (pile.row(area.x, y, area.width) for y in range(area.y, area.bottom))
    return Tiles([TileChunk(area, tuple(rows))], None)
