"""What a merge of boards should give, to someone who watched both sides being edited."""

from itertools import product
from typing import NamedTuple

from tests.git.board_histories import Motion, ground, loose

OTHER_SLIDER = {6: 7, 7: 6}


class TrueConflict(Exception):
    pass


class Version(NamedTuple):
    """A board in the base's coordinates."""

    bricks: dict  # (code, tiles) by name
    ground: dict  # codes by (layer, tile)
    placing: tuple  # the motion from the base's coordinates to its own, and its side


def seen(truth, motion):
    """The board, if the base came to it by this motion."""
    back, board = motion.inverse(), truth.board
    bricks = {
        truth.names[id_]: _carried((board.type_code(id_), tiles), back)
        for id_, tiles in loose(board).items()
    }
    tiles = {(layer, tile): code for layer, tile, code in ground(board, back)}
    return Version(bricks, tiles, (motion, board.side))


def _carried(brick, motion):
    code, tiles = brick
    return OTHER_SLIDER.get(code, code) if motion.xy else code, frozenset(map(motion, tiles))


def content(board):
    """All that matters of a board: everything but the ids."""
    bricks = {(board.type_code(id_), tiles) for id_, tiles in loose(board).items()}
    return board.title, board.side, bricks, ground(board, Motion())


def true_motion(base, side):
    return base.motion.inverse().then(side.motion)


def right_result(base, sides, motions):
    """The merged content, or None where someone has to choose."""
    try:
        return _merged(base, sides, motions)
    except TrueConflict:
        return (
            content(sides[0].board) if content(sides[0].board) == content(sides[1].board) else None
        )


def _either(old, mine, other):
    if old != mine != other != old:
        raise TrueConflict
    return other if mine == old else mine


def _merged(base, sides, motions):
    old, mine, other = versions = [seen(base, Motion()), *map(seen, sides, motions, strict=True)]
    for side, own, rival in ((sides[0], mine, other), (sides[1], other, mine)):
        _require_no_survivor(base, side, old, own, rival)
        if side.replacements != base.replacements and _is_another_board(old, own, rival):
            raise TrueConflict
    motion, size = _either(*(version.placing for version in versions))
    bricks = {_brick(name, versions) for name in mine.bricks | other.bricks}
    bricks |= {_brick(name, versions) for name in old.bricks}
    bricks = {_carried(brick, motion) for brick in bricks - {None}}
    places = old.ground | mine.ground | other.ground
    codes = {place: _either(*(v.ground.get(place) for v in versions)) for place in places}
    tiles = {(layer, motion(tile), code) for (layer, tile), code in codes.items() if code}
    covered = [("brick", tile) for _, at in bricks for tile in at] + [each[:2] for each in tiles]
    if len(set(covered)) < len(covered) or not all(0 <= n < size for _, at in covered for n in at):
        raise TrueConflict
    return _either(*(truth.board.title for truth in (base, *sides))), size, bricks, tiles


def _brick(name, versions):
    states = [version.bricks.get(name) for version in versions]
    if None in states:
        return _either(*states)
    return tuple(_either(*parts) for parts in zip(*states, strict=True))


def _require_no_survivor(base, side, old, own, rival):
    """Part of a thing lives on elsewhere here, and the rival has changed the thing as it was."""
    into_base = base.motion

    def is_only_here(heir):
        if heir in own.bricks:
            return own.bricks[heir] not in rival.bricks.values()
        if heir[0] not in ("brick", "floor"):
            return False
        place = heir[0], into_base(heir[1])
        return own.ground.get(place) == heir[2] != rival.ground.get(place)

    heirs = {name: {name} for name in old.bricks}
    for source, heir in side.descents[len(base.descents) :]:
        for line in heirs.values():
            line |= {heir} if source in line else set()
    for name, brick in old.bricks.items():
        is_changed_by_both = own.bricks.get(name) != brick != rival.bricks.get(name)
        if is_changed_by_both and any(map(is_only_here, heirs[name] - {name})):
            raise TrueConflict
    for lifted, put_down in side.carryings[len(base.carryings) :]:
        for layer, tile, code in lifted:
            place = layer, into_base(tile)
            changed = (
                own.ground.get(place) != old.ground.get(place) == code != rival.ground.get(place)
            )
            if changed and any(is_only_here(each) for each in put_down if each[2] == code):
                raise TrueConflict


def _is_another_board(old, own, rival):
    """No brick is left, and the rival has put something on the board that was."""
    is_left = not old.bricks or old.bricks.keys() & own.bricks.keys()
    taken = {tiles for _, tiles in old.bricks.values()}
    has_placed = any(tiles not in taken for _, tiles in rival.bricks.values())
    return not is_left and own.bricks and (has_placed or rival.ground.items() - old.ground.items())


def plainer_motions(base, side):
    """Motions that describe the side's net change at least as well as the true one does.

    Someone who mirrors a symmetrical board, or shifts everything and moves most of it back, has
    left the board where it was. Someone who resizes and then shifts everything has resized at
    another edge. No file tells these apart, nor would a person who compared the two boards.
    """
    old, truly = seen(base, Motion()), true_motion(base, side)

    def in_place(motion):
        now = seen(side, motion)
        bricks = {n for n, (_, at) in now.bricks.items() if old.bricks.get(n, (0, 0))[1] == at}
        return bricks | (now.ground.items() & old.ground.items())

    staying = in_place(truly)
    if len(in_place(Motion())) >= len(staying):
        yield Motion()
    if side.board.side != base.board.side:
        for shift in product(range(-4, 5), repeat=2):
            if len(in_place(Motion(*shift))) >= max(2, len(staying)):
                yield Motion(*shift)
