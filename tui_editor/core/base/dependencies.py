"""Files that a document refers to but doesn't hold, such as a map's tilesets.

Whatever is read through here is remembered and watched. Any thread may read, since this is
only a cache, and nothing here is ever written.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

from .blob import stamp_of
from .errors import FormatError

Nearby = Callable[[Path], Iterable[Path]]


class Need(NamedTuple):
    path: Path
    load: Callable[[Path], Any]
    nearby: Nearby | None


class _Known(NamedTuple):
    stamps: dict[Path, object]  # taken before it was loaded, so that no change is missed
    value: object = None
    error: str = ""


class News(NamedTuple):
    path: Path
    what: Literal["changed", "appeared", "went", "damaged"]
    error: str = ""


class Dependencies:
    def __init__(self) -> None:
        self.generation = 0  # what was made of an earlier generation's files is out of date
        self._known: dict[Need, _Known] = {}

    def read[T](self, path: Path, load: Callable[[Path], T], nearby: Nearby | None = None) -> T:
        """What `load` makes of a path, or its FormatError. It must be the same function each time.

        `nearby` gives the other files and folders that the answer depends on.
        """
        need = Need(path, load, nearby)
        known = self._known.get(need) or self._known.setdefault(need, _loaded(need))
        if known.error:
            raise FormatError(known.error)
        return cast(T, known.value)

    @property
    def paths(self) -> set[Path]:
        """All that have been asked for."""
        return {need.path for need in self._known.copy()}

    def stale(self) -> list[Need]:
        """Those that may have changed on the disk."""
        return [
            need
            for need, known in self._known.copy().items()
            if known.stamps != _stamps(known.stamps)
        ]

    def reload(self, needs: Iterable[Need]) -> list[News]:
        """A file that is now damaged may only be half written, so its last good version stays."""
        news = []
        for need in needs:
            old, new = self._known[need], _loaded(need)
            if (new.value, new.error) == (old.value, old.error):
                new = old._replace(stamps=new.stamps)
            elif not new.error:
                was_there = old.stamps[need.path] is not None and not old.error
                news.append(News(need.path, "changed" if was_there else "appeared"))
            elif new.stamps[need.path] is None:
                news.append(News(need.path, "went"))
            else:
                news.append(News(need.path, "damaged", new.error))
                new = new if old.error else old._replace(stamps=new.stamps)
            self._known[need] = new
        return news


def _loaded(need: Need) -> _Known:
    path, load, nearby = need
    stamps = _stamps([path, *(nearby(path) if nearby else ())])
    try:
        return _Known(stamps, load(path))
    except FormatError as error:
        return _Known(stamps, error=str(error))


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    return {path: _stamp_if_there(path) for path in paths}


def _stamp_if_there(path: Path) -> object:
    try:
        return stamp_of(os.fspath(path))
    except OSError, ValueError:
        return None
