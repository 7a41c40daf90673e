"""The three-way merge of a board, by brick and by tile.

A board is taken apart into things: loose bricks, single tiles of frame, water and floor, and
the space past its edge. Each merges alone. Things that would then overlap form one conflict,
which a side wins whole, so that no choice of sides can cut a brick or put two on a tile.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from ..base.errors import FormatError
from ..base.geometry import Point, Rect
from ..base.text import plural
from ..editing.merging import Conflict, Merged, Referee, clash, three_way
from .alignment import Brick, Tiles, loose_bricks, pair_bricks, superimposed, window
from .codec import decode_board, encode_board
from .diff import floor_name, tile_edit, type_name, where
from .model import DEFAULT_CODES, FIXED_IDS, FLOOR_BITS, MAX_ID, SHAPE_BITS, Board

_Nature = Literal["edge", "brick", "fixed", "floor"]
_LAYERS: dict[_Nature, tuple[int, ...]] = {
    "edge": (0, 1),
    "brick": (0,),
    "fixed": (0,),
    "floor": (1,),
}
_ABSENT = Brick(0, None, frozenset())
_LOOSE_IDS = [id_ for id_ in range(1, MAX_ID + 1) if id_ not in FIXED_IDS.values()]
_BASE, _OURS, _THEIRS = range(3)
_TOLD = 3  # changes named for each side of a conflict


class _Thing(NamedTuple):
    """A thing's state in the base, ours and theirs.

    The code of a fixed tile is its id, that of a floor its bits, and that of the edge the side.
    """

    nature: _Nature
    states: tuple[Brick, ...]

    @property
    def tiles(self) -> Tiles | None:
        """What it covers when merged; None if the sides disagree."""
        base, ours, theirs = self.states
        if _ABSENT in (ours, theirs) and clash(base[1:], ours[1:], theirs[1:]):
            return None
        old, mine, other = base.tiles, ours.tiles, theirs.tiles
        if not clash(old, mine, other):
            return three_way(old, mine, other)
        if self.nature == "brick" and all(side < old or side > old for side in (mine, other)):
            return (mine & other | (mine | other) - old) or None  # both only painted or erased
        return None


def merge_board(
    base: bytes | None,
    ours: bytes,
    theirs: bytes,
    take_theirs: Collection[int],
    codes: bytes = DEFAULT_CODES,
) -> Merged:
    mine, other = decode_board(ours, codes), decode_board(theirs, codes)
    old = Board("", b"", 0, b"", b"", b"", codes) if base is None else decode_board(base, codes)
    boards, areas = superimposed(old, mine, other)
    referee = Referee(take_theirs)
    title, tail = (
        three_way(old.title, mine.title, other.title),
        three_way(old.tail, mine.tail, other.tail),
    )
    if clash(old.title, mine.title, other.title):
        conflict = Conflict("the title", f"made it '{mine.title}'", f"made it '{other.title}'")
        title = referee.pick(conflict, mine.title, other.title)
    if clash(old.tail, mine.tail, other.tail):
        sizes = [f"made them {plural(len(board.tail), 'byte')}" for board in (mine, other)]
        tail = referee.pick(
            Conflict("the bytes after the tiles", sizes[0], sizes[1]), mine.tail, other.tail
        )
    board = _assembled(boards, _settled(_things(boards, areas), boards, referee))
    return referee.merged(encode_board(board._replace(title=title, tail=tail)))


def _things(boards: Sequence[Board], areas: Sequence[Rect]) -> list[_Thing]:
    """The edge comes first."""
    every = frozenset(boards[_BASE].area.points())
    edges = tuple(Brick(0, area.width, every - set(area.points())) for area in areas)
    things = [_Thing("edge", edges), *_bricks(boards)]
    if sum(thing.tiles != _ABSENT.tiles for thing in things[1:]) > len(_LOOSE_IDS):
        raise FormatError(f"together the sides have over the limit of {MAX_ID} brick ids")
    for tile in boards[_BASE].area.points():
        fixed = [id_ * (id_ in FIXED_IDS.values()) for id_ in (b.id_at(tile) for b in boards)]
        things += _tile("fixed", tile, fixed)
        things += _tile("floor", tile, [board.form_at(tile) & FLOOR_BITS for board in boards])
    return things


def _tile(nature: _Nature, tile: Point, codes: Sequence[int]) -> list[_Thing]:
    states = (Brick(code, code, frozenset([tile])) if code else _ABSENT for code in codes)
    return [_Thing(nature, tuple(states))] if any(codes) else []


def _bricks(boards: Sequence[Board]) -> Iterator[_Thing]:
    old, *sides = map(loose_bricks, boards)
    pairings = [pair_bricks(old, side) for side in sides]

    def additions() -> list[dict[object, Brick]]:
        return [
            {brick[1:]: brick for brick in side if brick not in pairs.values()}
            for side, pairs in zip(sides, pairings, strict=True)
        ]

    # What looks like an edit into the very brick that they added is that addition.
    pairings = [
        {was: now for was, now in pairs.items() if now[1:] == was[1:] or now[1:] not in added}
        for pairs, added in zip(pairings, reversed(additions()), strict=True)
    ]
    for brick in old:
        yield _Thing("brick", (brick, *(pairs.get(brick, _ABSENT) for pairs in pairings)))
    mine, other = additions()
    for key in mine | other:
        yield _Thing("brick", (_ABSENT, mine.get(key, _ABSENT), other.get(key, _ABSENT)))


def _quarrels(things: Sequence[_Thing]) -> list[list[int]]:
    """The groups of things whose tiles must all come from one side."""
    merged = [thing.tiles for thing in things]
    groups = {at: [at] for at, tiles in enumerate(merged) if tiles is None}
    claims: dict[tuple[Point, int], int] = {}
    waiting = list(range(len(things)))
    while waiting:
        at = waiting.pop()
        nature, (_, ours, theirs) = things[at]
        for tile in ours.tiles | theirs.tiles if at in groups else merged[at] or ():
            for layer in _LAYERS[nature]:
                rival = claims.setdefault((tile, layer), at)
                if rival != at and rival not in groups.get(at, ()):
                    # Once in a conflict, a thing claims its tiles of both sides.
                    waiting += [each for each in (at, rival) if each not in groups]
                    joined = groups.get(at, [at]) + groups.get(rival, [rival])
                    groups |= dict.fromkeys(joined, joined)
    return [sorted(group) for at, group in sorted(groups.items()) if at == min(group)]


def _settled(
    things: Sequence[_Thing], boards: Sequence[Board], referee: Referee
) -> list[tuple[_Thing, Brick]]:
    """Each thing that is left, and its merged state."""
    winners: dict[int, int] = {}
    for group in _quarrels(things):
        conflict = _conflict([things[at] for at in group], boards)
        winners |= dict.fromkeys(group, referee.pick(conflict, _OURS, _THEIRS))
    settled = []
    for at, thing in enumerate(things):
        base, ours, theirs = thing.states
        tiles = thing.states[winners[at]].tiles if at in winners else thing.tiles
        ours, theirs = (base if state is _ABSENT else state for state in (ours, theirs))
        code = three_way(base.code, ours.code, theirs.code)
        if thing.nature == "edge" and at in winners:
            code = thing.states[winners[at]].code
        elif clash(base.code, ours.code, theirs.code):
            code = referee.pick(_type_conflict(thing, boards), ours.code, theirs.code)
        if tiles or thing.nature == "edge":
            id_ = three_way(base.id, ours.id, theirs.id)
            settled.append((thing, Brick(id_, code, tiles or frozenset())))
    return settled


def _assembled(boards: Sequence[Board], settled: Sequence[tuple[_Thing, Brick]]) -> Board:
    (_, edge), *parts = settled
    side = boards[_OURS].side
    ids, forms = bytearray(side * side), bytearray(side * side)
    columns = zip_longest(*(board.types for board in boards))
    types = bytes(three_way(*codes) or 0 for codes in columns)
    length = three_way(*(len(board.types) for board in boards))
    board = boards[_OURS]._replace(types=types[:length])
    for thing, state in _numbered(parts):
        for tile in state.tiles:
            if thing.nature == "floor":
                forms[board.offset(tile)] = state.code or 0
            else:
                ids[board.offset(tile)] = state.id
        if thing.nature == "brick" and (state.code or 0) != (board.type_code(state.id) or 0):
            board = board.with_type_code(state.id, state.code or 0)
    for name, id_ in FIXED_IDS.items():
        if id_ in ids and len(board.types) < id_ <= len(types):
            board = board.with_type_code(id_, board.code_for(name))
    board = _with_forms(board._replace(ids=bytes(ids), forms=bytes(forms)), boards)
    corner = min(set(board.area.points()) - edge.tiles, default=(0, 0))
    return window(board, Rect(*corner, edge.code or 0, edge.code or 0))


def _numbered(parts: Sequence[tuple[_Thing, Brick]]) -> Iterator[tuple[_Thing, Brick]]:
    """Where two bricks want one id, ours keeps it and theirs takes the lowest that is free."""
    free = iter(sorted(set(_LOOSE_IDS) - {s.id for thing, s in parts if thing.nature == "brick"}))
    taken = set()
    for thing, state in sorted(parts, key=lambda part: part[0].states[_OURS].id != part[1].id):
        if thing.nature == "brick":
            state = state._replace(id=next(free)) if state.id in taken else state
            taken.add(state.id)
        elif thing.nature == "fixed":
            state = state._replace(id=state.code or 0)
        yield thing, state


def _with_forms(board: Board, versions: Sequence[Board]) -> Board:
    """Derive the form bits, except where nobody changed the tiles: odd bits survive there."""
    bricks, forms = board.bricks(), bytearray(board.forms)
    earlier = [version.bricks() for version in versions]
    touched = {id_ for id_ in bricks if any(each.get(id_) != bricks[id_] for each in earlier)}
    for tile in board.area.points():
        if all(version.id_at(tile) == board.id_at(tile) for version in versions):
            bits = (version.form_at(tile) & SHAPE_BITS for version in versions)
            forms[board.offset(tile)] |= three_way(*bits)
    return board._replace(forms=bytes(forms)).reformed(touched)


def _name(thing: _Thing, side: int, boards: Sequence[Board]) -> str:
    state = thing.states[side]
    if thing.nature == "floor":
        return floor_name(boards[side], state.corner)
    return boards[side].brick_name(state.id)


def _change(thing: _Thing, side: int, boards: Sequence[Board]) -> str:
    old, new = thing.states[_BASE], thing.states[side]
    if old[1:] == new[1:]:
        return ""
    if thing.nature == "edge":
        return f"made the board {new.code}×{new.code}"
    if old is _ABSENT:
        return f"added {_name(thing, side, boards)} {where(new.tiles)}"
    name = _name(thing, _BASE, boards)
    if new is _ABSENT:
        return f"removed {name} {where(old.tiles)}"
    if old.tiles != new.tiles:
        return tile_edit(old, new, name)
    return f"changed {name} to {_type(thing, side, boards)}"


def _type(thing: _Thing, side: int, boards: Sequence[Board]) -> str:
    if thing.nature == "brick":
        return type_name(boards[side], thing.states[side])
    return _name(thing, side, boards)


def _conflict(group: Sequence[_Thing], boards: Sequence[Board]) -> Conflict:
    told = []
    for side in (_OURS, _THEIRS):
        changes = [change for thing in group if (change := _change(thing, side, boards))]
        if len(changes) > _TOLD + 1:
            changes[_TOLD:] = [f"{len(changes) - _TOLD} more changes"]
        told.append(" and ".join(changes))
    if group[0].nature == "edge":
        return Conflict("the board's size", told[0], told[1])
    mine, other = (
        frozenset().union(*(states[side].tiles - states[_BASE].tiles for _, states in group))
        for side in (_OURS, _THEIRS)
    )
    first = group[0].states[_BASE].tiles
    if len(group) == 1:
        return _at(first, f"{_name(group[0], _BASE, boards)} {where(first)}", told)
    tiles = mine & other or mine | other or first  # where both arrived
    return _at(tiles, f"the tile{'s' * (len(tiles) > 1)} {where(tiles)}", told)


def _type_conflict(thing: _Thing, boards: Sequence[Board]) -> Conflict:
    tiles = thing.states[_OURS].tiles
    subject = {"floor": "the floor", "fixed": "the tile"}.get(thing.nature)
    told = [f"made it {_type(thing, side, boards)}" for side in (_OURS, _THEIRS)]
    return _at(tiles, f"{subject or _name(thing, _BASE, boards)} {where(tiles)}", told)


def _at(tiles: Tiles, place: str, told: Sequence[str]) -> Conflict:
    return Conflict(place, told[0], told[1], "cursor {} {}".format(*min(tiles)))
