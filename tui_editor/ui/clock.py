"""Real time as ticks. Frames that the terminal has no room for are skipped, not delayed."""

import asyncio
import math
from collections.abc import Callable

FRAMES_A_SECOND = 30
_MARGIN = 1e-4  # seconds; without it, rounding could wake us just short of a tick


class Clock:
    def __init__(self, loop: asyncio.AbstractEventLoop, frame: Callable[[int], bool]) -> None:
        """`frame` is given the ticks that are due. Unless it says it is done, they stay due."""
        self._loop = loop
        self._frame = frame
        self._pace = 0.0
        self._start = 0.0
        self._shown = 0  # ticks since the start
        self._timer: asyncio.TimerHandle | None = None

    def run_at(self, pace: float) -> None:
        """Ticks a second; 0 stops the clock, which then costs nothing."""
        if pace == self._pace:
            return
        self._pace = pace
        self._start = self._loop.time()
        self._shown = 0
        if self._timer:
            self._timer.cancel()
        self._schedule(0)

    def _schedule(self, ticks: int) -> None:
        if self._pace:
            stride = math.ceil(self._pace / FRAMES_A_SECOND)
            due = self._start + (ticks + stride) / self._pace
            self._timer = self._loop.call_at(due + _MARGIN, self._wake)

    def _wake(self) -> None:
        start = self._start
        ticks = int((self._loop.time() - start) * self._pace)
        is_done = self._frame(ticks - self._shown)
        if start != self._start:  # the frame changed the pace
            return
        if is_done:
            self._shown = ticks
        self._schedule(ticks)
