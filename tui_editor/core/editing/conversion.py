"""The contract for imports and exports. Each kind lists its own in its `conversions` module.

A converter only makes bytes. `save` checks and writes them, all or none, so that no format has
its own idea of overwriting.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..base.errors import EditorError
from ..base.writer import write_files
from .settings import Settings

T = TypeVar("T")
MIN_SCALE, MAX_SCALE = 0.001, 64


class Options(NamedTuple):
    """What the user asked for. Each is named as its `--option`, and unset by default."""

    screen: str | None = None  # a number on export, WxH on import
    object: str | None = None
    tick: int | None = None
    ticks: int | None = None
    scale: float | None = None
    boxes: bool = False
    layer: tuple[str, ...] = ()
    foreground: bool = False
    board: str | None = None
    master: str | None = None
    target: str | None = None


class Loss(NamedTuple):
    """A kind of thing that the destination can't hold as it was."""

    things: str  # in the plural
    fate: str


@dataclass
class Job:
    source: Path
    dest: Path
    settings: Settings
    options: Options = field(default_factory=Options)
    progress: Callable[[str, int, int], None] = field(default=lambda what, done, total: None)
    losses: Counter[Loss] = field(default_factory=Counter)

    @property
    def scale(self) -> float:
        scale = 1 if self.options.scale is None else self.options.scale
        if not MIN_SCALE <= scale <= MAX_SCALE:
            raise EditorError(f"--scale runs from {MIN_SCALE} to {MAX_SCALE}, not {scale:g}")
        return scale

    def lose(self, loss: Loss, count: int = 1) -> None:
        if count:
            self.losses[loss] += count

    def each(self, what: str, items: Sequence[T]) -> Iterator[T]:
        """The items, with progress reported as they are worked through."""
        for done, item in enumerate(items):
            self.progress(what, done, len(items))
            yield item


class Result(NamedTuple):
    files: Mapping[Path, bytes]
    summary: str
    replaces: Iterable[Path] = ()  # files of an earlier result there, to go unless written anew


class Importer(NamedTuple):
    name: str  # for --from
    suffixes: tuple[str, ...]
    options: tuple[str, ...]  # the fields of Options that it heeds
    run: Callable[[Job], Result]
    recognises: Callable[[Path], bool] = lambda path: False  # a file with some other suffix


class Exporter(NamedTuple):
    name: str  # for --to
    suffixes: tuple[str, ...]
    options: tuple[str, ...]
    run: Callable[[Any, Job], Result]  # takes the kind's document


def require_heeded(options: Options, converter: Importer | Exporter) -> None:
    """Refuse an option that would silently do nothing."""
    for name, value, unset in zip(options._fields, options, Options(), strict=True):
        if value != unset and name not in converter.options:
            known = ", ".join(f"--{option}" for option in converter.options) or "no options"
            raise EditorError(f"--{name} doesn't apply here: {converter.name} takes {known}")


def require_vacant(path: Path) -> None:
    """An empty folder counts as vacant."""
    try:
        taken = os.path.lexists(path) and not (path.is_dir() and not os.listdir(path))
    except OSError:
        taken = True
    if taken:
        raise EditorError(f"{path} already exists; add --force to replace it")


def save(result: Result, job: Job, *, force: bool) -> None:
    source = os.path.realpath(job.source)
    for path in result.files:
        if os.path.realpath(path) == source:
            raise EditorError(f"{path} is the source; choose another destination")
        if not force:
            require_vacant(path)
    stale = dict.fromkeys(result.replaces if force else ())
    write_files({**stale, **result.files})


def side_folder(dest: Path) -> Path:
    """Where an export puts the files that its main file refers to."""
    return dest.with_name(f"{dest.stem}_files")


def files_matching(folder: Path, pattern: str) -> list[Path]:
    """The files in a folder whose whole name matches a regular expression."""
    try:
        return [p for p in folder.iterdir() if re.fullmatch(pattern, p.name) and not p.is_dir()]
    except OSError:
        return []


def file_stem(name: str) -> str:
    """A user's words as a part of a file name that any system takes."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].strip("-")
