"""A board in play. A game is a value: each slide gives a new one, which knows the one before."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction

from .board import FLOOR_BITS, SHAPE_BITS, Board
from .rules import METRICS, Metric, Move, Placement, Refusal, Rules, continues

_REFUSALS: dict[Refusal, str] = {
    "axis": "moves only along its own axis",
    "trap": "is caught in a trap",
    "dropped": "has dropped through a hole",
    "edge": "is at the edge of the board",
    "gate": "can't cover a gate; only a master may",
}


@dataclass(frozen=True, eq=False, slots=True)
class Game:
    rules: Rules
    metric: Metric
    board: Board  # the position, with the bricks' own ids
    places: Mapping[int, int]  # of every loose brick; one that dropped out keeps its last
    covered: int  # the tiles under loose bricks
    moves: int = 0
    steps: int = 0
    last_brick: int | None = None
    last_direction: Direction | None = None
    previous: Game | None = field(default=None, repr=False)

    @classmethod
    def start(cls, board: Board, metric: Metric = "path") -> Game:
        if metric not in METRICS:
            raise EditorError(f"moves are counted by {', '.join(METRICS)}, not by '{metric}'")
        rules, covered = Rules(board), 0
        for brick, place in rules.start.items():
            tiles = rules.pieces[brick].shape << place
            if rules.drops(tiles):
                board = _carried(board, tiles, None)
            else:
                covered |= tiles
        return cls(rules, metric, board, rules.start, covered)

    @property
    def solved(self) -> bool:
        masters = self.rules.masters
        return bool(masters) and all(self.placement(brick).home for brick in masters)

    @property
    def lost(self) -> bool:
        return any(self.placement(brick).drops for brick in self.rules.masters)

    def placement(self, brick: int) -> Placement:
        return self.rules.placement(self.rules.pieces[brick], self.places[brick])

    def slide(self, brick: int, direction: Direction) -> Game:
        """Slide a brick by one tile, or say why it won't go.

        A brick that comes back to where it was, with no other moved since, undoes those slides.
        """
        self._require_loose(brick)
        here = self.placement(brick)
        place = self._exit(brick, self.places[brick], direction)
        if not isinstance(place, int):
            raise EditorError(self._why_not(brick, direction, place))
        earlier = self
        while earlier.last_brick == brick:
            earlier = earlier.step_back()
            if earlier.places[brick] == place:
                return earlier
        there = self.rules.placement(self.rules.pieces[brick], place)
        last = self.last_direction if brick == self.last_brick else None
        is_same_move = last is not None and continues(self.metric, last, direction)
        others = self.covered & ~here.tiles
        return replace(
            self,
            board=_carried(self.board, here.tiles, None if there.drops else direction),
            places={**self.places, brick: place},
            covered=others if there.drops else others | there.tiles,
            moves=self.moves if is_same_move else self.moves + 1,
            steps=self.steps + 1,
            last_brick=brick,
            last_direction=direction,
            previous=self,
        )

    def play(self, move: Move) -> Game:
        game = self
        for direction in move.steps:
            game = game.slide(move.brick, direction)
        return game

    def step_back(self) -> Game:
        """The game before the last slide."""
        if self.previous is None:
            raise EditorError("there is no move to take back")
        return self.previous

    def take_back(self) -> Game:
        """The game before the last whole move."""
        game = self.step_back()
        while game.moves == self.moves:
            game = game.step_back()
        return game

    def routes(self, brick: int) -> dict[int, Move]:
        """The shortest single move to each place that a brick can reach in one."""
        self._require_loose(brick)
        found = {self.places[brick]: Move(brick, ())}
        edge = deque(found)
        while edge:
            place = edge.popleft()
            steps = found[place].steps
            for direction in STEPS:
                if steps and not continues(self.metric, steps[-1], direction):
                    continue
                reached = self._exit(brick, place, direction)
                if isinstance(reached, int) and reached not in found:
                    found[reached] = Move(brick, (*steps, direction))
                    edge.append(reached)
        del found[self.places[brick]]
        return found

    def _exit(self, brick: int, place: int, direction: Direction) -> int | Refusal | None:
        """Where a slide from a place leads; None if another loose brick is there."""
        piece = self.rules.pieces[brick]
        reached = self.rules.placement(piece, place).exits[direction]
        others = self.covered & ~(piece.shape << self.places[brick])
        if isinstance(reached, int) and (piece.shape << reached) & others:
            return None
        return reached

    def _require_loose(self, brick: int) -> None:
        if self.lost:
            raise EditorError("a master has dropped through a hole; take the move back")
        if brick not in self.places:
            if brick in set(self.board.ids) - {0}:
                raise EditorError(f"{self.board.brick_name(brick)} is fixed")
            raise EditorError("there is no brick to move")

    def _why_not(self, brick: int, direction: Direction, refusal: Refusal | None) -> str:
        name = self.board.brick_name(brick)
        if refusal is not None and refusal in _REFUSALS:
            return f"{name} {_REFUSALS[refusal]}"
        shift = self.board.offset(STEPS[direction])
        ahead = {self.board.ids[at + shift] for at in _offsets(self.placement(brick).tiles)}
        return f"{name} is blocked by {self.board.brick_name(min(ahead - {0, brick}))}"


def _offsets(tiles: int) -> Iterator[int]:
    while tiles:
        offset = tiles.bit_length() - 1
        tiles ^= 1 << offset
        yield offset


def _carried(board: Board, tiles: int, direction: Direction | None) -> Board:
    """The board with a brick's tiles moved by one, or taken off. The floor stays."""
    ids, forms = bytearray(board.ids), bytearray(board.forms)
    for at in _offsets(tiles):
        ids[at] = 0
        forms[at] &= FLOOR_BITS
    if direction is not None:
        shift = board.offset(STEPS[direction])
        for at in _offsets(tiles):
            ids[at + shift] = board.ids[at]
            forms[at + shift] = forms[at + shift] & FLOOR_BITS | board.forms[at] & SHAPE_BITS
    return board._replace(ids=bytes(ids), forms=bytes(forms))
