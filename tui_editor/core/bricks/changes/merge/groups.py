"""The units of a board merge that have to come from one side together.

Each such group is one conflict, which a side wins whole. So no choice of sides can cut a brick,
put two on a tile, or keep both a brick and what was made of it.
"""

from collections.abc import Iterable, Iterator, Sequence

from tui_editor.core.base.geometry import Point
from tui_editor.core.bricks.model.board import Board

from .units import ABSENT, BASE, OURS, SIDES, THEIRS, Nature, Unit

# Two units can share a tile only on different layers.
_LAYERS: dict[Nature, tuple[str, ...]] = {
    "edge": ("bricks", "floor"),
    "brick": ("bricks",),
    "fixed": ("bricks",),
    "floor": ("floor",),
}


def conflict_groups(units: Sequence[Unit], seeds: Iterable[Sequence[int]]) -> list[list[int]]:
    """The groups, as indexes. Each of `seeds` lists units that are in one from the start."""
    merged, kin = [unit.tiles for unit in units], _kin(units)
    groups: dict[int, set[int]] = {}
    claims: dict[tuple[Point, str], int] = {}  # the first unit on each tile of each layer
    waiting = list(range(len(units)))

    def join(members: Sequence[int]) -> None:
        # Once in a conflict, a unit claims its tiles of both sides, so it is looked at again.
        waiting.extend(at for at in members if at not in groups)
        known = [groups.get(at, {at}) for at in members]
        joined = max(known, key=len)
        for group in known:
            if group is not joined:
                joined |= group
                groups.update(dict.fromkeys(group, joined))
        groups.update(dict.fromkeys(members, joined))

    for at, tiles in enumerate(merged):
        if tiles is None:
            join([at])
    for members in seeds:
        join(members)
    while waiting:
        at = waiting.pop()
        unit = units[at]
        claimed = merged[at] or frozenset()
        if at in groups:
            claimed = unit.states[OURS].tiles | unit.states[THEIRS].tiles
        for tile in claimed:
            for layer in _LAYERS[unit.nature]:
                if (rival := claims.setdefault((tile, layer), at)) != at:
                    join([at, rival])
        if at in groups and at in kin:
            join([at, *kin[at]])
    return [sorted(group) for at, group in sorted(groups.items()) if at == min(group)]


def _kin(units: Sequence[Unit]) -> dict[int, set[int]]:
    """Units of which one took tiles from another, as in a split, a join or painting over."""
    kin: dict[int, set[int]] = {}
    for side in SIDES:
        remade = [
            at for at, unit in enumerate(units) if unit.nature != "floor" and unit.is_remade(side)
        ]
        givers = {tile: at for at in remade for tile in units[at].states[BASE].tiles}
        for at in remade:
            for tile in units[at].states[side].tiles:
                if (giver := givers.get(tile, at)) != at:
                    kin.setdefault(at, set()).add(giver)
                    kin.setdefault(giver, set()).add(at)
    return kin


def survivals(units: Sequence[Unit], side: int) -> Iterator[tuple[Unit, list[int]]]:
    """Each unit that both sides seem to have removed or cut, with what one may have made of it.

    A brick may live on in another, by a split, a join, or a cut and paste. A tile of frame, water
    or floor may have been moved. Then the sides don't agree after all.
    """
    arrivals = {
        at: unit
        for at, unit in enumerate(units)
        if unit.differs and unit.is_remade(side) and unit.states[side] is not ABSENT
    }
    for unit in units:
        if unit.states[BASE] is ABSENT or unit.differs or not unit.is_remade(side):
            continue
        heirs = [at for at, heir in arrivals.items() if _may_live_on(unit, heir, side)]
        if heirs:
            yield unit, heirs


def _may_live_on(unit: Unit, heir: Unit, side: int) -> bool:
    if _LAYERS[heir.nature] != _LAYERS[unit.nature]:
        return False
    old, new = unit.states[BASE], heir.states[side]
    is_alike = heir.nature == unit.nature and new.code == old.code
    return unit.nature == "brick" or is_alike or not new.tiles.isdisjoint(old.tiles)


def misplacements(
    units: Sequence[Unit], boards: Sequence[Board], unsure: Iterable[int]
) -> Iterator[list[int]]:
    """All that differs, if one side's tiles can't be told and the other's edits depend on them."""
    others = [THEIRS if side == OURS else OURS for side in unsure]
    if any(_depends_on_place(unit, side, boards) for side in others for unit in units):
        differing = [at for at, unit in enumerate(units) if unit.differs]
        if differing:
            yield differing


def _depends_on_place(unit: Unit, side: int, boards: Sequence[Board]) -> bool:
    """Removing or retyping a brick is the same edit however the board lies, but for a slider."""
    old, new = unit.states[BASE], unit.states[side]
    if unit.nature != "brick" or not unit.is_changed(side):
        return unit.is_changed(side)
    is_slider = boards[side].type_of(new.id) in ("horizontal", "vertical")
    return new is not ABSENT and (new.tiles != old.tiles or is_slider)
