"""Play-testing a board, with hints and solutions. The document doesn't change."""

import contextlib
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import cast

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.changes.edits import shift
from tui_editor.core.bricks.editor.verdicts import Advised
from tui_editor.core.bricks.editor.view import BoardTab, Play
from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import Metric, continues
from tui_editor.core.bricks.solver import Verdict
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply

commands = Commands("Play-test", "play")


@commands.add("play", "board:P board:f5")
def play(tab: BoardTab) -> Reply:
    """Play the board, or let a paused solution run on."""
    started = tab.view.play or Play(tab.document, Game.start(tab.document, tab.view.metric))
    tab.view = tab.view.deselected()._replace(play=started._replace(running=bool(started.ahead)))
    return None


@commands.add("stop", "P f5 escape")
def stop(tab: BoardTab) -> Reply:
    """Go back to editing."""
    tab.view = tab.view._replace(play=None)
    return None


@commands.add("pause")
def pause(tab: BoardTab) -> Reply:
    """Pause a running solution."""
    if tab.view.play:
        _update(tab, tab.view.play._replace(running=False))
    return None


def _playing(tab: BoardTab) -> Play:
    if tab.view.play is None:
        play(tab)
    return cast(Play, tab.view.play)


def _update(tab: BoardTab, state: Play) -> None:
    tab.view = tab.view._replace(play=state)


@commands.add("hold", "enter space")
def hold(tab: BoardTab) -> Reply:
    """Take hold of this brick, so that the arrows slide it, or let go."""
    state = _playing(tab)
    if state.running:
        return pause(tab)
    if not state.holding and state.game.board.id_at(tab.view.cursor) not in state.game.places:
        raise EditorError("there is no loose brick here")
    _update(tab, state._replace(holding=not state.holding))
    return None


@commands.add("slide", arrow_keys("HJKL", "shift+"))
def slide(tab: BoardTab, direction: Direction) -> Reply:
    """Slide the brick under the cursor."""
    brick = _playing(tab).game.board.id_at(tab.view.cursor)
    _slide(tab, brick, direction)
    with contextlib.suppress(EditorError):  # a count goes as far as it can
        for _ in range(tab.count - 1):
            _slide(tab, brick, direction)
    game = _playing(tab).game
    return f"Solved in {plural(game.moves, 'move')}" if game.solved else None


def _slide(tab: BoardTab, brick: int, direction: Direction) -> None:
    """Slide a brick with the cursor on it. This keeps to the slides ahead, or drops them."""
    state, cursor = _playing(tab), tab.view.cursor
    game = state.game.slide(brick, direction)
    if state.game.board.id_at(cursor) != brick:
        cursor = min(state.game.board.tiles_of(brick))
    ahead = state.ahead[1:] if state.ahead[:1] == ((brick, direction),) else ()
    holding = state.holding and brick in game.board.ids
    state = Play(state.start, game, holding, ahead, state.running and bool(ahead))
    tab.view = tab.view._replace(play=state, cursor=shift(*STEPS[direction])(cursor))


def slide_towards(tab: BoardTab, tile: Point) -> None:
    """Follow the mouse for as long as some slide gets nearer to it."""
    brick = _playing(tab).game.board.id_at(tab.view.cursor)
    start = None
    while start != (start := tab.view.cursor):
        for direction, (dx, dy) in STEPS.items():
            x, y = tab.view.cursor
            if (tile[0] - x) * dx + (tile[1] - y) * dy > 0:
                with contextlib.suppress(EditorError):
                    _slide(tab, brick, direction)


def advance(tab: BoardTab, slides: int) -> None:
    for brick, direction in _playing(tab).ahead[:slides]:
        _slide(tab, brick, direction)


@commands.add("back", "u [ backspace ctrl+z")
def back(tab: BoardTab) -> Reply:
    """Take a move back."""
    state = _playing(tab)
    game, ahead, goal = state.game, state.ahead, state.game.take_back()
    while goal.previous and game.moves - goal.moves < tab.count:
        goal = goal.take_back()
    while game is not goal:
        ahead = ((cast(int, game.last_brick), cast(Direction, game.last_direction)), *ahead)
        game = game.step_back()
    _update(tab, Play(state.start, game, ahead=ahead))
    tab.view = tab.view._replace(cursor=min(game.board.tiles_of(ahead[0][0])))
    return None


@commands.add("step", "] U ctrl+r ctrl+y")
def step(tab: BoardTab) -> Reply:
    """Make the next move of a solution or hint, or one that was taken back."""
    pause(tab)
    if not _playing(tab).ahead:
        raise EditorError("there is no next move; ask for a hint or the solution")
    for _ in range(tab.count):
        state = _playing(tab)
        if not state.ahead:
            break
        advance(tab, _first_move_length(state))
    return None


def _first_move_length(state: Play) -> int:
    """How many of the slides ahead make one move. The count can't tell, since some refund."""
    for length, ((brick, way), (next_brick, next_way)) in enumerate(pairwise(state.ahead), 1):
        if brick != next_brick or not continues(state.game.metric, way, next_way):
            return length
    return len(state.ahead)


@commands.add("restart", "r")
def restart(tab: BoardTab) -> Reply:
    """Start the game again."""
    stop(tab)
    return play(tab)


@commands.add("hint", "n")
def hint(tab: BoardTab) -> Reply:
    """Give the best next move, and the moves left from here."""

    def tell(verdict: Verdict) -> str:
        first, board = verdict.solution[0], _playing(tab).game.board
        tab.view = tab.view._replace(cursor=min(board.tiles_of(first.brick)))
        route = ", ".join(first.steps[:8]) + ("…" if first.steps[8:] else "")
        left = plural(len(verdict.solution), "move")
        return f"Slide {board.brick_name(first.brick)} {route}; {left} left{_total(tab, verdict)}"

    return _solve(tab, tell)


@commands.add("solution", "s board:S")
def solution(tab: BoardTab) -> Reply:
    """Play a shortest solution from here, or pause it."""
    if _playing(tab).running:
        return pause(tab)

    def run(verdict: Verdict) -> str:
        play(tab)
        length = plural(len(verdict.solution), "move")
        return f"Playing a shortest solution: {length}{_total(tab, verdict)}"

    return _solve(tab, run)


def _total(tab: BoardTab, verdict: Verdict) -> str:
    """The final count, where the solution carries the last move on or undoes it."""
    game = _playing(tab).game
    total = reduce(Game.play, verdict.solution, game).moves
    return "" if total == game.moves + len(verdict.solution) else f", for {total} in all"


def _solve(tab: BoardTab, then: Callable[[Verdict], str]) -> Reply:
    game = _playing(tab).game
    if game.lost:
        raise EditorError("a master has dropped through a hole; take the move back")

    def answered(verdict: Verdict) -> Reply:
        state = tab.view.play
        if state is None or state.game is not game:
            return None  # the player has moved on
        if not verdict.solution:
            return f"From here: {verdict.summary}"
        slides = tuple((move.brick, way) for move in verdict.solution for way in move.steps)
        _update(tab, state._replace(ahead=slides, holding=False))
        return then(verdict)

    return cast(Advised, tab.kind).adviser.consult(tab, game.board, answered)


@commands.add("adopt", "a")
def adopt(tab: BoardTab) -> Reply:
    """Make this position the board."""
    tab.document = _playing(tab).game.board
    stop(tab)
    return "Adopted the position as the board"


@commands.add("metric")
def metric(tab: BoardTab, counting: Metric) -> Reply:
    """Count a move as any route, a straight line or one step."""
    tab.view = tab.view._replace(metric=counting, play=None)
    return f"Counting {counting} moves"


@commands.add("solver")
def solver(tab: BoardTab) -> Reply:
    """Switch the search that runs after each edit on or off."""
    adviser = cast(Advised, tab.kind).adviser
    adviser.live = not adviser.live
    return f"The live solver is {'on' if adviser.live else 'off'}"
