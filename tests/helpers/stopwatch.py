"""A clock for the editor's animation that only the test moves."""

import pytest

from tui_editor.ui import frames
from tui_editor.ui.clock import Clock
from tui_editor.ui.terminal import pacer

STEP = 1 / 1024  # seconds; exact in binary


class Timer:
    def __init__(self, due, callback):
        self.due = due
        self.callback = callback

    def cancel(self):
        self.callback = lambda: None


class Stopwatch:
    """It stands in for the event loop in the editor's clock."""

    def __init__(self):
        self.now = 0.0
        self.timers = []

    def time(self):
        return self.now

    def call_at(self, due, callback):
        self.timers.append(Timer(due, callback))
        return self.timers[-1]

    def run(self, seconds):
        """For one step longer, so that a tick which falls on the end is in."""
        for _ in range(round(seconds / STEP) + 1):
            self.now += STEP
            for timer in [timer for timer in self.timers if timer.due <= self.now]:
                self.timers.remove(timer)
                timer.callback()

    def to_next_timer(self):
        self.now = min(timer.due for timer in self.timers)
        self.run(0)


@pytest.fixture
def stopwatch(monkeypatch):
    stopwatch = Stopwatch()
    monkeypatch.setattr(frames, "Clock", lambda _, frame: Clock(stopwatch, frame))
    monkeypatch.setattr(pacer, "PATIENCE", 3600)  # a query is never given up for lost
    return stopwatch
