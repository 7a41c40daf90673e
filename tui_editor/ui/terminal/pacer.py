"""Decides how much may be sent now, so that a key never queues behind much animation.

A write ends with a cursor position query. The answer says that the terminal has taken that
write, and how long it took. The window of unanswered bytes grows while answers come as quickly
as they do on an empty link, and shrinks when they lag, which keeps the queue near QUEUE seconds
whatever the link's speed and round trip. A terminal that doesn't answer is paced by the clock.
"""

from collections import deque
from math import inf
from typing import NamedTuple

QUERY = b"\x1b[6n"
QUEUE = 0.04
SMALLEST_WINDOW, FIRST_WINDOW, LARGEST_WINDOW = 1024, 32 * 1024, 4 * 1024 * 1024
KEY_ROOM = 1024  # what the answer to a key may send when the window is full
KEY_ALLOWANCE = 3584  # how far beyond the window such answers may go
BLIND_RATE = 24_000  # bytes a second without answers: what 256 kbit/s carries with ease
PATIENCE = 3.0  # seconds without an answer, after which the queries count as lost
_NEAR = 0.01  # seconds; a round trip this short is surely timed well enough
_FAST_RATE = 250_000  # bytes a second
_LONGEST_DRAWING = 0.25  # seconds
_TOO_FEW_TO_QUEUE = 256  # bytes
_MOST_UNANSWERED = 8  # queries, to a terminal that has never answered


class _Write(NamedTuple):
    time: float
    size: int
    in_flight: int  # with this one
    since: float  # when the link began on those


class Pacer:
    def __init__(self, *, may_be_slow: bool = False) -> None:
        """A link is taken to be fast until it has been measured, unless it `may_be_slow`."""
        self.answers = 0  # so far
        self.is_link_hidden = False  # behind tmux, which answers at once and queues without limit
        self.window: float = SMALLEST_WINDOW if may_be_slow else FIRST_WINDOW
        self._may_be_slow = may_be_slow
        self._is_known_to_be_fast = False
        self._in_flight = 0
        self._writes: deque[_Write] = deque()
        self._round_trip = inf
        self._empty_trips: deque[float] = deque(maxlen=8)
        self._heard = 0.0
        self._blind_until = 0.0

    @property
    def awaited(self) -> int:
        """How many answers are still to come."""
        return len(self._writes)

    @property
    def rate(self) -> float:
        """About how many bytes the link carries a second."""
        if self.is_link_hidden:
            return BLIND_RATE
        if not self._empty_trips:
            return BLIND_RATE if self._may_be_slow else inf
        return self.window / (self._round_trip + QUEUE)

    def room(self, now: float, *, urgent: bool = False) -> float:
        """The bytes that may be sent now."""
        if not self.answers:
            return inf if urgent else self._room_by_the_clock(now)
        if self._writes and now >= self.retry_time:
            self._writes.clear()
            self._in_flight, self.window = 0, SMALLEST_WINDOW
        room = self.window - self._in_flight
        # The first trip took in the editor's start, so the link is let empty to time another.
        if self._writes and len(self._empty_trips) == 1 and self._round_trip > _NEAR:
            room = min(room, 0)
        if self.is_link_hidden:
            room = min(room, self._room_by_the_clock(now))
        return max(room, min(KEY_ROOM, room + KEY_ALLOWANCE)) if urgent else room

    def _room_by_the_clock(self, now: float) -> float:
        return (QUEUE - max(0, self._blind_until - now)) * BLIND_RATE

    @property
    def retry_time(self) -> float:
        """When there will be room even if no answer comes."""
        if not self.answers or not self._writes:
            return self._blind_until
        return max(self._heard, self._writes[0].time) + PATIENCE

    def sent(self, size: int, now: float) -> bytes:
        """Note a write. Returns the query to end it with, if one is worth sending."""
        if not self.answers or self.is_link_hidden:
            self._blind_until = max(now, self._blind_until) + size / BLIND_RATE
        if not self.answers and len(self._writes) >= _MOST_UNANSWERED:
            return b""
        self._in_flight += size
        if not self._writes:
            # While the link has room to spare, frames share a query: each answer costs a wake-up.
            size = self._in_flight
            if self.answers and _TOO_FEW_TO_QUEUE < size < self.window / 8:
                return b""
        return self._query(size, now)

    def sound(self, size: int, now: float) -> bytes:
        """A query to start a write with, if the link is empty and has seldom been timed so.

        Where even a key's answer is large, as in sixel, no other query would find it empty.
        """
        is_known = len(self._empty_trips) == self._empty_trips.maxlen or self._round_trip <= _NEAR
        is_empty = not self._writes and self._in_flight <= _TOO_FEW_TO_QUEUE
        is_wanted = self.answers and is_empty and size > _TOO_FEW_TO_QUEUE and not is_known
        return self.ask(now) if is_wanted else b""

    def ask(self, now: float) -> bytes:
        """A query that is wanted for its own sake."""
        return self._query(0 if self._writes else self._in_flight, now)

    def _query(self, size: int, now: float) -> bytes:
        since = max(self._heard, self._writes[0].time) if self._writes else now
        self._writes.append(_Write(now, size, self._in_flight, since))
        return QUERY

    def answered(self, now: float) -> None:
        self.answers += 1
        self._heard = now
        if not self._writes:
            return
        write = self._writes.popleft()
        self._in_flight -= write.size
        trip = now - write.time
        if write.in_flight <= _TOO_FEW_TO_QUEUE:  # a pure sample
            self._empty_trips.append(trip)
            self._round_trip = min(self._empty_trips)
            return
        self._round_trip = min(self._round_trip, trip)
        fitting = write.in_flight * (self._round_trip + QUEUE) / max(now - write.since, 1e-4)
        lagged = trip > self._round_trip + QUEUE
        wanted = fitting if lagged else max(self.window, min(fitting, 4 * write.in_flight))
        self.window = max(self._least_window(write, trip), min(wanted, LARGEST_WINDOW))

    def _least_window(self, write: _Write, trip: float) -> int:
        """A terminal on this machine that is busy drawing answers late, however little it is sent.

        One quick answer shows that no slow link is the cause, until an answer is very late.
        """
        if trip > _LONGEST_DRAWING:
            self._is_known_to_be_fast = False
        elif not self._may_be_slow and write.size >= max(SMALLEST_WINDOW, trip * _FAST_RATE):
            self._is_known_to_be_fast = True
        return FIRST_WINDOW if self._is_known_to_be_fast else SMALLEST_WINDOW
