"""`tui-editor solve`: a board's shortest solution."""

import math
import re
from itertools import groupby
from pathlib import Path

import click

from tui_editor.core.api import load_board
from tui_editor.core.base.blob import MIB
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.rules import METRICS, Metric, Move
from tui_editor.core.bricks.solver.solving import DEFAULT_MEMORY, solve
from tui_editor.core.bricks.solver.verdict import Verdict

from .output import PATH, progress, say, say_json

_UNITS = {"": MIB, "m": MIB, "g": 1024 * MIB}


def _bytes(_: click.Context, __: click.Parameter, text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?) ?(?:([mg])(?:i?b)?)?", text.strip().lower())
    size = int(float(match[1]) * _UNITS[match[2] or ""]) if match else 0
    if size < MIB:
        raise click.BadParameter("expected a size of at least 1M, such as 500M or 2G")
    return size


def _seconds(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and (math.isnan(seconds) or seconds <= 0):
        raise click.BadParameter("expected a number of seconds above 0")
    return seconds


@click.command("solve")
@click.argument("path", metavar="BOARD", type=PATH)
@click.option(
    "--metric",
    type=click.Choice(METRICS, case_sensitive=False),
    default="path",
    show_default=True,
    help="A move is one brick along any path, in a straight line, or by one tile.",
)
@click.option("--seconds", type=float, callback=_seconds, help="Give up after this long.")
@click.option(
    "--memory",
    metavar="SIZE",
    default=f"{DEFAULT_MEMORY // _UNITS['g']}G",
    show_default=True,
    callback=_bytes,
    help="Give up when the positions found fill this much, such as 500M.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.pass_context
def solve_command(
    ctx: click.Context,
    path: Path,
    metric: Metric,
    seconds: float | None,
    memory: int,
    as_json: bool,
) -> None:
    """Find a board's shortest solution.

    Out of time or memory, or on ctrl+c, prints the number of moves that is proven too few.
    Exits with 1 unless a solution was found.
    """
    board = load_board(path)
    verdict = _solve_with_progress(board, metric, seconds, memory)
    if as_json:
        solution = [move._asdict() for move in verdict.solution]
        say_json({**verdict._asdict(), "solution": solution, "metric": metric})
    else:
        say(_headline(verdict, metric))
        digits = len(str(verdict.moves))
        for number, move in enumerate(verdict.solution, 1):
            say(f"{number:>{digits}}. {_in_words(board, move)}")
    ctx.exit(0 if verdict.status == "solved" else 1)


def _solve_with_progress(
    board: Board, metric: Metric, seconds: float | None, memory: int
) -> Verdict:
    latest = Verdict("unknown")
    with progress() as show:

        def report(verdict: Verdict) -> None:
            nonlocal latest
            latest = verdict
            begun = verdict.states > 1
            show(_headline(verdict, metric) if begun else "preparing the solver")

        try:
            return solve(board, metric, seconds=seconds, memory=memory, progress=report)
        except KeyboardInterrupt:
            return latest._replace(reason="interrupted")


def _headline(verdict: Verdict, metric: Metric) -> str:
    if not verdict.states:
        return f"no verdict: {verdict.reason}" if verdict.reason else verdict.summary
    count = verdict.more_than if verdict.moves is None else verdict.moves
    moves = "move" if count == 1 else "moves"
    unit = "" if verdict.status == "unsolvable" else f" {metric} {moves}"
    reason = f"; {verdict.reason}" if verdict.reason else ""
    return f"{verdict.summary}{unit} ({plural(verdict.states, 'position')}{reason})"


def _in_words(board: Board, move: Move) -> str:
    runs = [(direction, len(list(run))) for direction, run in groupby(move.steps)]
    route = ", ".join(way if length == 1 else f"{way} {length}" for way, length in runs)
    return f"{board.brick_name(move.brick)}: {route}"
