"""The things of a board merge that have to come from one side together.

Each such group is one conflict, which a side wins whole. So no choice of sides can cut a brick,
put two on a tile, or keep both a brick and what was made of it.
"""

from collections.abc import Iterable, Iterator, Sequence

from tui_editor.core.base.geometry import Point
from tui_editor.core.bricks.model.board import Board

from .things import ABSENT, BASE, OURS, SIDES, THEIRS, Nature, Thing

_LAYERS: dict[Nature, tuple[int, ...]] = {
    "edge": (0, 1),
    "brick": (0,),
    "fixed": (0,),
    "floor": (1,),
}


def quarrels(things: Sequence[Thing], doubts: Iterable[Sequence[int]]) -> list[list[int]]:
    """The groups, as indexes. Each of `doubts` lists things that are in one from the start."""
    merged, kin = [thing.tiles for thing in things], _kin(things)
    groups: dict[int, set[int]] = {}
    claims: dict[tuple[Point, int], int] = {}
    waiting = list(range(len(things)))

    def join(members: Sequence[int]) -> None:
        # Once in a conflict, a thing claims its tiles of both sides, so it is looked at again.
        waiting.extend(at for at in members if at not in groups)
        known = [groups.get(at, {at}) for at in members]
        joined = max(known, key=len)
        for group in known:
            if group is not joined:
                joined |= group
                groups.update(dict.fromkeys(group, joined))
        groups.update(dict.fromkeys(members, joined))

    for members in (*([at] for at, tiles in enumerate(merged) if tiles is None), *doubts):
        join(members)
    while waiting:
        at = waiting.pop()
        nature, (_, ours, theirs), _ = things[at]
        for tile in ours.tiles | theirs.tiles if at in groups else merged[at] or ():
            for layer in _LAYERS[nature]:
                if (rival := claims.setdefault((tile, layer), at)) != at:
                    join([at, rival])
        if at in groups and at in kin:
            join([at, *kin[at]])
    return [sorted(group) for at, group in sorted(groups.items()) if at == min(group)]


def _kin(things: Sequence[Thing]) -> dict[int, set[int]]:
    """Things of which one took tiles from another, as in a split, a join or painting over."""
    kin: dict[int, set[int]] = {}
    for side in SIDES:
        remade = [at for at, t in enumerate(things) if t.nature != "floor" and t.is_remade(side)]
        givers = {tile: at for at in remade for tile in things[at].states[BASE].tiles}
        for at in remade:
            for tile in things[at].states[side].tiles:
                if (giver := givers.get(tile, at)) != at:
                    kin.setdefault(at, set()).add(giver)
                    kin.setdefault(giver, set()).add(at)
    return kin


def survivals(things: Sequence[Thing], side: int) -> Iterator[tuple[Thing, list[int]]]:
    """Each thing that both sides seem to have removed or cut, with what one may have made of it.

    A brick may live on in another, by a split, a join, or a cut and paste. A tile of frame, water
    or floor may have been moved. Then the sides don't agree after all.
    """
    arrivals = {
        at: thing
        for at, thing in enumerate(things)
        if thing.differs and thing.is_remade(side) and thing.states[side] is not ABSENT
    }
    for thing in things:
        base = thing.states[BASE]
        if base is ABSENT or thing.differs or not thing.is_remade(side):
            continue
        heirs = [
            at
            for at, heir in arrivals.items()
            if _LAYERS[heir.nature] == _LAYERS[thing.nature]
            and (
                thing.nature == "brick"
                or heir.states[side].tiles & base.tiles
                or (heir.nature, heir.states[side].code) == (thing.nature, base.code)
            )
        ]
        if heirs:
            yield thing, heirs


def misplacements(
    things: Sequence[Thing], boards: Sequence[Board], unsure: Iterable[int]
) -> Iterator[list[int]]:
    """All that differs, if one side's tiles can't be told and the other's edits depend on them."""
    others = (OURS + THEIRS - side for side in unsure)
    if any(_depends_on_place(thing, side, boards) for side in others for thing in things):
        differing = [at for at, thing in enumerate(things) if thing.differs]
        if differing:
            yield differing


def _depends_on_place(thing: Thing, side: int, boards: Sequence[Board]) -> bool:
    """Removing or retyping a brick is the same edit however the board lies, but for a slider."""
    old, new = thing.states[BASE], thing.states[side]
    if thing.nature != "brick" or not thing.is_changed(side):
        return thing.is_changed(side)
    is_slider = boards[side].type_of(new.id) in ("horizontal", "vertical")
    return new is not ABSENT and (new.tiles != old.tiles or is_slider)
