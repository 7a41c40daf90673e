"""stage.toml: names, sizes, chapters and the object directory."""

import math
import posixpath
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import STEPS, Direction, Point
from tui_editor.core.base.schema import parse_toml, validated
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.stage.formats.level_file import INT_MAX
from tui_editor.core.stage.formats.retirement import Retired, retired_numbers

FORMAT = 1
SCREENS = 144
MAX_SIDE = 16_384
MAX_TYPES = 65_535
MAX_PERIOD = 1_000_000
FIRST_HASHED = 100_000_000  # the editor's own type numbers start here, and are in no order

# A number as the key of a table, however TOML spells it. Strings and comments are stepped over.
_TYPE_KEY = re.compile(
    rb"""objects["']?[ \t]*+\.[ \t]*+["']?([0-9]++)"""
    rb"""|[\n{,][ \t]*+["']?([0-9]++)["']?[ \t]*+(?:=[ \t]*+\{|\.[ \t]*+["'a-z])"""
    rb"""|\#[^\n]*+|=[ \t]*+(?:"{3}.*?"{3}|'{3}.*?'{3}|"[^"\n]*+"|'[^'\n]*+')""",
    re.DOTALL,
)
# What TOML makes of a Windows path in double quotes, such as "art\torch.gif".
_UNESCAPED = str.maketrans({"\\": "/", "\b": "/b", "\t": "/t", "\n": "/n", "\f": "/f", "\r": "/r"})

_Pixels = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Ticks = Annotated[int, Meta(ge=1, le=MAX_PERIOD)]
_Speed = Annotated[float, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]


class ObjectType(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of the object directory, as written."""

    name: Annotated[str, Meta(min_length=1)]
    art: str
    glyph: str = ""
    hold: _Ticks | Annotated[tuple[_Ticks, ...], Meta(min_length=1)] | None = None
    frame: tuple[_Pixels, _Pixels] | None = None
    tag: str | None = None
    drift: tuple[_Speed, _Speed] | None = None
    period: _Ticks | None = None
    properties: dict[str, Any] = msgspec.field(default_factory=dict)

    @property
    def exact_drift(self) -> tuple[Fraction, Fraction]:
        """The drift as the decimals that were typed: 100 × 0.29 is 29, which floats miss."""
        x, y = self.drift or (0, 0)
        return Fraction(str(x)), Fraction(str(y))

    def drift_period(self, screen_size: Point) -> int | None:
        """Ticks until the drift resets; None for an object that only loops its frames."""
        if self.drift is None or self.period:
            return self.drift and self.period
        pairs = zip(screen_size, self.exact_drift, strict=True)
        return min((math.ceil(side / abs(speed)) for side, speed in pairs if speed), default=None)


class _ChapterTable(Struct, forbid_unknown_fields=True):
    name: str
    screens: str | int
    music: str = ""


class _StageTable(Struct, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    name: str
    screen: tuple[_Pixels, _Pixels]
    columns: Annotated[int, Meta(ge=1, le=SCREENS)] = 12
    ticks_per_second: Annotated[int, Meta(ge=1, le=1000)] = 30
    chapters: list[Any] = msgspec.field(default_factory=list)
    objects: dict[str, Any] = msgspec.field(default_factory=dict)


class Chapter(NamedTuple):
    name: str
    screens: frozenset[int]
    music: str


class Manifest(NamedTuple):
    name: str
    size: Point  # of a screen, in pixels
    columns: int
    ticks_per_second: int
    chapters: tuple[Chapter, ...]
    objects: Mapping[int, ObjectType]  # by number; those with hashed numbers last, as written
    retired: Retired

    def chapter_of(self, screen: int) -> Chapter | None:
        return next((chapter for chapter in self.chapters if screen in chapter.screens), None)

    def position_of(self, screen: int) -> Point:
        """A screen's column and row in the stage."""
        row, column = divmod(screen - 1, self.columns)
        return column, row

    def screen_at(self, column: int, row: int) -> int | None:
        number = row * self.columns + column + 1
        return number if 0 <= column < self.columns and 1 <= number <= SCREENS else None

    def neighbour(self, screen: int, direction: Direction) -> int | None:
        (column, row), (dx, dy) = self.position_of(screen), STEPS[direction]
        return self.screen_at(column + dx, row + dy)

    def name_of(self, number: int) -> str:
        if number in self.objects:
            return self.objects[number].name
        if isinstance(entry := self.retired.get(number), dict):
            return f"removed {entry['name']}"
        heir = self.heir_of(number)
        return f"unknown #{number}" if heir is None else f"renumbered {self.name_of(heir)}"

    def heir_of(self, number: int) -> int | None:
        """The present number of a type that was renumbered."""
        for _ in self.retired:
            if isinstance(new := self.retired.get(number), int) and (number := new) in self.objects:
                return number
        return None

    def number_of(self, word: str) -> int:
        """The directory number that a typed name or number means."""
        if re.fullmatch("[0-9]{1,10}", word) and int(word) in self.objects:
            return int(word)
        found = [number for number, entry in self.objects.items() if entry.name == word] or [
            number for number, entry in self.objects.items() if folded(entry.name) == folded(word)
        ]
        if len(found) > 1:
            numbers = " and ".join(map(str, found))
            raise EditorError(f"objects {numbers} are both named '{word}'; give the number")
        if not found:
            hint = suggestion(word, (entry.name for entry in self.objects.values()))
            raise EditorError(f"no object '{shortened(word)}' in the directory{hint}")
        return found[0]


def decode_manifest(data: bytes) -> Manifest:
    _limit_types(_types_at_a_glance(data))
    table = parse_toml(data)
    if type(version := table.get("format")) is int and version > FORMAT:
        raise FormatError(
            f"format: this is format {version}, and this tui-editor reads up to format {FORMAT}; "
            "install a newer one"
        )
    stage = validated(table, _StageTable)
    _limit_types(len(stage.objects))
    objects = (_object(key, entry, stage.screen) for key, entry in stage.objects.items())
    return Manifest(
        stage.name,
        stage.screen,
        stage.columns,
        stage.ticks_per_second,
        tuple(_chapter(entry, f"chapters[{at}]") for at, entry in enumerate(stage.chapters)),
        dict(sorted(objects, key=lambda item: min(item[0], FIRST_HASHED))),
        retired_numbers(data),
    )


def parse_screens(text: str) -> frozenset[int]:
    """Screen numbers from ranges and single numbers, such as `1-12, 20`."""
    screens: set[int] = set()
    for part in filter(str.strip, text.split(",")):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= SCREENS:
            raise FormatError(
                f"expected screens from 1 to {SCREENS}, such as '1-12, 20', "
                f"not '{shortened(part.strip())}'"
            )
        screens.update(range(first, last + 1))
    return frozenset(screens)


def parse_size(text: str) -> Point:
    """A size in pixels, typed as `320x180`."""
    match = re.fullmatch(r"([0-9]{1,9})[x×X]([0-9]{1,9})", text)
    if not match or not all(1 <= int(side) <= MAX_SIDE for side in match.groups()):
        raise EditorError(
            f"a size is WIDTHxHEIGHT, each 1 to {MAX_SIDE:,}, not '{shortened(text)}'"
        )
    return int(match[1]), int(match[2])


def short_number(number: int) -> str:
    """A type's number for a list, or nothing for a hashed one, which would crowd out its name."""
    return str(number) if number < FIRST_HASHED else ""


def format_screens(screens: frozenset[int]) -> str:
    firsts = sorted(number for number in screens if number - 1 not in screens)
    lasts = sorted(number for number in screens if number + 1 not in screens)
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def inner_path(path: str, folder: str = "") -> str:
    """A written path, relative to `folder`, as a name below the stage's own folder."""
    name = posixpath.normpath(posixpath.join(folder, path.translate(_UNESCAPED)))
    if name.split("/")[0] in ("", "..") or re.match("[A-Za-z]:[/\\\\]", path):
        raise FormatError(f"'{shortened(path, 80)}' leaves the stage's folder")
    return name


def _types_at_a_glance(data: bytes) -> int:
    """Counted in the bytes, up to one past the limit, because parsing that many takes seconds."""
    numbers = set()
    for found in _TYPE_KEY.finditer(data if len(data) > 4 * MAX_TYPES else b""):
        if found.lastindex:
            numbers.add(found[found.lastindex])
            if len(numbers) > MAX_TYPES:
                break
    return len(numbers)


def _limit_types(count: int) -> None:
    if count > MAX_TYPES:
        raise FormatError(f"objects: {count:,} types or more is over the limit of {MAX_TYPES:,}")


def _chapter(table: object, place: str) -> Chapter:
    chapter = validated(table, _ChapterTable, place)
    try:
        return Chapter(chapter.name, parse_screens(str(chapter.screens)), chapter.music)
    except FormatError as error:
        raise error.within(f"{place}.screens") from None


def _object(key: str, table: object, screen_size: Point) -> tuple[int, ObjectType]:
    place = f"objects.{shortened(key)}"
    if not re.fullmatch("0|[1-9][0-9]{0,9}", key) or int(key) > INT_MAX:
        raise FormatError(f"{place}: expected the object's number, as in [objects.1]")
    entry = validated(table, ObjectType, place)
    try:
        inner_path(entry.art)
    except FormatError as error:
        raise error.within(f"{place}.art") from None
    if (entry.drift_period(screen_size) or 0) > MAX_PERIOD:
        raise FormatError(
            f"{place}.drift: crossing the screen takes over the limit of {MAX_PERIOD:,} ticks; "
            "give a period"
        )
    return int(key), entry
