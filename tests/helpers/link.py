"""A presenter on a simulated link, with a simulated clock."""

import heapq
import itertools
from collections import deque
from types import SimpleNamespace

from tests.helpers.monitor import Monitor
from tui_editor.ui.terminal.pacer import QUERY
from tui_editor.ui.terminal.presenter import Presenter


class Link:
    """An event loop and a line in one. Its buffers never fill."""

    stalled = False

    def __init__(self, rate, round_trip, answers):
        self.rate, self.round_trip, self.answers = rate, round_trip, answers
        self.now = self.busy_until = 0.0
        self.events, self.order, self.key_arrival = [], itertools.count(), None
        self.on_the_way = deque()  # each write, after the time at which it will have arrived
        self.presenter = Presenter(self, self)

    def time(self):
        return self.now

    def call_at(self, when, callback):
        event = [when, next(self.order), callback]
        heapq.heappush(self.events, event)
        return SimpleNamespace(cancel=lambda: event.__setitem__(2, lambda: None))

    def send(self, data):
        if data.startswith(QUERY) and data != QUERY:
            self.send(QUERY)
            data = data.removeprefix(QUERY)
        self.busy_until = max(self.now, self.busy_until) + len(data) / self.rate
        self.on_the_way.append((self.busy_until, data))
        if b"@" in data:
            self.key_arrival = self.busy_until
        if self.answers and data.endswith(QUERY):
            self.call_at(self.busy_until + self.round_trip, self.answer)

    def answer(self):
        self.presenter.pacer.answered(self.now)
        self.presenter.flush()

    def run_until(self, end):
        while self.events and self.events[0][0] <= end:
            self.now, _, callback = heapq.heappop(self.events)
            callback()
        self.now = end


class FarMonitor(Monitor):
    """It has received what the link has delivered by now."""

    def __init__(self, link, size, shows, cell_size):
        super().__init__(size, shows, cell_size)
        self._link = link

    def receive(self):
        on_the_way = self._link.on_the_way
        while on_the_way and on_the_way[0][0] <= self._link.now:
            self.output += on_the_way.popleft()[1]
