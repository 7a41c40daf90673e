"""Which brick, and which tile, of one version of a board is which of another."""

from collections.abc import Callable, Hashable, Iterable
from itertools import product
from typing import NamedTuple

from ..base.geometry import Point, Rect
from .model import FIXED_IDS, FLOOR_BITS, Board

Tiles = frozenset[Point]


class Brick(NamedTuple):
    """A brick that is neither the frame nor water."""

    id: int
    code: int | None
    tiles: Tiles

    @property
    def corner(self) -> Point:
        return Rect.around(self.tiles)[:2]

    @property
    def shape(self) -> Tiles:
        left, top = self.corner
        return frozenset((x - left, y - top) for x, y in self.tiles)


def loose_bricks(board: Board) -> list[Brick]:
    return [
        Brick(id_, board.type_code(id_), tiles)
        for id_, tiles in board.bricks().items()
        if id_ not in FIXED_IDS.values()
    ]


def pair_bricks(old: Iterable[Brick], new: Iterable[Brick]) -> dict[Brick, Brick]:
    """What each old brick became. An id alone proves nothing, since a freed id is used again."""
    keys: tuple[Callable[[Brick], Hashable], ...] = (
        lambda brick: (brick.id, brick.tiles),
        lambda brick: (brick.id, brick.code, brick.shape),
        lambda brick: (brick.code, brick.tiles),
        lambda brick: brick.id,  # reshaped, if the two share a tile
    )
    pairs: dict[Brick, Brick] = {}
    for key in keys:
        taken = set(pairs.values())
        waiting = {key(brick): brick for brick in new if brick not in taken}
        for brick in old:
            found = None if brick in pairs else waiting.get(key(brick))
            if found and (key is not keys[-1] or found.tiles & brick.tiles):
                pairs[brick] = found
    return pairs


def superimposed(base: Board, *sides: Board) -> tuple[list[Board], list[Rect]]:
    """The boards enlarged to one size, with their contents in line, and where each lies in it.

    Resizing at the top or the left changes every tile's coordinates, though nothing moved.
    """
    areas = [base.area, *(_area_on(base, side) for side in sides)]
    left, top = min(area.x for area in areas), min(area.y for area in areas)
    areas = [area.moved(-left, -top) for area in areas]
    whole = max(max(area.right, area.bottom) for area in areas)
    pairs = zip((base, *sides), areas, strict=True)
    return [window(board, Rect(-area.x, -area.y, whole, whole)) for board, area in pairs], areas


def window(board: Board, square: Rect) -> Board:
    """The tiles in a square, which may reach past the board."""
    tiles = sorted(square.points())
    ids, forms = bytes(map(board.id_at, tiles)), bytes(map(board.form_at, tiles))
    return board._replace(side=square.width, ids=ids, forms=forms)


def _area_on(base: Board, board: Board) -> Rect:
    """Where a board lies on its base, if it was resized: at an edge, or centred."""

    def content(source: Board, tile: Point) -> tuple[int, int]:
        return source.id_at(tile), source.form_at(tile) & FLOOR_BITS

    def agreement(area: Rect) -> int:
        return sum(
            content(base, (x, y)) == content(board, (x - area.x, y - area.y)) != (0, 0)
            for x, y in base.area.points()
        )

    growth = board.side - base.side
    offsets = product(dict.fromkeys((0, growth, growth // 2)), repeat=2)
    return max((board.area.moved(-dx, -dy) for dx, dy in offsets), key=agreement)
