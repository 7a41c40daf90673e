"""The solver's word on the board being edited, and on positions in play."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec

from tui_editor.core.base.progress import Progress
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import Metric
from tui_editor.core.bricks.solver import live
from tui_editor.core.bricks.solver.solving import solve
from tui_editor.core.bricks.solver.verdict import Verdict
from tui_editor.core.editor.replies import AnyJob, Job, Reply
from tui_editor.core.graphics.cells import Span

from .view import BoardContext

_Puzzle = tuple[Board, Metric]
_LANE = "solver"
_SCRIPT_SECONDS = 60
_KEPT = 256


class Verdicts:
    """Each is filed under the very board that it is about, so none can be stale."""

    def __init__(self) -> None:
        self.known: dict[_Puzzle, Verdict] = {}
        self._solver = live.LiveSolver()

    def search(self, puzzle: _Puzzle, budget: live.Budget, progress: Progress) -> Verdict:
        verdict = self._solver.search(*puzzle, budget, progress)
        if len(self.known) > _KEPT:
            self.known.clear()
        self.known[puzzle] = verdict
        return verdict

    def close(self) -> None:
        self._solver.close()


def note(context: BoardContext) -> Span:
    """What the status line says."""
    theme, metric = context.theme, context.view.metric
    if not _is_live(context):
        return "", theme.dim
    verdict = context.service(Verdicts).known.get(_puzzle(context, context.document))
    if verdict is None:
        return "solving…", theme.dim
    inks = {"solved": theme.good, "unsolvable": theme.bad, "unknown": theme.warning}
    counted = f" {metric}s" if verdict.moves and metric != "path" else ""
    return verdict.summary + counted, inks[verdict.status]


def quick_search(context: BoardContext) -> AnyJob | None:
    """The search that follows each edit, unless the board's verdict is known."""
    puzzle, verdicts = _puzzle(context, context.document), context.service(Verdicts)
    if not _is_live(context) or puzzle in verdicts.known:
        return None
    return Job(
        title="",
        work=lambda progress: verdicts.search(puzzle, live.QUICK, progress),
        then=lambda context, verdict: None,
        lane=_LANE,
        is_stale=lambda now: not _is_live(now) or _puzzle(now, now.document) != puzzle,
    )


def thorough_search(
    context: BoardContext, game: Game, then: Callable[[BoardContext, Verdict], Reply]
) -> Reply:
    """Solve a game's position with a larger budget, in the background where there is one."""
    puzzle, verdicts = _puzzle(context, game.board), context.service(Verdicts)
    known = verdicts.known.get(puzzle)
    if known and known.status != "unknown":
        return then(context, known)
    if not context.is_interactive or not _is_installed():
        return then(context, solve(*puzzle, seconds=_SCRIPT_SECONDS))
    return Job(
        title="Searching",
        work=lambda progress: verdicts.search(puzzle, live.THOROUGH, progress),
        then=then,
        lane=_LANE,
        is_stale=lambda now: now.view.play is None or now.view.play.game is not game,
    )


@cache
def _is_installed() -> bool:
    return find_spec("numba") is not None


def _is_live(context: BoardContext) -> bool:
    return context.settings.live_solver and _is_installed()


def _puzzle(context: BoardContext, board: Board) -> _Puzzle:
    return board._replace(title="", tail=b""), context.view.metric
