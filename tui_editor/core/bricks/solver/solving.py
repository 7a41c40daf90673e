"""Solving a board. Importing this is light: numba is loaded by the first search."""

from collections.abc import Callable

from tui_editor.core.base.errors import EditorError
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import Metric

from .verdict import Verdict

DEFAULT_MEMORY = 1 << 30


def solve(
    board: Board,
    metric: Metric = "path",
    *,
    seconds: float | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[Verdict], object] | None = None,
) -> Verdict:
    """Find a shortest solution, or prove that there is none, or say how far the budget went.

    `progress` is given the verdict so far many times a second, and may raise to end the search.
    """
    try:
        game = Game.start(board, metric)
    except EditorError as error:
        return Verdict("unknown", reason=str(error))
    if not game.rules.masters:
        return Verdict("unknown", reason="no master brick")
    if not game.rules.targets:
        return Verdict("unknown", reason="no target")
    if game.solved:
        return Verdict("solved", 0)
    try:
        from .search import search
    except ImportError as error:
        raise EditorError(
            "solving needs the solver extra: run pip install '.[solver]' in the checkout, "
            f"or install numba beside tui-editor ({error})"
        ) from None
    return search(game, seconds, memory, progress or (lambda _: None))
