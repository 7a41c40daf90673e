"""Brings the terminal towards the wanted picture, a little at a time, as the pacer allows.

A picture replaces any part of the one before that is still unsent, so frames are dropped and
never queued. What a key changed goes first, then the other lines, and last any real pixels.
"""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from math import inf
from typing import Protocol

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .lines import Lines
from .pacer import Pacer
from .pixel_painter import TURN, LateArea, PixelPainter

_BEGIN, _END = b"\x1b[?2026h", b"\x1b[?2026l"  # the terminal shows what is between them at once
_TEARS_FROM = 256  # bytes; a smaller write isn't worth those 16
_DRAWING_WORTH_WAITING = 0.08  # seconds
_LEAST_WAIT = 0.01  # seconds, for room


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
        self._pixels: PixelPainter | None = None
        self._unfinished: Grid | None = None  # the wanted one, while its pixels are being drawn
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
        parts = (self._lines, self._pixels)
        return bool(self._unfinished) or any(part and not part.is_done for part in parts)

    def forget(self) -> None:
        """Take it that the terminal may show anything."""
        self._lines = None

    def forget_pixels(self) -> None:
        """Take it that the terminal has lost some, though its text is right."""
        self._pixels = None

    def parting(self) -> bytes:
        """What takes our images off the terminal. The next picture starts afresh."""
        pixels = self._pixels
        self._pixels = self._lines = self._unfinished = None
        return pixels.parting() if pixels else b""

    def show(self, grid: Grid, capabilities: Capabilities, *, urgent: bool) -> None:
        if not (self._lines and self._lines.suits(grid, capabilities)):
            self._output.send(self.parting() + b"\x1b[m")
            self._lines, urgent = Lines(grid, capabilities), True
        if grid.viewports and not self._pixels:
            pixels = _pixel_painter(capabilities)
            self._pixels = self.route(pixels) if self.route else pixels
        self._lines.want(grid, self.pacer.rate, urgent=urgent)
        if self._pixels:
            self._want_pixels(self._pixels, self._lines, grid, urgent)
        self.flush(urgent=urgent)

    def _want_pixels(self, pixels: PixelPainter, lines: Lines, grid: Grid, urgent: bool) -> None:
        """A picture that is long in the drawing shows in cells, and is finished between keys."""
        seconds = 0 if self._unfinished else _DRAWING_WORTH_WAITING
        self._unfinished = None if _is_prepared(grid, seconds) else grid
        if self._unfinished:
            pixels.want(Grid(grid.rows, grid.width), inf)
            window = Rect(0, 0, grid.width, grid.height)
            late_areas: Sequence[LateArea] = [
                LateArea(viewport, area)
                for viewport in grid.viewports
                if (area := viewport.area.shared_with(window))
            ]
        else:
            late_areas = pixels.want(grid, self.pacer.rate if urgent else inf)
        for late in late_areas:
            lines.sketch(late)

    def flush(self, *, urgent: bool = False) -> None:
        """Send what there is room for. `urgent` is for the first of a key's answer."""
        lines, pixels = self._lines, self._pixels
        if not (lines and self._has_more) or self._output.stalled:
            return
        if pixels and self._unfinished and not urgent and _is_prepared(self._unfinished, TURN):
            pixels.want(self._unfinished, inf)
            self._unfinished = None
        now = self._loop.time()
        room = self.pacer.room(now)
        key_room = self.pacer.room(now, urgent=True) if urgent else room
        data = pixels.answers(key_room) if pixels else b""
        # However much the pixels took, the status line goes with them.
        data += lines.answers(max(key_room - len(data), urgent and key_room > 0))
        data += lines.rest(room - len(data))
        if pixels and lines.is_done:
            data += pixels.rest(room - len(data))
        self._send(data)
        if self._retry:
            self._retry.cancel()
        if self._has_more:
            is_full = len(data) >= room and not self._unfinished
            due = max(self.pacer.retry_time, now + _LEAST_WAIT) if is_full else now
            self._retry = self._loop.call_at(due, self.flush)

    def _send(self, data: bytes) -> None:
        if size := len(data):
            self.bytes_sent += size
            # tmux ends such a frame with a redraw, during which it passes nothing on.
            if self.synchronises and size >= _TEARS_FROM and not (self.route and self._pixels):
                data = _BEGIN + data + _END
            now = self._loop.time()
            self._output.send(self.pacer.sound(size, now) + data + self.pacer.sent(size, now))


def _is_prepared(grid: Grid, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    return all(picture.prepare(deadline) for _, picture in grid.viewports)


def _pixel_painter(capabilities: Capabilities) -> PixelPainter:
    """Each is imported only now, since a board needs no Pillow."""
    if capabilities.protocol == "sixel":
        from .sixel.painter import SixelPainter

        return SixelPainter(capabilities)
    from .kitty.painter import KittyPainter

    return KittyPainter(capabilities)
