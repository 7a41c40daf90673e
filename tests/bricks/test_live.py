import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.bricks.solving import EASY, ENDLESS, KLOTSKI, without_numba
from tui_editor.core.base.progress import Cancelled, Progress
from tui_editor.core.bricks.solver.live import Budget, LiveSolver

pytest.importorskip("numba")
PATIENCE = 600  # seconds; the first search may have to compile, at a low priority
needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")


AMPLE = Budget(10 * PATIENCE, 1 << 30)


@pytest.fixture
def solver():
    solver = LiveSolver()
    yield solver
    solver.close()


def started(solver, board):
    """A search on another thread, as a job runs it: its progress, and its future verdict."""
    progress = Progress()
    return progress, ThreadPoolExecutor().submit(solver.search, board, "path", AMPLE, progress)


def verdict(solver, board, metric="path", budget=AMPLE):
    return solver.search(board, metric, budget, Progress())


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


def test_a_cancelled_search_gives_way_to_the_next(solver):
    for _ in range(30):
        progress, future = started(solver, ENDLESS)
        progress.cancel()
        assert isinstance(future.exception(PATIENCE), Cancelled)
    assert verdict(solver, EASY).moves == 1


def test_a_cancelled_searchs_answer_is_not_taken_for_the_next_one(solver):
    class CancelledOnceAnswered(Progress):
        checks = 0

        def check(self):
            self.checks += 1
            if self.checks > 1:  # the first comes before the search is sent
                assert solver._child.connection.poll(PATIENCE)
                raise Cancelled

    with pytest.raises(Cancelled):
        solver.search(EASY, "path", AMPLE, CancelledOnceAnswered())
    assert verdict(solver, KLOTSKI).moves == 81


def test_a_small_budget_gives_a_bound(solver):
    found = verdict(solver, ENDLESS, budget=Budget(PATIENCE, 1 << 20))
    assert found.summary.startswith("more than ")


@needs_proc
def test_cancel_leaves_the_child_idle_and_close_ends_it(solver):
    verdict(solver, EASY)
    child, (progress, future) = solver.pid, started(solver, ENDLESS)
    wait_for_work(child)
    progress.cancel()
    assert isinstance(future.exception(PATIENCE), Cancelled)
    wait_until(lambda: is_idle(child))
    solver.close()
    assert not Path(f"/proc/{child}").exists()


@needs_proc
def test_a_killed_child_is_a_verdict_and_is_replaced(solver):
    verdict(solver, EASY)
    _, future = started(solver, ENDLESS)
    wait_for_work(solver.pid)
    os.kill(solver.pid, signal.SIGKILL)
    assert future.result(PATIENCE).summary == "the solver stopped"
    assert verdict(solver, EASY).moves == 1


def test_a_search_can_be_cancelled_while_the_child_is_stopped(solver):
    verdict(solver, EASY)
    os.kill(solver.pid, signal.SIGSTOP)
    _, first = started(solver, EASY)
    wait_until(solver._child_lock.locked)
    progress, second = started(solver, KLOTSKI)
    progress.cancel()
    assert isinstance(second.exception(PATIENCE), Cancelled)
    os.kill(solver.pid, signal.SIGCONT)
    assert first.result(PATIENCE).moves == 1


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
        import sys
        from tests.bricks.test_live import EASY, ENDLESS, LiveSolver, started, verdict
        solver = LiveSolver()
        verdict(solver, EASY)
        started(solver, ENDLESS)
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
