"""The way for long work to say how far it has got, and to learn that it is no longer wanted."""

import threading
from collections.abc import Iterator, Sequence


class Cancelled(Exception):
    """Ends work from within, at the first step after it was cancelled."""


class Progress:
    """The work calls `each`, `check` and `rest`. Any thread may read the counts, or cancel."""

    def __init__(self) -> None:
        self.done = 0
        self.total = 0
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def rest(self, seconds: float) -> None:
        if self._cancelled.wait(seconds):
            raise Cancelled

    def each[T](self, items: Sequence[T]) -> Iterator[T]:
        """The items, counted as they are worked through."""
        self.total = len(items)
        for done, item in enumerate(items):
            self.done = done
            self.check()
            yield item
