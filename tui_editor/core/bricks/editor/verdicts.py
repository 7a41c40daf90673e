"""The solver's word on the board being edited, and on positions in play."""

from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Protocol

from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.rules import Metric
from tui_editor.core.bricks.solver import Verdict, solve
from tui_editor.core.editor.replies import Reply
from tui_editor.core.graphics.cells import Span

from .view import BoardTab

if TYPE_CHECKING:
    from tui_editor.core.bricks.solver.live import LiveSolver

_Puzzle = tuple[Board, Metric]
_SCRIPT_SECONDS = 60


class Adviser:
    """Verdicts are filed under the very board that they are about, so none can be stale."""

    def __init__(self, live: bool) -> None:
        self.live = live
        self._verdicts: dict[_Puzzle, Verdict] = {}
        self._asked: _Puzzle | None = None
        self._solver: LiveSolver | None = None

    @cached_property
    def _installed(self) -> bool:
        return find_spec("numba") is not None

    def note(self, tab: BoardTab) -> Span:
        """What the status line says."""
        theme = tab.theme
        if not self.live or not self._installed:
            return "", theme.dim
        verdict = self._verdicts.get(_puzzle(tab, tab.document))
        if verdict is None:
            return "solving…", theme.dim
        inks = {"solved": theme.good, "unsolvable": theme.bad, "unknown": theme.warning}
        counted = f" {tab.view.metric}s" if verdict.moves and tab.view.metric != "path" else ""
        return verdict.summary + counted, inks[verdict.status]

    def follow(self, tab: BoardTab) -> None:
        """Search the edited board, unless that is done, under way, or would stop a hint."""
        puzzle = _puzzle(tab, tab.document)
        if puzzle == self._asked or (tab.view.play and self._asked):
            return
        if self.live and self._installed and puzzle not in self._verdicts:
            self._ask(tab, puzzle, lambda _: None, thorough=False)
        elif self._solver and self._asked:
            self._asked = None
            self._solver.cancel()

    def consult(self, tab: BoardTab, board: Board, then: Callable[[Verdict], Reply]) -> Reply:
        """Solve a position with a larger budget, in the background where there is one."""
        puzzle = _puzzle(tab, board)
        known = self._verdicts.get(puzzle)
        if known and known.status != "unknown":
            return then(known)
        if not tab.workspace.interactive or not self._installed:
            return then(solve(*puzzle, seconds=_SCRIPT_SECONDS))
        self._ask(tab, puzzle, then, thorough=True)
        return "Searching…"

    def close(self) -> None:
        if self._solver:
            self._solver.close()

    def _ask(
        self, tab: BoardTab, puzzle: _Puzzle, then: Callable[[Verdict], Reply], thorough: bool
    ) -> None:
        from tui_editor.core.bricks.solver.live import LiveSolver

        def file(verdict: Verdict) -> Reply:
            if len(self._verdicts) > 256:
                self._verdicts.clear()
            self._verdicts[puzzle] = verdict
            self._asked = None if self._asked == puzzle else self._asked
            return then(verdict)

        later = tab.workspace.later
        assert later
        self._solver = self._solver or LiveSolver()
        self._asked = puzzle
        self._solver.ask(*puzzle, lambda verdict: later(lambda: file(verdict)), thorough=thorough)


class Advised(Protocol):
    adviser: Adviser


def _puzzle(tab: BoardTab, board: Board) -> _Puzzle:
    return board._replace(title="", tail=b""), tab.view.metric
