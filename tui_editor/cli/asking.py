"""Puts the questions to the terminal from the shell, where nothing else is reading it."""

import contextlib
import os
import re
import select
import sys
import time
from collections.abc import Iterator
from typing import TextIO

from tui_editor.core.graphics.survey.answers import Answers, is_last_reply
from tui_editor.core.graphics.survey.products import Product
from tui_editor.core.graphics.survey.questions import all_questions, device_cell

_PATIENCE = 1.5  # seconds; only a terminal that answers nothing takes them all
_REPLY = r"\x1b(?:\[[ -?]*[@-~]|[P_][^\x1b]*\x1b\\)"
_MOST_BYTES = 1 << 14


def ask_terminal(stream: TextIO) -> Answers:
    """That which `stream` writes to. It isn't asked if its input may be meant for another."""
    if sys.platform == "win32" or not stream.isatty():
        return Answers()
    answers = Answers(device_cell=device_cell(stream.fileno()))
    with contextlib.suppress(OSError):
        if os.tcgetpgrp(stream.fileno()) == os.getpgrp():  # or else this is a background job
            stream.flush()
            with _unbuffered(stream) as terminal:
                answers = answers.with_replies(_replies(terminal))
    if Product.answering(answers).name == "tmux":
        from tui_editor.core.graphics.survey.tmux import ask_tmux

        return answers._replace(pane=ask_tmux())
    return answers


@contextlib.contextmanager
def _unbuffered(stream: TextIO) -> Iterator[int]:
    """The terminal, with no echo and no waiting for a whole line."""
    import fcntl  # Windows has none of these
    import termios
    import tty

    with contextlib.ExitStack() as stack:
        # Under `xargs -P`, one of us would otherwise restore the modes that another had set.
        fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        stack.callback(fcntl.lockf, stream, fcntl.LOCK_UN)
        terminal = os.open("/dev/tty", os.O_RDWR | os.O_NOCTTY)
        stack.callback(os.close, terminal)
        try:
            modes = tty.setcbreak(terminal, termios.TCSANOW)
            try:
                yield terminal
            finally:
                termios.tcsetattr(terminal, termios.TCSANOW, modes)
        except termios.error as error:  # it has hung up
            raise OSError(*error.args) from None


def _replies(terminal: int) -> list[str]:
    if _has_input(terminal, 0):  # typed ahead for the shell, and lost if we read past it
        return []
    os.write(terminal, all_questions(os.environ))
    heard, deadline = b"", time.monotonic() + _PATIENCE
    replies: list[str] = []
    while not any(map(is_last_reply, replies)) and len(heard) < _MOST_BYTES:
        seconds = deadline - time.monotonic()
        if seconds <= 0 or not _has_input(terminal, seconds):
            break
        # A byte at a time, so that keys which follow the last reply are left for the shell.
        if not (byte := os.read(terminal, 1)):
            break
        heard += byte
        if byte == b"c":  # as the last reply ends
            replies = re.findall(_REPLY, heard.decode("latin-1"))
    return replies


def _has_input(terminal: int, seconds: float) -> bool:
    return bool(select.select([terminal], [], [], seconds)[0])
