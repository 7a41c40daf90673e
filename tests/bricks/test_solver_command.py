import json
import os
import pty
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import tui_editor
from benchmarks.puzzles import replayed
from tests.bricks.solving import EASY, ENDLESS, KLOTSKI, without_numba
from tests.helpers.documents import read_boards
from tui_editor.cli.main import main
from tui_editor.core.bricks.formats.board_file import encode_board
from tui_editor.core.bricks.model.rules import Move

pytest.importorskip("numba")
SOLVE = [sys.executable, "-m", "tui_editor", "solve"]


@pytest.fixture
def saved(tmp_path):
    def save(board):
        (tmp_path / "board.bricks").write_bytes(encode_board(board))
        return str(tmp_path / "board.bricks")

    return save


def run(*arguments):
    return CliRunner().invoke(main, ["solve", *arguments])


def test_prints_the_moves(saved):
    result = run(saved(EASY))
    headline, move = result.stdout.splitlines()
    assert headline.startswith("solvable in 1 path move (")
    assert move == "1. master brick 2: down, right 2, up"
    assert result.exit_code == 0


def test_json_replays(saved):
    found = json.loads(run(saved(KLOTSKI), "--json", "--metric", "line").stdout)
    assert (found["status"], found["moves"], found["metric"]) == ("solved", 90, "line")
    assert replayed(KLOTSKI, "line", [Move(**move) for move in found["solution"]]).solved


@pytest.mark.parametrize(
    ("picture", "said"), [("M#+", "unsolvable"), ("M..", "no verdict: no target")]
)
def test_no_solution_is_a_finding(saved, picture, said):
    result = run(saved(read_boards(picture, "text")[0]))
    assert (result.exit_code, result.stdout) == (1, said + "\n")


@pytest.mark.parametrize(("budget", "lack"), [("--memory=1M", "memory"), ("--seconds=0.1", "time")])
def test_budgets(saved, budget, lack):
    result = run(saved(ENDLESS), budget, "--json")
    found = json.loads(result.stdout)
    assert (found["status"], found["moves"], found["solution"]) == ("unknown", None, [])
    assert (result.exit_code, found["reason"]) == (1, f"out of {lack}")


@pytest.mark.parametrize("bad", ["--memory=lots", "--memory=0", "--seconds=nan", "--seconds=-1"])
def test_bad_budgets(saved, bad):
    assert run(saved(EASY), bad).exit_code == 2


def test_progress_on_a_terminal_and_the_bound_on_ctrl_c(saved):
    terminal, tty = pty.openpty()
    # A shell's background job starts with SIGINT ignored, and the child would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*SOLVE, saved(ENDLESS)], stdout=subprocess.PIPE, stderr=tty) as child:
        shown = b""
        while b"more than" not in shown and select.select([terminal], [], [], 120)[0]:
            shown += os.read(terminal, 1000)
        child.send_signal(signal.SIGINT)
        result = child.stdout.read().decode()
    os.close(terminal)
    os.close(tty)
    assert b"positions; still searching" in shown
    assert result.startswith("more than ")
    assert result.endswith("; interrupted)\n")
    assert child.returncode == 1


def test_without_the_extra_says_how_to_install_it(saved, tmp_path):
    environment = {**os.environ, "PYTHONPATH": without_numba(tmp_path)}
    result = subprocess.run([*SOLVE, saved(EASY)], env=environment, capture_output=True, text=True)
    assert result.returncode == 2
    assert "pip install '.[solver]'" in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("user_cache_works", [True, False])
def test_an_install_folder_that_cannot_hold_the_compile_cache(tmp_path, user_cache_works):
    """A file in a folder's place stops even root, which permissions would not."""
    package = Path(tui_editor.__file__).parent
    shutil.copytree(package, tmp_path / "tui_editor", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "tui_editor/core/bricks/solver/__pycache__").touch()
    if not user_cache_works:
        (tmp_path / "home").touch()
    environment = {"HOME": str(tmp_path / "home")}
    code = (
        "import numpy as np; from tui_editor.core.bricks.solver.kernel import enter_rows;"
        "enter_rows(np.ones((1, 2), np.uint64), found := np.zeros(1, np.uint32), 1, 0, 1);"
        "assert found[0] & 1"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert bool(list(tmp_path.glob("home/**/*.nbc"))) == user_cache_works
