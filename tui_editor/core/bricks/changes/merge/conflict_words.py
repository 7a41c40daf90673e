"""A board's conflicts, in a designer's words."""

from collections.abc import Collection, Sequence

from tui_editor.core.bricks.changes.diff import floor_name, tile_edit, type_name, where
from tui_editor.core.bricks.changes.identity import Tiles
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.documents.merge.three_way import Conflict

from .units import ABSENT, BASE, OURS, SIDES, Unit

_TOLD = 3  # changes named for each side of a conflict


def _name(unit: Unit, side: int, boards: Sequence[Board]) -> str:
    state = unit.states[side]
    if unit.nature == "floor":
        return floor_name(boards[side], state.corner)
    return boards[side].brick_name(state.id)


def _change(unit: Unit, side: int, boards: Sequence[Board]) -> str:
    old, new = unit.states[BASE], unit.states[side]
    if old.look == new.look:
        return ""
    if unit.nature == "edge":
        return f"made the board {new.code}×{new.code}"
    if old is ABSENT:
        return f"added {_name(unit, side, boards)} {where(new.tiles)}"
    name = _name(unit, BASE, boards)
    if new is ABSENT:
        return f"removed {name} {where(old.tiles)}"
    new_type = _type(unit, side, boards)
    if old.tiles == new.tiles:
        return f"changed {name} to {new_type}"
    words = tile_edit(old, new, name)
    if old.code != new.code and not unit.merges_in_parts:
        words += f" and made it {new_type}"
    return words


def _type(unit: Unit, side: int, boards: Sequence[Board]) -> str:
    if unit.nature == "brick":
        return type_name(boards[side], unit.states[side])
    return _name(unit, side, boards)


def place_conflict(
    group: Sequence[Unit], boards: Sequence[Board], unsure: Collection[int]
) -> Conflict:
    """`unsure` has the sides whose tiles couldn't be told, if the conflict comes of that."""
    told = []
    for side in SIDES:
        changes = [change for unit in group if (change := _change(unit, side, boards))]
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
        frozenset().union(*(unit.states[side].tiles - unit.states[BASE].tiles for unit in group))
        for side in SIDES
    )
    first = group[0].states[BASE].tiles
    if len(group) == 1 and first:
        return _at(first, f"{_name(group[0], BASE, boards)} {where(first)}", told)
    tiles = (mine & other) or (mine | other) or first  # where both arrived, if anywhere
    noun = "tiles" if len(tiles) > 1 else "tile"
    return _at(tiles, f"the {noun} {where(tiles)}", told)


def type_conflict(unit: Unit, boards: Sequence[Board]) -> Conflict:
    tiles = unit.states[OURS].tiles
    subject = {"floor": "the floor", "fixed": "the tile"}.get(unit.nature)
    told = [f"made it {_type(unit, side, boards)}" for side in SIDES]
    return _at(tiles, f"{subject or _name(unit, BASE, boards)} {where(tiles)}", told)


def _at(tiles: Tiles, place: str, told: Sequence[str]) -> Conflict:
    return Conflict(place, told[0], told[1], "cursor {} {}".format(*min(tiles)))
