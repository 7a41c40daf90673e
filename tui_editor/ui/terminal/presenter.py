"""Brings the terminal towards the wanted picture, a little at a time, as the pacer allows.

A picture replaces any part of the one before that is still unsent, so frames are dropped and
never queued. What a key changed goes first, then the other lines, and last any real pixels.
"""

import asyncio
import os
from collections.abc import Callable
from typing import Protocol

from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .lines import Lines
from .modes import BEGIN_FRAME, END_FRAME
from .pacer import Pacer
from .pixel_painter import PixelPainter
from .pixels import Pixels, painter_for

_TEARS_FROM = 256  # bytes; a smaller write isn't worth the 16 that make it a frame
_LEAST_WAIT = 0.01  # seconds, for room
_PAUSE = 0.003  # seconds, in which the terminal takes a key's answer
_ROOM_FOR_ONE_LINE = 1  # byte; a line that is begun goes whole


class Output(Protocol):
    @property
    def stalled(self) -> bool: ...

    def send(self, data: bytes) -> None: ...


class Presenter:
    def __init__(self, output: Output, loop: asyncio.AbstractEventLoop) -> None:
        self.pacer = Pacer(may_be_slow="SSH_CONNECTION" in os.environ)
        self.synchronises = False
        self.route: Callable[[PixelPainter], PixelPainter] | None = None  # to beyond tmux
        self.bytes_sent = 0
        self._output = output
        self._loop = loop
        self._lines: Lines | None = None
        self._pixels: Pixels | None = None
        self._retry: asyncio.TimerHandle | None = None

    @property
    def has_sent_all(self) -> bool:
        return not (self._has_more or self._output.stalled)

    @property
    def ready(self) -> bool:
        """Whether a new frame would start on its way now."""
        return self.has_sent_all and self.pacer.room(self._loop.time()) > 0

    @property
    def _has_more(self) -> bool:
        return any(part and not part.is_done for part in (self._lines, self._pixels))

    def forget(self) -> None:
        """Take it that the terminal may show anything."""
        self._lines = None

    def forget_pixels(self) -> None:
        """Take it that the terminal has lost some, though its text is right."""
        self._pixels = None

    def parting(self) -> bytes:
        """What takes our images off the terminal. The next picture starts afresh."""
        pixels = self._pixels
        self._pixels = self._lines = None
        return pixels.painter.parting() if pixels else b""

    def show(self, grid: Grid, capabilities: Capabilities, *, urgent: bool) -> None:
        if not (self._lines and self._lines.suits(grid, capabilities)):
            self._output.send(self.parting() + b"\x1b[m")
            self._lines, urgent = Lines(grid, capabilities), True
        if grid.viewports and not self._pixels:
            painter = painter_for(capabilities)
            self._pixels = Pixels(self.route(painter) if self.route else painter)
        self._lines.want(grid, self.pacer.rate, urgent=urgent)
        if self._pixels:
            for late in self._pixels.want(grid, self.pacer.rate, urgent=urgent):
                self._lines.sketch(late)
        self.flush(urgent=urgent)

    def flush(self, *, urgent: bool = False) -> None:
        """Send what there is room for. It is `urgent` just after a key."""
        lines, pixels = self._lines, self._pixels
        if not (lines and self._has_more) or self._output.stalled:
            return
        if pixels and not urgent:
            pixels.draw_for_a_turn(self.pacer.rate)
        now = self._loop.time()
        room = self.pacer.room(now)
        key_room = self.pacer.room(now, urgent=True) if urgent else room
        data = pixels.painter.urgent(key_room) if pixels else b""
        text_room = key_room - len(data)
        if urgent and key_room > 0:  # however much the pixels took, the status line goes with them
            text_room = max(text_room, _ROOM_FOR_ONE_LINE)
        data += lines.urgent(text_room)
        data += lines.rest(room - len(data))
        if pixels and lines.is_done:
            data += pixels.painter.rest(room - len(data))
        self._send(data)
        self._flush_again(now, is_link_full=len(data) >= room)
        if urgent and pixels and not self._has_more:
            self._retry = self._loop.call_at(self._loop.time() + _PAUSE, pixels.painter.look_ahead)

    def _flush_again(self, now: float, *, is_link_full: bool) -> None:
        """Drawing goes on at once, since it needs no room."""
        if self._retry:
            self._retry.cancel()
        if self._has_more:
            must_wait = is_link_full and not (self._pixels and self._pixels.is_drawing)
            due = max(self.pacer.retry_time, now + _LEAST_WAIT) if must_wait else now
            self._retry = self._loop.call_at(due, self.flush)

    def _send(self, data: bytes) -> None:
        if size := len(data):
            self.bytes_sent += size
            # tmux ends such a frame with a redraw, during which it passes nothing on.
            if self.synchronises and size >= _TEARS_FROM and not (self.route and self._pixels):
                data = BEGIN_FRAME + data + END_FRAME
            now = self._loop.time()
            self._output.send(self.pacer.sound(size, now) + data + self.pacer.sent(size, now))
