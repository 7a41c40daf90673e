"""Which tile of one version of a board is which of another.

Resizing, mirroring and rotating change every tile's coordinates, and the file doesn't say that
they happened. So each way of laying the old board on the new one is tried, and the things that it
finds in place are counted. The answer is sure only if one way is clearly the best.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.bricks.model.board import FIXED_IDS, FLOOR_BITS, MAX_SIDE, Board

from .identity import Tiles, later_ids, loose_bricks

_STRIDE = 3 * MAX_SIDE  # bits for a column of tiles, with room to slide either way


class Alignment(NamedTuple):
    area: Rect  # where the new board lies, in the old one's coordinates
    is_sure: bool


class _Turn(NamedTuple):
    """One of the eight ways to mirror and rotate a square."""

    across: bool = False
    down: bool = False
    diagonally: bool = False

    @property
    def takes_two_commands(self) -> bool:
        """A flip over a diagonal is a rotation and a mirroring."""
        return self.diagonally and self.across == self.down

    def of(self, tiles: Iterable[Point], side: int) -> Tiles:
        swapped = ((y, x) if self.diagonally else (x, y) for x, y in tiles)
        last = side - 1
        return frozenset(
            (last - x if self.across else x, last - y if self.down else y) for x, y in swapped
        )


class _Fit(NamedTuple):
    """A way to lay the old board on the new, and what that finds in place."""

    turn: _Turn
    shift: Point
    bricks: int
    total: int  # with the tiles of frame, water and floor

    @property
    def is_turned(self) -> bool:
        return any(self.turn)

    @property
    def is_shifted(self) -> bool:
        return any(self.shift)


class _Landmarks(NamedTuple):
    side: int
    bricks: Mapping[int, Tiles]  # by their ids on the old board
    ground: Mapping[int, Tiles]  # frame and water by their ids, and floors by their codes

    @classmethod
    def of(cls, board: Board, ids: Mapping[int, int]) -> _Landmarks:
        ground = {id_: set(board.tiles_of(id_)) for id_ in FIXED_IDS.values()}
        for tile in board.area.points():
            if code := board.form_at(tile) & FLOOR_BITS:
                ground.setdefault(code, set()).add(tile)
        bricks = board.bricks()
        return cls(
            board.side,
            {old: bricks[now] for old, now in ids.items()},
            {code: frozenset(tiles) for code, tiles in ground.items() if tiles},
        )

    def turned(self, turn: _Turn) -> _Landmarks:
        bricks, ground = (
            {key: turn.of(tiles, self.side) for key, tiles in marks.items()}
            for marks in (self.bricks, self.ground)
        )
        return _Landmarks(self.side, bricks, ground)

    @property
    def total(self) -> int:
        return len(self.bricks) + sum(map(len, self.ground.values()))


def align(old: Board, new: Board) -> Alignment:
    if not old.side or not new.side:
        return Alignment(new.area, is_sure=False)
    ids, old_bricks, new_bricks = later_ids(old, new), loose_bricks(old), loose_bricks(new)
    before, after = _Landmarks.of(old, {id_: id_ for id_ in old_bricks}), _Landmarks.of(new, ids)
    fits = list(_fits(before, after))
    is_resized = old.side != new.side
    straight = (fit for fit in fits if not fit.is_turned and (is_resized or not fit.is_shifted))
    best = max(straight, key=lambda fit: (fit.total, not fit.is_shifted))
    # Only where something left one place and something came to another can a turn be hidden.
    is_stirred = best.total < min(before.total, after.total + len(new_bricks) - len(ids))

    def is_rival(fit: _Fit) -> bool:
        is_only_turned = fit.is_turned and not fit.is_shifted
        if fit.total > best.total:
            return True
        if fit.bricks > best.bricks and (fit.bricks > 1 or is_only_turned):
            return True
        if is_resized and not fit.is_turned:  # one thing that moved can't prove a shift
            margin = 1 if best.is_shifted else 0
            return fit.total + margin >= best.total
        could_hide = is_only_turned or is_resized or not best.total
        is_tied = is_stirred and could_hide and fit.total == best.total
        if not is_tied or fit.turn.takes_two_commands:
            return False
        return fit.is_shifted or before.turned(fit.turn) != before

    is_replaced = bool(old_bricks and new_bricks and not ids)
    is_sure = not is_replaced and not any(is_rival(fit) for fit in fits if fit is not best)
    dx, dy = best.shift
    return Alignment(new.area.moved(-dx, -dy), is_sure)


def _fits(old: _Landmarks, new: _Landmarks) -> Iterator[_Fit]:
    """All but those that are plainly worse than leaving the board where it is.

    Sets of tiles are bits here, so that one board slides over another in one operation.
    """
    reach = range(1 - old.side, new.side)
    shifts = list(product(reach, reach))
    steps = [_step(MAX_SIDE + dx, MAX_SIDE + dy) for dx, dy in shifts]
    targets = {
        code: _bits(tiles) << _step(MAX_SIDE, MAX_SIDE) for code, tiles in new.ground.items()
    }
    for turn in map(_Turn._make, product((False, True), repeat=3)):
        turned = old.turned(turn)
        bricks: dict[Point, int] = {}
        for id_, now in new.bricks.items():
            was = turned.bricks[id_]
            dx, dy = (end - start for start, end in zip(min(was), min(now), strict=True))
            if now == {(x + dx, y + dy) for x, y in was}:
                bricks[dx, dy] = bricks.get((dx, dy), 0) + 1
        layers = [(_bits(tiles), targets.get(code, 0)) for code, tiles in turned.ground.items()]
        totals = [bricks.get(shift, 0) for shift in shifts]
        for old_bits, new_bits in layers:
            totals = [
                total + (old_bits << step & new_bits).bit_count()
                for total, step in zip(totals, steps, strict=True)
            ]
        if not any(turn):
            unmoved = totals[shifts.index((0, 0))]
        for shift, total in zip(shifts, totals, strict=True):
            if total >= unmoved - 1 or shift in bricks:
                yield _Fit(turn, shift, bricks.get(shift, 0), total)


def _step(x: int, y: int) -> int:
    return x * _STRIDE + y


def _bits(tiles: Tiles) -> int:
    return sum(1 << _step(*tile) for tile in tiles)


def superimposed(boards: Iterable[Board], areas: list[Rect]) -> tuple[list[Board], list[Rect]]:
    """The boards enlarged to one size, with their contents in line, and where each lies in it."""
    left, top = min(area.x for area in areas), min(area.y for area in areas)
    areas = [area.moved(-left, -top) for area in areas]
    whole = max(max(area.right, area.bottom) for area in areas)
    pairs = zip(boards, areas, strict=True)
    return [window(board, Rect(-area.x, -area.y, whole, whole)) for board, area in pairs], areas


def window(board: Board, square: Rect) -> Board:
    """The tiles in a square, which may reach past the board."""
    tiles = sorted(square.points())
    ids, forms = bytes(map(board.id_at, tiles)), bytes(map(board.form_at, tiles))
    return board._replace(side=square.width, ids=ids, forms=forms)
