"""A cache for functions of large immutable values."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def last_result(function: Callable[P, R]) -> Callable[P, R]:
    """Remember the latest call. Unlike a hash, comparing a value with itself costs nothing."""
    latest: list[Any] = [None, None]

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> R:
        if latest[0] != (args, kwargs):
            latest[:] = (args, kwargs), function(*args, **kwargs)
        result: R = latest[1]
        return result

    return remembered
