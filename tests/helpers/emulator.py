"""The far end of a pty, for an editor that runs on the test's own event loop."""

import contextlib
import os
import select
import termios

import pyte

from tui_editor.ui.terminal.pacer import QUERY

_ANY_POSITION = b"\x1b[1;1R"


class Emulator:
    """pyte is slow, so it sees the output only when the screen is read."""

    def __init__(self, size, loop):
        self._descriptor, editors_end = os.openpty()
        os.set_blocking(self._descriptor, False)
        self.editors_end = os.fdopen(editors_end, encoding="utf-8")
        self.output = bytearray()
        self.withholds_answers = False  # as a link that is full does
        self._loop = loop
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._unsent = b""
        self._emulated = 0  # how much of the output pyte has seen
        self._answered = 0  # and how much has had its queries answered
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
        termios.tcsetwinsize(self._descriptor, (rows, columns))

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
        while not self.withholds_answers and (at := self.output.find(QUERY, self._answered)) >= 0:
            self.send(_ANY_POSITION if self._answered else self._position_after(at))
            self._answered = at + len(QUERY)

    def _position_after(self, length):
        """The editor measures glyphs by the first answer. Of the others it needs only the time."""
        self._emulate(length)
        return b"\x1b[%d;%dR" % (self._screen.cursor.y + 1, self._screen.cursor.x + 1)

    def _emulate(self, length):
        self._stream.feed(bytes(self.output[self._emulated : length]))
        self._emulated = length

    @property
    def cells(self):
        self.receive()
        self._emulate(len(self.output))
        screen = self._screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
