"""A board's conflicts, in a designer's words."""

from collections.abc import Collection, Sequence

from tui_editor.core.bricks.changes.diff import floor_name, tile_edit, type_name, where
from tui_editor.core.bricks.changes.identity import Tiles
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.documents.merge.three_way import Conflict

from .things import ABSENT, BASE, OURS, SIDES, Thing

_TOLD = 3  # changes named for each side of a conflict


def _name(thing: Thing, side: int, boards: Sequence[Board]) -> str:
    state = thing.states[side]
    if thing.nature == "floor":
        return floor_name(boards[side], state.corner)
    return boards[side].brick_name(state.id)


def _change(thing: Thing, side: int, boards: Sequence[Board]) -> str:
    old, new = thing.states[BASE], thing.states[side]
    if old.look == new.look:
        return ""
    if thing.nature == "edge":
        return f"made the board {new.code}×{new.code}"
    if old is ABSENT:
        return f"added {_name(thing, side, boards)} {where(new.tiles)}"
    name = _name(thing, BASE, boards)
    if new is ABSENT:
        return f"removed {name} {where(old.tiles)}"
    new_type = _type(thing, side, boards)
    if old.tiles == new.tiles:
        return f"changed {name} to {new_type}"
    is_retyped = old.code != new.code and not thing.merges_in_parts
    return tile_edit(old, new, name) + f" and made it {new_type}" * is_retyped


def _type(thing: Thing, side: int, boards: Sequence[Board]) -> str:
    if thing.nature == "brick":
        return type_name(boards[side], thing.states[side])
    return _name(thing, side, boards)


def place_conflict(
    group: Sequence[Thing], boards: Sequence[Board], unsure: Collection[int]
) -> Conflict:
    """`unsure` has the sides whose tiles couldn't be told, if the conflict comes of that."""
    told = []
    for side in SIDES:
        changes = [change for thing in group if (change := _change(thing, side, boards))]
        if side in unsure:
            changes.insert(0, "may have shifted, turned or replaced the whole board")
        if len(changes) > _TOLD + 1:
            changes[_TOLD:] = [f"{len(changes) - _TOLD} more changes"]
        told.append(" and ".join(changes))
    if unsure:
        return Conflict("the whole layout", told[0], told[1])
    if group[0].nature == "edge":
        return Conflict("the board's size", told[0], told[1])
    mine, other = (
        frozenset().union(*(t.states[side].tiles - t.states[BASE].tiles for t in group))
        for side in SIDES
    )
    first = group[0].states[BASE].tiles
    if len(group) == 1 and first:
        return _at(first, f"{_name(group[0], BASE, boards)} {where(first)}", told)
    tiles = mine & other or mine | other or first  # where both arrived
    return _at(tiles, f"the tile{'s' * (len(tiles) > 1)} {where(tiles)}", told)


def type_conflict(thing: Thing, boards: Sequence[Board]) -> Conflict:
    tiles = thing.states[OURS].tiles
    subject = {"floor": "the floor", "fixed": "the tile"}.get(thing.nature)
    told = [f"made it {_type(thing, side, boards)}" for side in SIDES]
    return _at(tiles, f"{subject or _name(thing, BASE, boards)} {where(tiles)}", told)


def _at(tiles: Tiles, place: str, told: Sequence[str]) -> Conflict:
    return Conflict(place, told[0], told[1], "cursor {} {}".format(*min(tiles)))
