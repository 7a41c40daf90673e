"""What a terminal shows after some output: its cells, and any real pixels."""

import re

import pyte

from tests.helpers.kitty import KittyImages
from tests.helpers.replies import QUESTION
from tests.helpers.sixel import SixelPixels

_GRAPHICS = {"kitty": KittyImages, "sixel": SixelPixels}
_STRING = re.compile(rb"\x1b[P_][^\x1b]*\x1b\\")  # which pyte would print
_UNFINISHED_STRING = re.compile(rb"\x1b(?:[P_][^\x1b]*\x1b?)?\Z")


class Monitor:
    """pyte is slow, so it sees the output only when the screen is read."""

    def __init__(self, size, shows=None, cell_size=(9, 18)):
        self.graphics = _GRAPHICS[shows](cell_size) if shows in _GRAPHICS else None
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._emulated = 0  # how much of the output pyte has seen

    def receive(self):
        """Add to the output whatever has arrived."""
        raise NotImplementedError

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
