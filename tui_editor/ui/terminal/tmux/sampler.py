"""Keeps asking tmux about our pane, without ever blocking the event loop."""

import asyncio
import os
import subprocess
from collections.abc import Callable
from functools import lru_cache

from tui_editor.core.graphics.survey.tmux import SAMPLE_END, TmuxSample, sample_in, start_sampling

_RUN_SECONDS = 12  # for each process; starting one costs as much as a dozen samples
_READ_AT_MOST = 1 << 16  # bytes


class Sampler:
    def __init__(
        self, pane: int, loop: asyncio.AbstractEventLoop, heard: Callable[[TmuxSample], None]
    ) -> None:
        self._pane = pane
        self._loop = loop
        self._heard = heard
        self._process: subprocess.Popen[bytes] | None = None
        self._interval = 0.0
        self._sample_in = lru_cache(maxsize=1)(sample_in)  # most are like the one before
        self._unfinished = b""
        self._has_answered = False

    def sample_every(self, interval: float) -> None:
        if interval != self._interval:
            self._interval = interval
            self._restart()

    def stop(self) -> None:
        """The process is left to run out, since tmux never frees what a killed one had queued."""
        process, self._process = self._process, None
        if process and process.stdout:
            self._loop.remove_reader(process.stdout)
            process.stdout.close()
            process.poll()

    def _restart(self) -> None:
        self.stop()
        self._unfinished, self._has_answered = b"", False
        count = round(_RUN_SECONDS / self._interval)
        try:
            self._process = start_sampling(self._pane, count, self._interval)
        except OSError:
            return  # without the tmux command, cells will do
        assert self._process.stdout
        self._loop.add_reader(self._process.stdout, self._read, self._process.stdout.fileno())

    def _read(self, descriptor: int) -> None:
        if data := os.read(descriptor, _READ_AT_MOST):
            *whole, self._unfinished = (self._unfinished + data).split(SAMPLE_END)
            if whole and (sample := self._sample_in(whole[-1])):
                self._has_answered = True
                self._heard(sample)
        elif self._has_answered:
            self._restart()
        else:
            self.stop()
