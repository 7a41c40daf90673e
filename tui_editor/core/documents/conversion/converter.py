"""What an importer or an exporter is given, and what it gives back.

A converter only makes bytes. `writing.py` checks and writes them, so that no format has its own
idea of overwriting.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.settings.user_settings import Settings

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
    draw: bool = False
    foreground: bool | None = None
    project: Path | None = None
    board: str | None = None
    master: str | None = None
    target: str | None = None


class Loss(NamedTuple):
    """A sort of thing that the destination can't hold as it was."""

    things: str  # in the plural
    fate: str


@dataclass
class Conversion:
    """One run of `convert`: what was asked for, and what has been lost so far."""

    source: Path
    dest: Path
    settings: Settings
    options: Options = field(default_factory=Options)
    on_step: Callable[[str], None] = field(default=lambda words: None)  # as `screen 3 of 144`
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

    def each[T](self, what: str, items: Sequence[T]) -> Iterator[T]:
        """The items, each reported as the work reaches it."""
        for number, item in enumerate(items, start=1):
            self.on_step(f"{what} {number:,} of {len(items):,}")
            yield item


class Result(NamedTuple):
    files: Mapping[Path, bytes]
    summary: str
    removes: Iterable[Path] = ()  # only files that are known to be of an earlier result
    warning: str = ""  # what --force would mean, where the files' names don't say it
    needs: Iterable[Path] = ()  # files that must stay as they are, whatever links to them


class Importer(NamedTuple):
    name: str  # for --from
    suffixes: tuple[str, ...]
    options: tuple[str, ...]  # the fields of Options that it heeds
    run: Callable[[Conversion], Result]
    recognises: Callable[[Path], bool] = lambda path: False  # a file with some other suffix


class Exporter(NamedTuple):
    name: str  # for --to
    suffixes: tuple[str, ...]
    options: tuple[str, ...]
    run: Callable[[Any, Conversion], Result]  # takes the kind's document


class Converters(NamedTuple):
    """All that one kind is imported from and exported to."""

    importers: Sequence[Importer] = ()
    exporters: Sequence[Exporter] = ()
