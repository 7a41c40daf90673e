"""Drives the kernel: its memory, the budgets, and the way back from keys to real bricks."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import Metric, Move

from . import kernel
from .kernel import BOUND, COUNT, Plan, Scratch, Store
from .tables import PlacedPiece, Puzzle, compile_puzzle
from .verdict import Verdict

_METRICS = {"path": kernel.PATH, "line": kernel.LINE, "step": kernel.STEP}
_WORK = 200_000  # a few hundredths of a second in the kernel
_STACK = 1 << 20
_MOST_NODES = 1 << 31
_CROWDED = 0.5  # the lookup grows when it is this full
_GROWTH = 4
_FULLEST = 0.75  # how full it may get once it can't grow
_ROOMY = 0.72  # on fuller boards, barriers were measured to cost more time than they save


class _OutOfTime(Exception):
    pass


def search(
    game: Game, seconds: float | None, memory: int, progress: Callable[[Verdict], object]
) -> Verdict:
    deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
    run: _Run | None = None

    def so_far(reason: str) -> Verdict:
        if run is None:  # even before the search there is a proof: the start is not solved
            return Verdict("unknown", more_than=0, states=1, reason=reason)
        bound, count = int(run.store.counters[BOUND]), int(run.store.counters[COUNT])
        return Verdict("unknown", more_than=bound - 1, states=count, reason=reason)

    def pause() -> None:
        progress(so_far("still searching"))
        if time.monotonic() > deadline:
            raise _OutOfTime

    try:
        puzzle = compile_puzzle(game.rules, game.metric, pause)
        if puzzle is None:
            return Verdict("unsolvable")
        run = _Run(puzzle, game.metric, memory)
        before = time.monotonic()
        run.load_kernel()
        deadline += time.monotonic() - before  # compiling is no part of the budget
        outcome = run.finish(pause)
    except _OutOfTime:
        return so_far("out of time")
    except MemoryError:
        return so_far("the system refused the memory")
    states = int(run.store.counters[COUNT])
    if outcome == kernel.FULL:
        return so_far("out of memory")
    if outcome == kernel.EXHAUSTED:
        return Verdict("unsolvable", states=states)
    solution = tuple(_real_moves(game, puzzle, run.positions()))
    moves = len(solution)
    return Verdict("solved", moves, solution, more_than=moves - 1, states=states)


class _Run:
    def __init__(self, puzzle: Puzzle, metric: Metric, memory: int) -> None:
        self._puzzle = puzzle
        self._plan = Plan(_METRICS[metric], puzzle.masters, bool(puzzle.filled < _ROOMY))
        self._words = int(puzzle.slots.word.max()) + 1
        nodes = _reserve_nodes(self._words, memory)
        rows = len(nodes)
        self._largest_lookup = int(rows / _FULLEST) + 2
        self.store = Store(
            nodes=nodes,
            estimates=np.empty(rows, np.uint8),
            lookup=np.zeros(0, np.uint32),
            row_mask=(1 << rows.bit_length()) - 1,
            stack=np.empty(_STACK, np.uint32),
            counters=np.zeros(kernel.COUNTERS, np.int64),
        )
        self._scratch = self._new_scratch()
        self._store_start()

    def load_kernel(self) -> None:
        self._grow_lookup(lambda: None)
        self._advance(0)

    def finish(self, pause: Callable[[], object]) -> int:
        work = _WORK // self._words // len(self._scratch.taken)
        while (outcome := self._advance(work)) in (kernel.SEARCHING, kernel.CROWDED):
            pause()
            if outcome == kernel.CROWDED:
                self._grow_lookup(pause)
        return outcome

    def positions(self) -> list[list[int]]:
        """The placements of each position from the start to the goal."""
        rows = [self._scratch.batch[self.store.counters[kernel.GOAL]]]
        while rows[-1][self._words] >> kernel.DEPTH_SHIFT:
            rows.append(self.store.nodes[rows[-1][self._words] & kernel.PARENT_MASK])
        slots = self._puzzle.slots
        offsets = [(row[slots.word] >> slots.shift) & slots.mask for row in reversed(rows)]
        return [(slots.first + offset).tolist() for offset in offsets]

    def _new_scratch(self) -> Scratch:
        placements, tile_words = self._puzzle.tables.tiles.shape
        slots = len(self._puzzle.start)
        return Scratch(
            placed=np.empty(slots, np.uint32),
            taken=np.empty(tile_words, np.uint64),
            standing=np.empty(tile_words, np.uint64),
            touched=np.empty(tile_words, np.uint64),
            cleared=np.empty(slots, np.uint8),
            reached=np.empty(placements, np.uint32),
            stamps=np.zeros(placements, np.int64),
            batch=np.empty((kernel.BATCH + self._puzzle.most_moves, self._words + 3), np.uint64),
        )

    def _store_start(self) -> None:
        slots = self._puzzle.slots
        start = np.array(self._puzzle.start, np.uint64)
        row: NDArray[np.uint64] = self.store.nodes[0]
        row[:] = 0
        np.bitwise_or.at(row, slots.word, (start - slots.first) << slots.shift)
        row[self._words] = kernel.NO_SLOT << kernel.SLOT_SHIFT
        cost = int(self._puzzle.tables.costs[start].sum())
        self.store.estimates[0] = min(cost, kernel.MAX_ESTIMATE)
        counters = self.store.counters
        counters[COUNT], counters[BOUND] = 1, cost
        counters[kernel.NEXT_BOUND] = counters[kernel.NEXT_CURSOR] = kernel.NEVER

    def _advance(self, work: int) -> int:
        size = len(self.store.lookup)
        crowd = kernel.NEVER if size == self._largest_lookup else int(size * _CROWDED)
        tables, slots = self._puzzle.tables, self._puzzle.slots
        return kernel.advance(tables, slots, self.store, self._scratch, self._plan, crowd, work)

    def _grow_lookup(self, pause: Callable[[], object]) -> None:
        """The rows hold the keys, so the old lookup goes before the new one comes."""
        size = _GROWTH * max(len(self.store.lookup), len(self._scratch.batch), 1 << 14)
        self.store = self.store._replace(lookup=np.zeros(0, np.uint32))
        lookup = np.zeros(min(size, self._largest_lookup), np.uint32)
        self.store = self.store._replace(lookup=lookup)
        count = int(self.store.counters[COUNT])
        share = 10 * _WORK // self._words  # the rows to enter between pauses
        for start in range(0, count, share):
            stop = min(start + share, count)
            kernel.enter_rows(self.store.nodes, lookup, self.store.row_mask, start, stop)
            pause()


def _reserve_nodes(words: int, memory: int) -> NDArray[np.uint64]:
    """As many rows as the budget holds. The system gives their pages as they are first written."""
    node_bytes = 8 * (words + 1) + 1 + 4 / _FULLEST  # a row, an estimate, a share of the lookup
    rows = max(1, min(int(memory / node_bytes), _MOST_NODES))
    try:
        return np.empty((rows, words + 1), np.uint64)
    except MemoryError:  # the budget is over the system's limit, and less may well do
        return _reserve_nodes(words, memory // 2)


def _real_moves(game: Game, puzzle: Puzzle, positions: list[list[int]]) -> Iterator[Move]:
    """Play the positions through, to learn which twin moves and by which steps."""
    for before, after in pairwise(map(Counter, positions)):
        (left,), (reached,) = before - after, after - before
        brick = _brick_at(game, puzzle.places[left])
        move = _move_to(game, brick, puzzle.places[reached])
        game = game.play(move)
        yield move


def _brick_at(game: Game, wanted: PlacedPiece | None) -> int:
    pieces = game.rules.pieces
    return next(brick for brick, place in game.places.items() if (pieces[brick], place) == wanted)


def _move_to(game: Game, brick: int, goal: PlacedPiece | None) -> Move:
    """A goal of None is off the board, through any hole."""
    routes = game.routes(brick)
    if goal is not None:
        return routes[goal.place]
    piece = game.rules.pieces[brick]
    return next(move for place, move in routes.items() if game.rules.placement(piece, place).drops)
