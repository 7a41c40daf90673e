"""Brings the terminal towards the wanted picture, a line at a time, as the pacer allows.

A picture replaces any part of the one before that is still unsent, so frames are dropped and
never queued. Lines that a key changed go first.
"""

import asyncio
from typing import Protocol

from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.terminal.colour import Capabilities

from .pacer import Pacer
from .painter import Painter

_BEGIN, _END = b"\x1b[?2026h", b"\x1b[?2026l"  # the terminal shows what is between them at once
_TEARS_FROM = 256  # bytes; a smaller write isn't worth those 16


class Output(Protocol):
    @property
    def stalled(self) -> bool: ...

    def send(self, data: bytes) -> None: ...


class Presenter:
    def __init__(self, output: Output, loop: asyncio.AbstractEventLoop) -> None:
        self.pacer = Pacer()
        self.synchronises = False
        self._output = output
        self._loop = loop
        self._painter: Painter | None = None
        self._wanted = Grid((), 0)
        self._urgent: set[int] = set()
        self._unsent: dict[int, None] = {}  # in the order of sending
        self._retry: asyncio.TimerHandle | None = None

    @property
    def has_sent_all(self) -> bool:
        return not (self._unsent or self._output.stalled)

    @property
    def ready(self) -> bool:
        """Whether a new frame would start on its way now."""
        return self.has_sent_all and self.pacer.room(self._loop.time()) > 0

    def forget(self) -> None:
        """Take it that the terminal may show anything."""
        self._painter = None

    def show(self, grid: Grid, capabilities: Capabilities, *, urgent: bool) -> None:
        size, painter = (grid.width, grid.height), self._painter
        if painter is None or (painter.size, painter.capabilities) != (size, capabilities):
            self._painter = Painter(size, capabilities)
            self._output.send(b"\x1b[m")
            self._unsent = dict.fromkeys(range(grid.height))
            self._urgent = set(self._unsent)
        else:
            pairs = enumerate(zip(self._wanted.rows, grid.rows, strict=True))
            changed = [y for y, (old, new) in pairs if old is not new and old != new]
            self._unsent.update(dict.fromkeys(changed))
            if urgent:
                self._urgent.update(changed)
        self._wanted = grid
        self.flush()

    def flush(self) -> None:
        """Send what there is room for."""
        if not (self._painter and self._unsent) or self._output.stalled:
            return
        now, parts, size = self._loop.time(), [], 0
        urgent_lines = sorted(self._urgent, reverse=True)  # the status line is at the bottom
        for lines, urgent in ((urgent_lines, True), (self._unsent, False)):
            room = self.pacer.room(now, urgent=urgent)
            for y in list(lines):
                if size >= room:
                    break
                parts.append(self._painter.paint(y, self._wanted.rows[y]))
                size += len(parts[-1])
                self._urgent.discard(y)
                del self._unsent[y]
        if size:
            if self.synchronises and size >= _TEARS_FROM:
                parts = [_BEGIN, *parts, _END]
            self._output.send(b"".join(parts) + self.pacer.sent(size, now))
        if self._retry:
            self._retry.cancel()
        if self._unsent:
            self._retry = self._loop.call_at(max(self.pacer.retry_time, now + 0.01), self.flush)
