"""Three versions of a board, taken apart into units that merge one by one.

A unit is a loose brick, a single tile of frame, water or floor, or the space past the edge.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.bricks.changes.identity import Brick, Tiles, loose_bricks, proven_ids
from tui_editor.core.bricks.model.board import FIXED_IDS, FLOOR_BITS, Board
from tui_editor.core.documents.merge.three_way import both_changed, three_way

Nature = Literal["edge", "brick", "fixed", "floor"]
ABSENT = Brick(0, None, frozenset())
BASE, OURS, THEIRS = range(3)
SIDES = (OURS, THEIRS)


class Unit(NamedTuple):
    """A unit's state in the base, ours and theirs.

    The code of a fixed tile is its id, that of a floor its bits, and that of the edge the side.
    """

    nature: Nature
    states: tuple[Brick, ...]
    is_proven: bool = True  # the states are surely of one unit, and not of look-alikes

    @property
    def tiles(self) -> Tiles | None:
        """What it covers when merged; None if the sides disagree."""
        base, ours, theirs = self.states
        if both_changed(base.look, ours.look, theirs.look) and not self.merges_in_parts:
            return None
        if both_changed(base.tiles, ours.tiles, theirs.tiles):
            return None
        return three_way(base.tiles, ours.tiles, theirs.tiles)

    @property
    def merges_in_parts(self) -> bool:
        """Whether one side may give it its place, and the other its type."""
        base, ours, theirs = self.states
        if self.nature == "brick":
            return self.is_proven and base.shape == ours.shape == theirs.shape
        return self.nature != "edge" and ABSENT not in (ours, theirs)

    @property
    def differs(self) -> bool:
        return self.states[OURS].look != self.states[THEIRS].look

    def is_changed(self, side: int) -> bool:
        return self.states[side].look != self.states[BASE].look

    def is_remade(self, side: int) -> bool:
        """Whether a side did more than move or retype a brick, or changed a tile at all."""
        if self.nature == "brick":
            return self.states[side].shape != self.states[BASE].shape
        return self.nature != "edge" and self.is_changed(side)


def taken_apart(
    boards: Sequence[Board], areas: Sequence[Rect], ids: Sequence[Mapping[int, int]]
) -> list[Unit]:
    """The boards are superimposed, and `ids` has each side's for the base's. The edge is first."""
    every = frozenset(boards[BASE].area.points())
    edges = tuple(Brick(0, area.width, every - set(area.points())) for area in areas)
    units = [Unit("edge", edges), *_bricks(boards, ids)]
    for tile in boards[BASE].area.points():
        units += _tile("fixed", tile, [_fixed_id(board, tile) for board in boards])
        units += _tile("floor", tile, [board.form_at(tile) & FLOOR_BITS for board in boards])
    return units


def _fixed_id(board: Board, tile: Point) -> int:
    """That of the frame or of water, if either is on the tile, or else 0."""
    brick = board.id_at(tile)
    return brick if brick in FIXED_IDS.values() else 0


def _tile(nature: Nature, tile: Point, codes: Sequence[int]) -> list[Unit]:
    states = (Brick(code, code, frozenset([tile])) if code else ABSENT for code in codes)
    return [Unit(nature, tuple(states))] if any(codes) else []


def _bricks(boards: Sequence[Board], ids: Sequence[Mapping[int, int]]) -> Iterator[Unit]:
    old, *bricks = map(loose_bricks, boards)
    sides = list(zip(bricks, ids, strict=True))
    base, ours, theirs = boards
    our_ids, their_ids = ids
    proven = proven_ids(base, ours, our_ids) & proven_ids(base, theirs, their_ids)
    for id_, brick in old.items():
        states = (side[later[id_]] if id_ in later else ABSENT for side, later in sides)
        yield Unit("brick", (brick, *states), id_ in proven)
    mine, other = (
        {side[id_].look: side[id_] for id_ in sorted(side.keys() - later.values())}
        for side, later in sides
    )
    for look in mine | other:
        yield Unit("brick", (ABSENT, mine.get(look, ABSENT), other.get(look, ABSENT)))
