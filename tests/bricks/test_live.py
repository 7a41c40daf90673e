import os
import select
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from queue import SimpleQueue

import pytest

from tests.bricks.solving import EASY, ENDLESS, KLOTSKI, without_numba
from tui_editor.core.bricks.solver import live
from tui_editor.core.bricks.solver.live import Budget, LiveSolver

pytest.importorskip("numba")
PATIENCE = 600  # seconds; the first search may have to compile, at a low priority
needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")


@pytest.fixture
def solver(monkeypatch):
    monkeypatch.setattr(live, "QUICK", live.QUICK._replace(seconds=PATIENCE))
    monkeypatch.setattr(live, "THOROUGH", Budget(10 * PATIENCE, 1 << 30))
    solver = LiveSolver()
    yield solver
    solver.close()


def asked(solver, board, metric="path", **options):
    answers = SimpleQueue()
    solver.ask(board, metric, answers.put, **options)
    return answers


def verdict(solver, board, metric="path"):
    return asked(solver, board, metric).get(timeout=PATIENCE)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def status(pid):
    """A process's state letter and CPU ticks; a finished one is `Z`."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return "Z", 0
    return fields[0], int(fields[11]) + int(fields[12])


def wait_for_work(pid):
    before = status(pid)[1]
    wait_until(lambda: status(pid)[1] > before + 5)


def is_idle(pid):
    """A search that is only waiting for a processor is `R` too."""
    return all(status(thread.name)[0] == "S" for thread in Path(f"/proc/{pid}/task").iterdir())


def test_one_niced_child_answers_each_question(solver):
    assert solver.pid is None
    assert verdict(solver, KLOTSKI).summary == "solvable in 81"
    child = solver.pid
    assert verdict(solver, KLOTSKI, "step").summary == "solvable in 116"
    assert solver.pid == child
    assert os.getpriority(os.PRIO_PROCESS, child) >= min(19, os.nice(0) + 10)
    assert os.getpgid(child) != os.getpgrp()


def test_only_the_latest_question_is_answered(solver):
    earlier = [asked(solver, ENDLESS, thorough=True) for _ in range(300)]
    assert verdict(solver, EASY).moves == 1
    assert all(answers.empty() for answers in earlier)


def test_a_finished_answer_is_dropped_once_it_is_stale(solver):
    entered, release = threading.Event(), threading.Event()
    solver.ask(EASY, "path", lambda _: (entered.set(), release.wait(PATIENCE)))
    assert entered.wait(PATIENCE)
    stale = asked(solver, EASY)  # its answer queues up behind the one being delivered
    assert select.select([solver._child.stdout], [], [], PATIENCE)[0]
    fresh = asked(solver, KLOTSKI)
    release.set()
    assert fresh.get(timeout=PATIENCE).moves == 81
    assert stale.empty()


def test_the_quick_budget_gives_a_bound(solver, monkeypatch):
    monkeypatch.setattr(live, "QUICK", Budget(PATIENCE, 1 << 20))
    assert verdict(solver, ENDLESS).summary.startswith("more than ")


@needs_proc
def test_cancel_leaves_the_child_idle_and_close_ends_it(solver):
    verdict(solver, EASY)
    child, answers = solver.pid, asked(solver, ENDLESS, thorough=True)
    wait_for_work(child)
    solver.cancel()
    wait_until(lambda: is_idle(child))
    solver.close()
    wait_until(lambda: not Path(f"/proc/{child}").exists())
    assert answers.empty()


@needs_proc
def test_a_killed_child_is_a_verdict_and_is_replaced(solver):
    verdict(solver, EASY)
    answers = asked(solver, ENDLESS, thorough=True)
    wait_for_work(solver.pid)
    os.kill(solver.pid, signal.SIGKILL)
    assert answers.get(timeout=PATIENCE).summary == "the solver stopped"
    assert verdict(solver, EASY).moves == 1


def test_asking_does_not_wait_for_a_stopped_child(solver):
    verdict(solver, EASY)
    os.kill(solver.pid, signal.SIGSTOP)
    for _ in range(50):
        asked(solver, KLOTSKI._replace(tail=bytes(100_000)))  # more than a pipe holds
    answers = asked(solver, EASY)
    os.kill(solver.pid, signal.SIGCONT)
    assert answers.get(timeout=PATIENCE).moves == 1


def test_without_numba_the_verdict_says_how_to_install_it(solver, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", without_numba(tmp_path))
    assert "pip install '.[solver]'" in verdict(solver, EASY).summary


def test_a_child_that_cannot_start_is_a_verdict(solver, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert verdict(solver, EASY).summary == "the solver stopped: no such file or directory"


def test_the_working_directory_is_not_imported_from(solver, tmp_path, monkeypatch):
    monkeypatch.chdir(without_numba(tmp_path))
    monkeypatch.setenv("PYTHONPATH", ".")
    assert verdict(solver, EASY).moves == 1


@needs_proc
def test_the_child_dies_with_a_killed_editor():
    code = """if True:
        import queue, sys
        from tests.bricks.solving import EASY, ENDLESS
        from tui_editor.core.bricks.solver import live
        live.THOROUGH = live.Budget(1000, 1 << 30)
        solver, answers = live.LiveSolver(), queue.SimpleQueue()
        solver.ask(EASY, "path", answers.put)
        answers.get()
        solver.ask(ENDLESS, "path", answers.put, thorough=True)
        print(solver.pid, flush=True)
        sys.stdin.read()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", code], cwd=Path(__file__).parents[2], **pipes
    ) as editor:
        child = int(editor.stdout.readline())
        wait_for_work(child)
        editor.kill()
    wait_until(lambda: status(child)[0] == "Z")
