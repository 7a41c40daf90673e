"""The solver as the editor uses it: in a child process that stays warm, asked after each edit.

The caller only ever swaps the current question. One thread starts the child and writes to it,
and another reads from it, so nothing that the child does can delay a key.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, NamedTuple, cast

from tui_editor.core.base.blob import MIB
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.rules import Metric

from .verdict import Verdict


class Budget(NamedTuple):
    seconds: float
    memory: int


QUICK = Budget(2, 128 * MIB)
THOROUGH = Budget(20, 512 * MIB)

_NICENESS = 10
_PACKAGE_HOME = str(Path(__file__).parents[__name__.count(".")])
_CHILD = f"""\
import os, sys
os.nice({_NICENESS})
if sys.argv[1] not in sys.path:
    sys.path.insert(0, sys.argv[1])
from {__package__}.worker import serve
serve()
"""


class Question(NamedTuple):
    number: int
    board: Board
    metric: Metric
    budget: Budget


class LiveSolver:
    def __init__(self) -> None:
        self._lock = Lock()  # never held while waiting, nor while an answer is delivered
        self._asked = 0
        self._open: tuple[Question, Callable[[Verdict], None]] | None = None
        self._changes: SimpleQueue[None] = SimpleQueue()
        self._closed = False
        self._child: subprocess.Popen[bytes] | None = None
        self._sent: tuple[subprocess.Popen[bytes], int] | None = None

    def ask(
        self,
        board: Board,
        metric: Metric,
        answer: Callable[[Verdict], None],
        *,
        thorough: bool = False,
    ) -> None:
        """Replace the current question. `answer` is called at most once, on another thread.

        An answer that passes its verdict on to a third thread should check there that it is
        still wanted, since a new question may be asked while it is on its way.
        """
        with self._lock:
            self._asked += 1
            question = Question(self._asked, board, metric, THOROUGH if thorough else QUICK)
            self._open = question, answer
        self._changes.put(None)
        if question.number == 1:
            Thread(target=self._write, name="solver questions", daemon=True).start()

    def cancel(self) -> None:
        with self._lock:
            self._open = None
        self._changes.put(None)

    def close(self) -> None:
        """End the child. Nothing is answered after this."""
        self._closed = True
        self.cancel()
        if child := self._child:
            child.kill()

    @property
    def pid(self) -> int | None:
        """The child's process id, while there is one."""
        child = self._child
        return child.pid if child and child.returncode is None else None

    def _write(self) -> None:
        told = None
        while not self._closed:
            current = self._open
            question = current[0] if current else None
            if question is not told:
                self._send(question)
                told = question
            self._changes.get()
        self.close()  # once more, for a child that was only just starting

    def _send(self, question: Question | None) -> None:
        """Tell the child its new question; None only stops the old one."""
        child = self._child
        try:
            if question and (child is None or child.poll() is not None):
                child = self._start()
            if child:
                self._sent = (child, question.number) if question else None
                pipe = cast(IO[bytes], child.stdin)
                pickle.dump(question, pipe)
                pipe.flush()
        except (OSError, ValueError) as error:
            if question:
                self._deliver(question.number, _failure(getattr(error, "strerror", None)))

    def _start(self) -> "subprocess.Popen[bytes]":
        child = self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD, _PACKAGE_HOME],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=os.sep,  # nothing in the user's folder is imported, or read as numba's settings
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            process_group=0,  # out of reach of the terminal's signals
        )
        Thread(target=self._read, args=[child], name="solver answers", daemon=True).start()
        return child

    def _read(self, child: "subprocess.Popen[bytes]") -> None:
        try:
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._deliver(*pickle.load(cast(IO[bytes], child.stdout)))
        finally:
            with suppress(OSError), child:  # closes the pipes, and waits
                child.kill()
            if (sent := self._sent) and sent[0] is child:
                self._deliver(sent[1], _failure(None))

    def _deliver(self, number: int, verdict: Verdict) -> None:
        with self._lock:
            if self._closed or self._open is None or self._open[0].number != number:
                return
            answer, self._open = self._open[1], None
        answer(verdict)


def _failure(cause: str | None) -> Verdict:
    return Verdict("unknown", reason="the solver stopped" + (f": {cause.lower()}" if cause else ""))
