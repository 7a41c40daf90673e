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
from tui_editor.core.bricks.editor.modes import PlayTest
from tui_editor.core.bricks.editor.verdicts import thorough_search
from tui_editor.core.bricks.editor.view import BoardContext
from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import Metric, continues
from tui_editor.core.bricks.solver.verdict import Verdict
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply

commands = Commands("Play-test", "play")

_STEPS_TOLD = 8  # of a hint's route


@commands.add("play", "board:P board:f5")
def play(context: BoardContext) -> Reply:
    """Play the board, or let a paused solution run on."""
    state = _playing(context)
    context.view = context.view._replace(
        mode=state._replace(running=bool(state.ahead))
    ).deselected()
    return None


@commands.add("stop", "P f5 escape")
def stop(context: BoardContext) -> Reply:
    """Go back to editing."""
    context.view = context.view.with_play_stopped()
    return None


@commands.add("pause")
def pause(context: BoardContext) -> Reply:
    """Pause a running solution."""
    if context.view.play:
        _update(context, context.view.play._replace(running=False))
    return None


def _playing(context: BoardContext) -> PlayTest:
    """The play-test under way, which this starts if there is none."""
    if context.view.play:
        return context.view.play
    state = PlayTest(context.document, Game.start(context.document, context.view.metric))
    context.view = context.view.deselected()._replace(mode=state)
    return state


def _update(context: BoardContext, state: PlayTest) -> None:
    context.view = context.view._replace(mode=state)


@commands.add("hold", "enter space")
def hold(context: BoardContext) -> Reply:
    """Take hold of this brick, so that the arrows slide it, or let go."""
    state = _playing(context)
    if state.running:
        return pause(context)
    if not state.holding and state.game.board.id_at(context.view.cursor) not in state.game.places:
        raise EditorError("there is no loose brick here")
    _update(context, state._replace(holding=not state.holding))
    return None


@commands.add("slide", arrow_keys("HJKL", "shift+"))
def slide(context: BoardContext, direction: Direction) -> Reply:
    """Slide the brick under the cursor."""
    brick = _playing(context).game.board.id_at(context.view.cursor)
    _slide(context, brick, direction)
    with contextlib.suppress(EditorError):  # a count goes as far as it can
        for _ in range(context.count - 1):
            _slide(context, brick, direction)
    game = _playing(context).game
    return f"Solved in {plural(game.moves, 'move')}" if game.solved else None


def _slide(context: BoardContext, brick: int, direction: Direction) -> None:
    """Slide a brick with the cursor on it. This keeps to the slides ahead, or drops them."""
    state, cursor = _playing(context), context.view.cursor
    game = state.game.slide(brick, direction)
    if state.game.board.id_at(cursor) != brick:
        cursor = min(state.game.board.tiles_of(brick))
    is_next = state.ahead and state.ahead[0] == (brick, direction)
    ahead = state.ahead[1:] if is_next else ()
    state = state._replace(
        game=game,
        holding=state.holding and brick in game.board.ids,
        ahead=ahead,
        running=state.running and bool(ahead),
    )
    context.view = context.view._replace(mode=state, cursor=shift(*STEPS[direction])(cursor))


def slide_towards(context: BoardContext, tile: Point) -> None:
    """Follow the mouse for as long as some slide gets nearer to it."""
    brick = _playing(context).game.board.id_at(context.view.cursor)
    start = None
    while start != context.view.cursor:
        start = context.view.cursor
        for direction, (dx, dy) in STEPS.items():
            x, y = context.view.cursor
            if (tile[0] - x) * dx + (tile[1] - y) * dy > 0:
                with contextlib.suppress(EditorError):
                    _slide(context, brick, direction)


def advance(context: BoardContext, slides: int) -> None:
    for brick, direction in _playing(context).ahead[:slides]:
        _slide(context, brick, direction)


@commands.add("back", "u [ backspace ctrl+z")
def back(context: BoardContext) -> Reply:
    """Take a move back."""
    state = _playing(context)
    game, ahead, goal = state.game, state.ahead, state.game.take_back()
    while goal.previous and game.moves - goal.moves < context.count:
        goal = goal.take_back()
    while game is not goal:
        ahead = ((cast(int, game.last_brick), cast(Direction, game.last_direction)), *ahead)
        game = game.step_back()
    _update(context, state._replace(game=game, holding=False, ahead=ahead, running=False))
    context.view = context.view._replace(cursor=min(game.board.tiles_of(ahead[0][0])))
    return None


@commands.add("step", "] U ctrl+r ctrl+y")
def step(context: BoardContext) -> Reply:
    """Make the next move of a solution or hint, or one that was taken back."""
    pause(context)
    if not _playing(context).ahead:
        raise EditorError("there is no next move; ask for a hint or the solution")
    for _ in range(context.count):
        state = _playing(context)
        if not state.ahead:
            break
        advance(context, _first_move_length(state))
    return None


def _first_move_length(state: PlayTest) -> int:
    """How many of the slides ahead make one move. The count can't tell, since some refund."""
    for length, ((brick, way), (next_brick, next_way)) in enumerate(pairwise(state.ahead), 1):
        if brick != next_brick or not continues(state.game.metric, way, next_way):
            return length
    return len(state.ahead)


@commands.add("restart", "r")
def restart(context: BoardContext) -> Reply:
    """Start the game again."""
    stop(context)
    return play(context)


@commands.add("hint", "n")
def hint(context: BoardContext) -> Reply:
    """Give the best next move, and the moves left from here."""

    def tell(context: BoardContext, verdict: Verdict) -> str:
        first, board = verdict.solution[0], _playing(context).game.board
        context.view = context.view._replace(cursor=min(board.tiles_of(first.brick)))
        route = ", ".join(first.steps[:_STEPS_TOLD])
        if len(first.steps) > _STEPS_TOLD:
            route += "…"
        left = f"{plural(len(verdict.solution), 'move')} left{_total(context, verdict)}"
        return f"Slide {board.brick_name(first.brick)} {route}; {left}"

    return _solve(context, tell)


@commands.add("solution", "s board:S")
def solution(context: BoardContext) -> Reply:
    """Play a shortest solution from here, or pause it."""
    if _playing(context).running:
        return pause(context)

    def run(context: BoardContext, verdict: Verdict) -> str:
        play(context)
        length = plural(len(verdict.solution), "move")
        return f"Playing a shortest solution: {length}{_total(context, verdict)}"

    return _solve(context, run)


def _total(context: BoardContext, verdict: Verdict) -> str:
    """The final count, where the solution carries the last move on or undoes it."""
    game = _playing(context).game
    total = reduce(Game.play, verdict.solution, game).moves
    return "" if total == game.moves + len(verdict.solution) else f", for {total} in all"


def _solve(context: BoardContext, then: Callable[[BoardContext, Verdict], str]) -> Reply:
    game = _playing(context).game
    if game.lost:
        raise EditorError("a master has dropped through a hole; take the move back")

    def answered(context: BoardContext, verdict: Verdict) -> Reply:
        if not verdict.solution:
            return f"From here: {verdict.summary}"
        slides = tuple((move.brick, way) for move in verdict.solution for way in move.steps)
        _update(context, _playing(context)._replace(ahead=slides, holding=False))
        return then(context, verdict)

    return thorough_search(context, game, answered)


@commands.add("adopt", "a")
def adopt(context: BoardContext) -> Reply:
    """Make this position the board."""
    context.document = _playing(context).game.board
    stop(context)
    return "Adopted the position as the board"


@commands.add("metric")
def metric(context: BoardContext, counting: Metric) -> Reply:
    """Count a move as any route, a straight line or one step."""
    context.view = context.view.with_play_stopped()._replace(metric=counting)
    return f"Counting {counting} moves"


@commands.add("solver")
def solver(context: BoardContext) -> Reply:
    """Switch the search that runs after each edit on or off."""
    is_on = not context.settings.live_solver
    context.settings = context.settings._replace(live_solver=is_on)
    return f"The live solver is {'on' if is_on else 'off'}"
