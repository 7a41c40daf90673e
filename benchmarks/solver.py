"""The solver against its targets: `python -m benchmarks.solver [--hard]`.

Rows on public puzzles need TUI_EDITOR_CORPUS. `--hard` adds three that take minutes in all.
Times are CPU seconds. Exits with 1 if a target is missed.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.processes import TUI_EDITOR, measured
from benchmarks.puzzles import (
    by_play,
    by_reference,
    public_puzzles,
    puzzle_board,
    random_board,
    replayed,
)
from benchmarks.reference_solver import TooBig
from tui_editor.core.bricks.formats.board_file import encode_board
from tui_editor.core.bricks.formats.text.forms import read_text
from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import METRICS
from tui_editor.core.bricks.solver.solving import solve

KLOTSKI = read_text("aMMb\naMMb\ncdde\ncfge\nh..i", master="M", target="1,3")[0].require_board()
RANDOM_BOARDS = 300


def timed(work, *arguments, repeat=1):
    """The result, and the least CPU time of some runs."""
    times = []
    for _ in range(repeat):
        start = time.process_time()
        result = work(*arguments)
        times.append(time.process_time() - start)
    return result, min(times)


def command(board, **environment):
    """The CPU seconds and peak megabytes of `tui-editor solve`, which must find a solution."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.bricks")
        path.write_bytes(encode_board(board))
        return measured(*TUI_EDITOR, "solve", path, runs=1, **environment)[:2]


def is_right(board, metric, optimum):
    verdict = solve(board, metric)
    if optimum is None:
        return verdict.status == "unsolvable"
    game = replayed(board, metric, verdict.solution)
    return game.solved and verdict.moves == game.moves == optimum


def agreement(what, results):
    return what, f"{sum(results)} of {len(results)}", "all", all(results)


def random_rows():
    random = Random(1)
    boards = [random_board(random, every_rule=False) for _ in range(RANDOM_BOARDS)]
    results = [is_right(b, m, by_reference(b, m)) for b in boards for m in ("path", "step")]
    yield agreement("Random boards that agree with the reference, 2 counts", results)
    results = []
    for board in (random_board(random, every_rule=True) for _ in range(RANDOM_BOARDS)):
        try:
            results += [is_right(board, m, by_play(board, m, 3000)) for m in METRICS]
        except TooBig:
            continue
    yield agreement("Random boards that agree with brute-force play, 3 counts", results)


def own_rows():
    verdict, seconds = timed(solve, KLOTSKI, repeat=3)
    yield "Klotski, warm", f"{verdict.summary}, {seconds * 1000:.0f} ms", "81", verdict.moves == 81
    yield "Klotski, whole command", f"{command(KLOTSKI)[0]:.2f} s", "", True
    with tempfile.TemporaryDirectory() as empty:
        seconds, _ = command(KLOTSKI, NUMBA_CACHE_DIR=empty)
    yield "Klotski, whole command, first compile", f"{seconds:.1f} s", "", True
    numbers = [str(brick) for brick in range(1, 256)] + ["."] * 370
    full = read_text("\n".join(" ".join(numbers[y::25]) for y in range(25)), "text")[
        0
    ].require_board()
    game, seconds = timed(Game.start, full, repeat=20)
    yield "Start play, 25×25, 255 bricks", f"{seconds * 1e3:.1f} ms", "5 ms", seconds < 5e-3
    _, seconds = timed(game.slide, 255, "right", repeat=20)
    yield "One slide there", f"{seconds * 1e3:.3f} ms", "1 ms", seconds < 1e-3


def corpus_rows(entries):
    boards = {name: puzzle_board(entry) for name, entry in entries.items()}
    results = [
        is_right(boards[name], metric, optimum)
        for name, entry in entries.items()
        for metric, optimum in entry["optimum"].items()
    ]
    yield agreement("Public optima matched, and replayed", results)
    results = [is_right(boards["走投无路"], metric, None) for metric in METRICS]
    yield agreement("The unsolvable public board proved so, 3 counts", results)
    for name in ("Polonaise", "Rome"):
        _, slow = timed(by_reference, boards[name], "path")
        _, fast = timed(solve, boards[name], repeat=3)
        yield speed_up(f"{name}, warm", slow, fast, 30)
    yield speed_up("Rome, whole command", slow, command(boards["Rome"])[0], 12)
    seconds, peak = command(boards["Climb 12"])
    yield "Climb 12, whole command", f"{peak:.0f} MB, {seconds:.1f} s", "350 MB", peak <= 350
    _, seconds = timed(solve, boards["Sparse 25"], repeat=3)
    yield "Sparse 25, warm", f"{seconds:.3f} s", "1 s", seconds < 1
    for name in ("Lodzianka", "Pelopones", "Shark") if "--hard" in sys.argv else ():
        verdict, seconds = timed(solve, boards[name])
        found = f"{verdict.summary}; {verdict.states / 1e6:.1f} million positions, {seconds:.0f} s"
        yield f"{name}, within 1 GB", found, "", True


def speed_up(what, slow, fast, wanted):
    found = f"{slow / fast:.0f}× the reference ({fast:.2f} s against {slow:.1f} s)"
    return what, found, f"{wanted}×", slow / fast >= wanted


def main():
    solve(KLOTSKI)
    parts = [own_rows(), random_rows()]
    if corpus := os.environ.get("TUI_EDITOR_CORPUS"):
        parts.append(corpus_rows(public_puzzles(Path(corpus))))
    else:
        print("TUI_EDITOR_CORPUS is not set: skipping the public puzzles", file=sys.stderr)
    print("| solver | measured | target |\n|---|---|---|")
    missed = False
    for rows in parts:
        for what, found, target, met in rows:
            print(f"| {what} | {found} | {target}{'' if met else ' MISSED'} |", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
