"""Caches for functions of large immutable values."""

from collections.abc import Callable
from functools import wraps
from typing import Any


def last_result[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Remember the latest call. Unlike a hash, comparing a value with itself costs nothing."""
    latest: tuple[object, R] | None = None  # the arguments, and the result

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal latest
        if latest is not None:
            arguments, result = latest
            if arguments == (args, kwargs):
                return result
        result = function(*args, **kwargs)
        latest = (args, kwargs), result
        return result

    return remembered


class Memo:
    """The caches of one owner, such as a tab. `memo(function)` remembers its latest call."""

    def __init__(self) -> None:
        self._functions: dict[object, Any] = {}

    def __call__[**P, R](self, function: Callable[P, R]) -> Callable[P, R]:
        if function not in self._functions:
            self._functions[function] = last_result(function)
        remembering: Callable[P, R] = self._functions[function]
        return remembering

    def adopt(self, other: Memo) -> None:
        """Take over what was worked out ahead, as on another thread that has finished with it."""
        self._functions.update(other._functions)
