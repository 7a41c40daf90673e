"""The solver as the editor uses it: in a child process that stays warm, asked after each edit.

A search is a job's work, so it may wait. Nothing that the child does can delay a key.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple, cast

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.progress import Cancelled, Progress
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.rules import Metric

from .verdict import Verdict


class Budget(NamedTuple):
    seconds: float
    memory: int


QUICK = Budget(2, 128 * MIB)
THOROUGH = Budget(20, 512 * MIB)

_NICENESS = 10
_LOOK_EVERY = 0.02  # seconds between looks at whether a search is still wanted
_PACKAGE_HOME = str(Path(__file__).parents[__name__.count(".")])
_CHILD = f"""\
import os, sys
os.nice({_NICENESS})
if sys.argv[1] not in sys.path:
    sys.path.insert(0, sys.argv[1])
from {__package__}.worker import serve
serve()
"""


class Search(NamedTuple):
    number: int
    board: Board
    metric: Metric
    budget: Budget


class _Child:
    """The process, and the connection to it. A search of None only stops the one before."""

    def __init__(self) -> None:
        # These take 20 ms to import, which no script and no first frame should pay.
        import subprocess
        from multiprocessing.connection import Pipe

        self.connection, far_end = Pipe()
        with far_end:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD, _PACKAGE_HOME],
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=os.sep,  # nothing in the user's folder is imported, or read as numba's settings
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                process_group=0,  # out of reach of the terminal's signals
            )

    def answer(self, search: Search, progress: Progress) -> Verdict:
        self.connection.send(search)
        try:
            while True:
                progress.check()
                if self.connection.poll(_LOOK_EVERY):
                    number, verdict = self.connection.recv()
                    if number == search.number:  # otherwise it is a cancelled search's
                        return cast(Verdict, verdict)
        except Cancelled:
            with suppress(OSError):
                self.connection.send(None)
            raise

    def end(self) -> None:
        self.process.kill()
        self.process.wait()


class LiveSolver:
    def __init__(self) -> None:
        self._child_lock = Lock()  # a cancelled search may not have let go of the child yet
        self._child: _Child | None = None
        self._searches = 0

    @property
    def pid(self) -> int | None:
        """The child's process id, while there is one."""
        child = self._child
        return child.process.pid if child and child.process.poll() is None else None

    def search(self, board: Board, metric: Metric, budget: Budget, progress: Progress) -> Verdict:
        """A child that can't start, or that dies, is a verdict too."""
        while not self._child_lock.acquire(timeout=_LOOK_EVERY):
            progress.check()
        try:
            progress.check()
            if self._child is None or self.pid is None:
                self._child = _Child()
            self._searches += 1
            return self._child.answer(Search(self._searches, board, metric, budget), progress)
        except EOFError, ConnectionError:
            self.close()
            return Verdict("unknown", reason="the solver stopped")
        except OSError as error:
            return Verdict(
                "unknown", reason=f"the solver stopped: {(error.strerror or '').lower()}"
            )
        finally:
            self._child_lock.release()

    def close(self) -> None:
        if child := self._child:
            child.end()
