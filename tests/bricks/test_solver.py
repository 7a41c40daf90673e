from random import Random

import pytest

from benchmarks.puzzles import (
    by_play,
    by_reference,
    public_puzzles,
    puzzle_board,
    random_board,
    replayed,
)
from benchmarks.reference_solver import TooBig
from tests.bricks.solving import EASY, ENDLESS, KLOTSKI
from tests.helpers.documents import read_boards
from tui_editor.core.bricks.model.board import FLOOR_CODES, Board
from tui_editor.core.bricks.model.rules import METRICS
from tui_editor.core.bricks.solver.solving import solve
from tui_editor.core.bricks.solver.verdict import Verdict

pytest.importorskip("numba")


def optimum(board, metric="path"):
    """The solver's count, or None for unsolvable, once its solution has been played."""
    verdict = solve(board, metric)
    if verdict.status == "unsolvable":
        return None
    game = replayed(board, metric, verdict.solution)
    assert game.solved
    assert game.moves == verdict.moves == len(verdict.solution)
    return verdict.moves


def test_klotski_in_each_count():
    assert [optimum(KLOTSKI, metric) for metric in METRICS] == [81, 90, 116]


@pytest.mark.parametrize(
    ("picture", "counts"),
    [
        ("M.^+", None),
        ("M@+", None),
        ("M@ +", None),
        ("Ma+", None),
        ("M a^ +", None),
        ("MM@++", (1, 1, 3)),
        ("Ma+@", (2, 2, 4)),
        ("Mab+@", (3, 3, 8)),
        ("Ma=+.", None),
        ("M a= + .", (2, 2, 4)),
        ("Ma+\n#^#", (2, 2, 3)),
        ("horizontal: a\nMa+\n#.#", (4, 6, 7)),
        ("vertical: a\nMa+\n#.#", (2, 2, 3)),
        ("master: M N\nMN++", (2, 2, 4)),
        ("master: M N\nMN.+", None),
        ("master: M N\nM+ N . +", (1, 1, 2)),
        ("MaM.\n....\n.+.+", (1, 2, 3)),
        ("M a . @\n# + # #\n# @ # #", (2, 3, 3)),
        ("M+ a", (0, 0, 0)),
    ],
)
def test_each_rule(picture, counts):
    (board,) = read_boards(picture, "text")
    assert tuple(optimum(board, metric) for metric in METRICS) == (counts or (None,) * 3)


@pytest.mark.parametrize("metric", ["path", "step"])
def test_random_boards_agree_with_the_reference(metric):
    random = Random(metric)
    boards = [random_board(random, every_rule=False) for _ in range(80)]
    found = [optimum(board, metric) for board in boards]
    assert found == [by_reference(board, metric) for board in boards]
    assert len(set(found)) > 6


@pytest.mark.parametrize("metric", METRICS)
def test_random_boards_agree_with_trying_everything_in_play(metric):
    random, found = Random(metric), []
    for board in (random_board(random, every_rule=True) for _ in range(120)):
        try:
            found.append(by_play(board, metric, limit=400))
        except TooBig:
            continue
        assert optimum(board, metric) == found[-1]
    assert len(set(found)) > 4


@pytest.mark.parametrize("metric", METRICS)
def test_keys_and_tiles_of_many_words(metric):
    """Klotski beside a yard of bricks that are wedged in, but would have room if alone."""
    board = Board.empty(25)
    board = board.with_brick([(x, y) for x, y in board.area.points() if x < 6 or y > 9], "frame")
    for tile in [(x, y) for x in range(6, 25) for y in range(10)]:
        board = board.with_brick([tile], "plain")
    board = board.with_ids({(x, y + 15): 0 for x in range(4) for y in range(5)})
    for brick, tiles in KLOTSKI.bricks().items():
        if brick != 1:
            board = board.with_brick([(x, y + 15) for x, y in tiles], KLOTSKI.type_of(brick))
    targets = {(x, y + 15): FLOOR_CODES["target"] for x, y in KLOTSKI.floor_tiles("target")}
    assert optimum(board.with_floors(targets), metric) == optimum(KLOTSKI, metric)


def test_every_id_in_use():
    tiles = ["1", "4", "+", *map(str, range(5, 256)), "3", "2", *["#"] * 369]
    rows = [" ".join(tiles[at : at + 25]) for at in range(0, 625, 25)]
    (board,) = read_boards("\n".join(["master: 30", *rows]))
    assert len(board.bricks()) == 255
    assert optimum(board) == 5  # three bricks circle through the one gap


def test_more_steps_than_an_estimate_holds():
    rows = [
        "." * 25 if y % 2 == 0 else ("#" * 24 + ".")[:: 1 if y % 4 == 1 else -1] for y in range(25)
    ]
    (board,) = read_boards("M" + "\n".join(rows)[1:-1] + "+")
    assert [optimum(board, metric) for metric in METRICS] == [1, 25, 336]


def test_a_sparse_board_is_not_searched_through():
    rows = ["MMa" + "." * 22, "MM" + "." * 23, "b" + "." * 24, *["." * 25] * 21, "." * 23 + "cd"]
    (board,) = read_boards("\n".join(rows), master="M", target="23,23")
    verdict = solve(board, memory=8 << 20)
    assert verdict.moves == 4


@pytest.mark.parametrize("memory", [1, 1_000, 30_000, 300_000])
def test_out_of_memory_gives_a_true_bound(memory):
    verdict = solve(KLOTSKI, memory=memory)
    assert (verdict.status, verdict.moves, verdict.reason) == ("unknown", None, "out of memory")
    assert verdict.states <= max(1, memory / 22)
    assert 0 < verdict.more_than < 81
    assert verdict.summary == f"more than {verdict.more_than}"


def test_a_budget_beyond_the_machine_still_solves():
    assert solve(KLOTSKI, memory=1 << 50).moves == 81


def test_out_of_time_reports_its_progress():
    reports = []
    verdict = solve(ENDLESS, seconds=0.3, progress=reports.append)
    assert verdict.reason == "out of time"
    bounds = [report.more_than for report in reports]
    assert bounds == sorted(bounds)
    assert verdict.more_than == bounds[-1]


@pytest.mark.parametrize(
    ("picture", "summary"),
    [
        ("a.+", "no master brick"),
        ("M..", "no target"),
        ("M.+\ntype bytes: 2=77", "brick 2 is of an unknown type"),
        ("M.+\nform bytes: 1,0=160", "the floor at 1,0 has the unknown code 160"),
        ("M+ .", "already solved"),
        ("M#+", "unsolvable"),
        ("M.+", "solvable in 1"),
    ],
)
def test_summaries(picture, summary):
    assert solve(read_boards(picture, "text")[0]).summary == summary


def test_a_solution_names_real_bricks_and_short_routes():
    solution = ((2, ("down", "right", "right", "up")),)
    assert solve(EASY)._replace(states=0) == Verdict("solved", 1, solution)


def test_public_puzzles(corpus):
    """The largest are left to the benchmark."""
    checked = 0
    for name, entry in public_puzzles(corpus).items():
        if name not in ("Solomon", "Rome", "Climb 12", "Traffic Jam", "Polonaise"):
            for metric, moves in entry["optimum"].items():
                assert optimum(puzzle_board(entry), metric) == moves, name
                checked += 1
    assert checked > 150
    assert optimum(puzzle_board(public_puzzles(corpus)["走投无路"])) is None
