"""A block of tiles that is on no layer: a brush, or a copy."""

from array import array
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.model.tiles import GID_BYTES, TileChunk, Tiles, gids_in
from tui_editor.core.tiled.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y

Turning = Literal["across", "down", "right", "left"]  # two ways to flip, and two to turn


class Stamp(NamedTuple):
    """Its empty cells leave what is under them, unless it is the eraser."""

    rows: tuple[bytes, ...]

    @classmethod
    def of(cls, rows: Iterable[Iterable[int]]) -> Stamp:
        return cls(tuple(array("I", row).tobytes() for row in rows))

    @classmethod
    def taken_from(cls, tiles: Tiles, area: Rect) -> Stamp:
        return cls(tiles.rows_in(area))

    @property
    def size(self) -> Point:
        return len(self.rows[0]) // GID_BYTES, len(self.rows)

    @property
    def first_gid(self) -> int:
        return gids_in(self.rows[0])[0]

    @property
    def is_blank(self) -> bool:
        return not any(row.strip(b"\0") for row in self.rows)

    def chunk_at(self, corner: Point) -> TileChunk:
        return TileChunk(Rect(*corner, *self.size), self.rows)

    def gids(self) -> set[int]:
        """All but 0."""
        return {gid for row in self.rows for gid in set(gids_in(row))} - {0}

    def renumbered(self, new_gid: Callable[[int], int]) -> Stamp:
        changes = {0: 0} | {gid: new_gid(gid) for gid in self.gids()}
        return Stamp.of(map(changes.__getitem__, gids_in(row)) for row in self.rows)

    def turned(self, way: Turning) -> Stamp:
        match way:
            case "across":
                mirrored = Stamp.of(gids_in(row)[::-1] for row in self.rows)
                return mirrored.renumbered(lambda gid: gid ^ FLIP_X)
            case "down":
                return Stamp(self.rows[::-1]).renumbered(lambda gid: gid ^ FLIP_Y)
            case "right":
                return self._transposed().turned("across")
            case "left":
                return self._transposed().turned("down")

    def _transposed(self) -> Stamp:
        columns = zip(*map(gids_in, self.rows), strict=True)
        return Stamp.of(columns).renumbered(_transposed_gid)


ERASER = Stamp.of([[0]])


def with_flags_added(gid: int, flags: int) -> int:
    """A tile that may be flipped already, flipped again as a gid's flags say."""
    if flags & FLIP_DIAGONAL:
        gid = _transposed_gid(gid)
    return gid ^ (flags & (FLIP_X | FLIP_Y))


def _transposed_gid(gid: int) -> int:
    """Tiled flips on the diagonal first, so doing that last swaps the two other flips."""
    if bool(gid & FLIP_X) != bool(gid & FLIP_Y):
        gid ^= FLIP_X | FLIP_Y
    return gid ^ FLIP_DIAGONAL
