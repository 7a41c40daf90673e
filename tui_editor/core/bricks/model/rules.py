"""The rules of play, which are our own, stated once for play and for the solver.

A board compiles to placements: what a brick covers in one place, and where each slide takes it
on a board with no other loose brick. The only rule left over is that bricks don't overlap.
Sets of tiles are integers, with a bit for each of the board's offsets.
"""

from typing import Literal, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect

from .board import FLOOR_BITS, FLOOR_CODES, Board, BrickType

Metric = Literal["path", "line", "step"]
METRICS: tuple[Metric, ...] = ("path", "line", "step")

Role = Literal["master", "free", "horizontal", "vertical"]
Refusal = Literal["axis", "trap", "dropped", "edge", "fixed", "gate"]

_ROLES: dict[BrickType, Role] = {
    "master": "master",
    "plain": "free",
    "magic": "free",
    "horizontal": "horizontal",
    "vertical": "vertical",
}


class Move(NamedTuple):
    brick: int
    steps: tuple[Direction, ...]


class Piece(NamedTuple):
    """All that the rules see of a brick. Bricks with equal pieces are interchangeable."""

    role: Role
    shape: int  # its tiles when it lies in the top left corner
    width: int
    height: int


class Placement(NamedTuple):
    """A piece in one place, which is the offset of the top left corner of its bounds."""

    tiles: int
    drops: bool  # wholly over holes: it needs its tiles to arrive, and then leaves the board
    home: bool  # wholly on targets
    exits: dict[Direction, int | Refusal]  # the place that each slide leads to, or why none


def continues(metric: Metric, last: Direction, following: Direction) -> bool:
    """Whether two slides in a row, of one brick, belong to one move."""
    return metric == "path" or (metric == "line" and last == following)


class Rules:
    """One board's placements, each worked out when it is first asked for."""

    def __init__(self, board: Board) -> None:
        self.side = board.side
        self.pieces: dict[int, Piece] = {}  # the loose bricks, by id
        self.start: dict[int, int] = {}
        self.fixed = 0
        self._floors = _floors(board)
        self._placements: dict[tuple[Piece, int], Placement] = {}
        for brick, tiles in board.bricks().items():
            self._add(board, brick, tiles)
        self.masters = [brick for brick, piece in self.pieces.items() if piece.role == "master"]
        self.targets = self._floors[FLOOR_CODES["target"]]

    def placement(self, piece: Piece, place: int) -> Placement:
        found = self._placements.get((piece, place))
        if found is None:
            found = self._placements[piece, place] = self._compile(piece, place)
        return found

    def drops(self, tiles: int) -> bool:
        return not tiles & ~self._floors[FLOOR_CODES["hole"]]

    def _add(self, board: Board, brick: int, tiles: frozenset[Point]) -> None:
        brick_type = board.type_of(brick)
        if brick_type is None:
            raise EditorError(f"brick {brick} is of an unknown type")
        covered = sum(1 << board.offset(tile) for tile in tiles)
        if brick_type not in _ROLES:
            self.fixed |= covered
            return
        x, y, width, height = Rect.around(tiles)
        place = self.start[brick] = board.offset((x, y))
        self.pieces[brick] = Piece(_ROLES[brick_type], covered >> place, width, height)

    def _compile(self, piece: Piece, place: int) -> Placement:
        tiles = piece.shape << place
        drops = self.drops(tiles)
        exits: dict[Direction, int | Refusal]
        if drops:
            exits = dict.fromkeys(STEPS, "dropped")
        elif tiles & self._floors[FLOOR_CODES["trap"]]:
            exits = dict.fromkeys(STEPS, "trap")
        else:
            exits = {way: self._exit(piece, place, step) for way, step in STEPS.items()}
        return Placement(tiles, drops, home=not tiles & ~self.targets, exits=exits)

    def _exit(self, piece: Piece, place: int, step: Point) -> int | Refusal:
        dx, dy = step
        if (piece.role == "vertical" and dx) or (piece.role == "horizontal" and dy):
            return "axis"
        x, y = place // self.side + dx, place % self.side + dy
        if not (0 <= x <= self.side - piece.width and 0 <= y <= self.side - piece.height):
            return "edge"
        reached = x * self.side + y
        tiles = piece.shape << reached
        if tiles & self.fixed:
            return "fixed"
        if piece.role != "master" and tiles & self._floors[FLOOR_CODES["gate"]]:
            return "gate"
        return reached


def _floors(board: Board) -> dict[int, int]:
    """The tiles of each floor code."""
    floors = dict.fromkeys(FLOOR_CODES.values(), 0)
    for offset, form in enumerate(board.forms):
        code = form & FLOOR_BITS
        if code not in floors:
            x, y = divmod(offset, board.side)
            raise EditorError(f"the floor at {x},{y} has the unknown code {code}")
        if code:
            floors[code] |= 1 << offset
    return floors
