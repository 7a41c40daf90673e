"""The contract for imports and exports. Each kind lists its own in its `conversions` module.

A converter only makes bytes. `save` checks and writes them, all or none, so that no format has
its own idea of overwriting: --force replaces and removes just what the refusal without it names.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.writer import write_files
from tui_editor.core.settings import Settings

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
    draw: bool = False
    foreground: bool | None = None
    project: Path | None = None
    board: str | None = None
    master: str | None = None
    target: str | None = None


class Loss(NamedTuple):
    """A kind of thing that the destination can't hold as it was."""

    things: str  # in the plural
    fate: str


@dataclass
class Conversion:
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


def require_heeded(options: Options, converter: Importer | Exporter) -> None:
    """Refuse an option that would silently do nothing."""
    for name, value, unset in zip(options._fields, options, Options(), strict=True):
        if value != unset and name not in converter.options:
            known = ", ".join(f"--{option}" for option in converter.options) or "no options"
            raise EditorError(f"--{name} doesn't apply here: {converter.name} takes {known}")


def save(result: Result, conversion: Conversion, *, force: bool) -> None:
    files = {path: data for path, data in result.files.items() if not holds(path, data)}
    removed = sorted(set(result.removes) - result.files.keys())
    replaced = sorted(filter(os.path.lexists, files))
    _require_unneeded([*result.files, *removed], [conversion.source], "the source")
    _require_unneeded(files, result.needs, "still needed")
    _require_apart(files)
    for path in filter(Path.is_dir, replaced):
        raise EditorError(f"{path} is a folder; choose another destination")
    if not force and (replaced or removed or _is_taken(conversion.dest)):
        raise EditorError(_refusal(conversion.dest, replaced, removed, result.warning))
    write_files({**dict.fromkeys(removed), **files})


def _require_unneeded(paths: Iterable[Path], needed: Iterable[Path], why: str) -> None:
    by_real_path = {os.path.realpath(path): path for path in needed}
    for path in paths:
        if other := by_real_path.get(os.path.realpath(path)):
            link = "" if other == path else f"one file with {other}, which is "
            raise EditorError(f"{path} is {link}{why}; choose another destination")


def _require_apart(files: Mapping[Path, bytes]) -> None:
    first: dict[str, Path] = {}
    for path, data in files.items():
        other = first.setdefault(os.path.realpath(path), path)
        if files[other] != data:
            raise EditorError(f"{other} and {path} are one file, by a link; make one a copy")


def _is_taken(path: Path) -> bool:
    """An empty folder isn't."""
    try:
        return os.path.lexists(path) and not (path.is_dir() and not os.listdir(path))
    except OSError:
        return True


def _refusal(dest: Path, replaced: list[Path], removed: list[Path], warning: str) -> str:
    def named(path: Path) -> str:
        return f"{path} (a link to {os.path.realpath(path)})" if path.is_symlink() else str(path)

    if [named(path) for path in replaced] == [str(dest)] and not removed:
        return f"{dest} already exists; add --force to replace it"
    lists = [("replace", list(map(named, replaced))), ("remove", list(map(str, removed)))]
    effects = ", and to ".join(f"{verb} {', '.join(names)}" for verb, names in lists if names)
    cause = f"{dest} already exists" if _is_taken(dest) else f"{dest} needs files that exist"
    cause += f", and {warning}" if warning else ""
    return f"{cause}; add --force to {effects or 'go on, which replaces nothing'}"


def holds(path: Path, data: bytes) -> bool:
    """Whether the file is there with just these bytes."""
    try:
        return read_bytes(path, len(data)) == data
    except FormatError:
        return False


def numbered_names(name: str) -> Iterator[str]:
    """`a.png`, `a-2.png`, `a-3.png` and so on without end."""
    stem, suffix = os.path.splitext(name)
    yield name
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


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
