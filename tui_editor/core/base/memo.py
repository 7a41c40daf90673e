"""Caches for functions of large immutable values."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, TypeVarTuple

P = ParamSpec("P")
R = TypeVar("R")
Ts = TypeVarTuple("Ts")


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


def by_identity(function: Callable[[*Ts], R], kept: int = 4096) -> Callable[[*Ts], R]:
    """Remember calls by which objects they were given, which mustn't change afterwards."""
    calls = OrderedDict[tuple[int, ...], tuple[R, object]]()

    def remembered(*args: *Ts) -> R:
        key = tuple(map(id, args))
        if not (call := calls.get(key)):
            if len(calls) >= kept:
                calls.popitem(last=False)
            call = calls[key] = function(*args), args  # holding the arguments keeps the ids theirs
        return call[0]

    return remembered
