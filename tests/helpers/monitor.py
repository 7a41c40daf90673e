"""What a terminal shows after some output: its cells, and any real pixels."""

import pyte

from tests.helpers.kitty import KittyImages
from tests.helpers.output import OutputSplitter, is_for_pyte
from tests.helpers.replies import QUESTION
from tests.helpers.sixel import SixelPixels

_GRAPHICS = {"kitty": KittyImages, "sixel": SixelPixels}


class Monitor:
    """pyte is slow, so it sees the output only when the screen is read."""

    def __init__(self, size, shows=None, cell_size=(9, 18)):
        self.graphics = _GRAPHICS[shows](cell_size) if shows in _GRAPHICS else None
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._splitter = OutputSplitter()
        self._emulated = 0  # how much of the output pyte has seen

    def receive(self):
        """Add to the output whatever has arrived."""
        raise NotImplementedError

    def _emulate(self, length):
        data = self.output[self._emulated : length]
        self._emulated += len(data)
        for part in self._splitter.split(data):
            if QUESTION.fullmatch(part):
                continue
            if self.graphics and (command := self.graphics.pattern.fullmatch(part)):
                self.graphics.take(command, self._screen)
            elif is_for_pyte(part):
                self._stream.feed(part)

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
