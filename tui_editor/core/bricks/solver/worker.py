"""The live solver's child: questions come on standard input, and verdicts go to its output."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread

from tui_editor.core.base.errors import EditorError

from . import Verdict, solve
from .live import Question


class _Superseded(Exception):
    pass


def serve() -> None:
    questions: SimpleQueue[Question | None] = SimpleQueue()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be taken for an answer
    Thread(target=_listen, args=[questions], daemon=True).start()
    while True:
        question = questions.get()
        if question and questions.empty() and (verdict := _answer(question, questions)):
            pickle.dump((question.number, verdict), answers)
            answers.flush()


def _listen(questions: SimpleQueue[Question | None]) -> None:
    """The pipe closes however the editor ends, and that ends this process, even mid-search."""
    try:
        with open(sys.stdin.fileno(), "rb") as pipe:
            while True:
                questions.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _answer(question: Question, later: SimpleQueue[Question | None]) -> Verdict | None:
    def give_way(_: Verdict) -> None:
        if not later.empty():
            raise _Superseded

    _, board, metric, (seconds, memory) = question
    try:
        return solve(board, metric, seconds=seconds, memory=memory, progress=give_way)
    except EditorError as error:
        return Verdict("unknown", reason=str(error))
    except _Superseded:
        return None
