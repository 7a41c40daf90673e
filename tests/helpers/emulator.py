"""The far end of a pty, for an editor that runs on the test's own event loop."""

import contextlib
import os
import select

from tests.helpers.monitor import Monitor
from tests.helpers.replies import QUESTION, replies_of
from tests.helpers.terminal import set_window_size
from tui_editor.ui.terminal.pacer import QUERY

_ANY_POSITION = b"\x1b[1;1R"


class Emulator(Monitor):
    def __init__(self, size, loop, shows=None, cell_size=(9, 18)):
        """`shows` names the picture that it is to get, or a terminal of replies.py."""
        super().__init__(size, shows, cell_size)
        self.replies = replies_of(shows or "silent", cell_size)
        self._descriptor, editors_end = os.openpty()
        os.set_blocking(self._descriptor, False)
        self.editors_end = os.fdopen(editors_end, encoding="utf-8")
        self.withholds_answers = False  # as a link that is full does
        self._shows = shows
        self._loop = loop
        self._unsent = b""
        self._answered = 0  # how much of the output has had its queries answered
        self.resize(size)
        loop.add_reader(self._descriptor, self.receive)

    def close(self):
        self._loop.remove_reader(self._descriptor)
        self._loop.remove_writer(self._descriptor)
        os.close(self._descriptor)
        self.editors_end.close()

    def resize(self, size):
        columns, rows = size
        self._screen.resize(rows, columns)
        set_window_size(
            self._descriptor, size, self.graphics.cell_size if self.graphics else (0, 0)
        )

    def change_font(self, cell_size):
        """As a user does, before the window is resized."""
        self.replies = replies_of(self._shows, cell_size)
        self.graphics.cell_size = cell_size

    def send(self, data=b""):
        self._unsent += data
        with contextlib.suppress(BlockingIOError):
            self._unsent = self._unsent[os.write(self._descriptor, self._unsent) :]
        if self._unsent:
            self._loop.add_writer(self._descriptor, self.send)
        else:
            self._loop.remove_writer(self._descriptor)

    @property
    def is_all_read(self):
        """Whether the editor has read all that was sent to it."""
        readable, _, _ = select.select([self.editors_end], [], [], 0)
        return not (self._unsent or readable)

    def receive(self):
        with contextlib.suppress(BlockingIOError):
            while data := os.read(self._descriptor, 1 << 16):
                self.output += data
        while not self.withholds_answers and (
            asked := QUESTION.search(self.output, self._answered)
        ):
            question, (start, end) = bytes(asked[0]), asked.span()
            if question == QUERY:
                self.send(_ANY_POSITION if self._answered else self._position_after(start))
            else:
                self.send(self.replies.get(question, b""))
            self._answered = end

    def _position_after(self, length):
        """The editor measures glyphs by the first answer. Of the others it needs only the time."""
        self._emulate(length)
        return b"\x1b[%d;%dR" % (self._screen.cursor.y + 1, self._screen.cursor.x + 1)
