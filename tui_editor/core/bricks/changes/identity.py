"""Which brick of one version of a board is which of another."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.bricks.model.board import FIXED_IDS, MAX_ID, Board

Tiles = frozenset[Point]
RENUMBERED = 0  # the type code that a merge leaves at a brick's old id


class Brick(NamedTuple):
    """A brick that is neither the frame nor water."""

    id: int
    code: int | None
    tiles: Tiles

    @property
    def look(self) -> tuple[int | None, Tiles]:
        """All but the id."""
        return self.code, self.tiles

    @property
    def corner(self) -> Point:
        bounds = Rect.around(self.tiles)
        return bounds.x, bounds.y

    @property
    def shape(self) -> Tiles:
        left, top = self.corner if self.tiles else (0, 0)
        return frozenset((x - left, y - top) for x, y in self.tiles)


def loose_bricks(board: Board) -> dict[int, Brick]:
    return {
        id_: Brick(id_, board.type_code(id_), tiles)
        for id_, tiles in board.bricks().items()
        if id_ not in FIXED_IDS.values()
    }


def later_ids(old: Board, new: Board) -> dict[int, int]:
    """The id that each brick has now, if it is still there. Only a merge changes one."""
    before, after = loose_bricks(old), loose_bricks(new)
    gone = (brick for id_, brick in before.items() if id_ not in after)
    renumbered = (brick for brick in gone if new.type_code(brick.id) == RENUMBERED)
    added = (brick for id_, brick in after.items() if id_ not in before)
    return {id_: id_ for id_ in before if id_ in after} | doubles(renumbered, added)


def likely_ids(old: Board, new: Board) -> dict[int, int]:
    """Like `later_ids`, but a brick's double in its place is that brick, whatever its id."""
    later = later_ids(old, new)
    if old.side != new.side:
        return later
    in_place = doubles(loose_bricks(old).values(), loose_bricks(new).values())
    others = {was: now for was, now in later.items() if now not in in_place.values()}
    return others | in_place


def doubles(old: Iterable[Brick], new: Iterable[Brick]) -> dict[int, int]:
    """The ids of bricks that have the same type and tiles."""
    by_look = {brick.look: brick.id for brick in new}
    return {brick.id: by_look[brick.look] for brick in old if brick.look in by_look}


def proven_ids(old: Board, new: Board, ids: Mapping[int, int]) -> set[int]:
    """The old bricks that `ids` is surely right about, on boards whose tiles are in line.

    A new brick takes an id above all before it, but an undo, a revert or a cherry-pick hands the
    highest ids out again. So an id is proof only below that of a brick which hasn't changed.
    """
    before, after = loose_bricks(old), loose_bricks(new)
    added = after.keys() - ids.values()
    if new.highest_id == MAX_ID or any(id_ <= old.highest_id for id_ in added):
        return set()  # this board's ids are being used again
    standing = doubles(before.values(), after.values())
    unchanged = {id_ for id_, now in standing.items() if ids.get(id_) == now}
    newest = max(unchanged, default=0)
    # Where a brick's double stands in its old place, either of the two may be that brick.
    return unchanged | {id_ for id_ in ids if id_ < newest and id_ not in standing}
