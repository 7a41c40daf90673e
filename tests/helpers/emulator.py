"""The far end of a pty, for an editor that runs on the test's own event loop."""

import contextlib
import fcntl
import os
import re
import select
import struct
import termios

import pyte

from tests.helpers.kitty import KittyImages
from tests.helpers.replies import QUESTION, replies_of
from tests.helpers.sixel import SixelPixels
from tui_editor.ui.terminal.pacer import QUERY

_ANY_POSITION = b"\x1b[1;1R"
_GRAPHICS = {"kitty": KittyImages, "sixel": SixelPixels}
_STRING = re.compile(rb"\x1b[P_][^\x1b]*\x1b\\")  # which pyte would print
_UNFINISHED_STRING = re.compile(rb"\x1b(?:[P_][^\x1b]*\x1b?)?\Z")


class Emulator:
    """pyte is slow, so it sees the output only when the screen is read."""

    def __init__(self, size, loop, shows=None, cell_size=(9, 18)):
        """`shows` names the picture that it is to get, or a terminal of replies.py."""
        self.replies = replies_of(shows or "silent", cell_size)
        self.graphics = _GRAPHICS[shows](cell_size) if shows in _GRAPHICS else None
        self._descriptor, editors_end = os.openpty()
        os.set_blocking(self._descriptor, False)
        self.editors_end = os.fdopen(editors_end, encoding="utf-8")
        self.output = bytearray()
        self.withholds_answers = False  # as a link that is full does
        self._shows = shows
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
        width, height = self.graphics.cell_size if self.graphics else (0, 0)
        measures = struct.pack("4H", rows, columns, columns * width, rows * height)
        fcntl.ioctl(self._descriptor, termios.TIOCSWINSZ, measures)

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

    def _emulate(self, length):
        data = _UNFINISHED_STRING.sub(b"", self.output[self._emulated : length])
        self._emulated += len(data)
        start = 0
        for string in _STRING.finditer(data):
            self._stream.feed(data[start : string.start()])
            start = string.end()
            if QUESTION.fullmatch(string[0]):
                continue
            if self.graphics and (command := self.graphics.pattern.fullmatch(string[0])):
                self.graphics.take(command, self._screen)
        self._stream.feed(data[start:])

    @property
    def cells(self):
        self.receive()
        self._emulate(len(self.output))
        screen = self._screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    @property
    def image(self):
        """The window's real pixels, in RGBA. It is clear wherever cells show."""
        self.receive()
        self._emulate(len(self.output))
        return self.graphics.screenshot(self._screen)
