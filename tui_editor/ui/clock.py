"""Real time as ticks. Frames that the terminal has no room for are skipped, not delayed."""

import asyncio
import math
from collections.abc import Callable

FRAMES_A_SECOND = 30


class Clock:
    def __init__(self, frame: Callable[[int], bool]) -> None:
        self._frame = frame  # given the ticks since the last frame; False if it can't draw now
        self._loop = asyncio.get_running_loop()
        self._pace = 0.0
        self._start = 0.0
        self._shown = 0
        self._timer: asyncio.TimerHandle | None = None

    def run_at(self, pace: float) -> None:
        """Ticks a second; 0 stops the clock, which then costs nothing."""
        if pace != self._pace:
            self._pace, self._start, self._shown = pace, self._loop.time(), 0
            if self._timer:
                self._timer.cancel()
            self._schedule(0)

    def _schedule(self, ticks: int) -> None:
        if self._pace:
            stride = math.ceil(self._pace / FRAMES_A_SECOND)
            due = self._start + (ticks + stride) / self._pace
            self._timer = self._loop.call_at(due + 1e-4, self._wake)

    def _wake(self) -> None:
        start, ticks = self._start, int((self._loop.time() - self._start) * self._pace)
        drawn = self._frame(ticks - self._shown)
        if start == self._start:  # the frame didn't change the pace
            self._shown = ticks if drawn else self._shown
            self._schedule(ticks)
