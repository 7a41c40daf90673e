"""The live solver's child: its standard input is the connection to the editor."""

import os
import sys
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread

from tui_editor.core.base.errors import EditorError

from .live import Search
from .solving import solve
from .verdict import Verdict


class _Superseded(Exception):
    pass


def serve() -> None:
    searches: SimpleQueue[Search | None] = SimpleQueue()
    editor = Connection(sys.stdin.fileno())
    Thread(target=_listen, args=[editor, searches], daemon=True).start()
    while True:
        search = searches.get()
        if search and searches.empty() and (verdict := _answer(search, searches)):
            editor.send((search.number, verdict))


def _listen(editor: Connection, searches: SimpleQueue[Search | None]) -> None:
    """However the editor ends, its connection closes, which ends us even in mid-search."""
    try:
        while True:
            searches.put(editor.recv())
    finally:
        os._exit(0)


def _answer(search: Search, later: SimpleQueue[Search | None]) -> Verdict | None:
    def give_way(_: Verdict) -> None:
        if not later.empty():
            raise _Superseded

    budget = search.budget
    try:
        return solve(
            search.board,
            search.metric,
            seconds=budget.seconds,
            memory=budget.memory,
            progress=give_way,
        )
    except EditorError as error:
        return Verdict("unknown", reason=str(error))
    except _Superseded:
        return None
