"""What stage.toml says: names, sizes, chapters and the object directory."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect
from tui_editor.core.base.text import folded, shortened, suggestion

from .walker import Walker

SCREENS = 144
MAX_SIDE = 16_384  # pixels, of a screen or of an object's frame
_AROUND = (-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)
MAX_TYPES = 65_535
MAX_PERIOD = 1_000_000
FIRST_HASHED = 100_000_000  # the editor's own type numbers start here, and are in no order

Retired = dict[int, int | dict[str, Any]]  # by old number: its new one, or the removed entry


class ObjectType(NamedTuple):
    """An entry of the object directory."""

    name: str
    art: str
    glyph: str = ""
    hold: int | tuple[int, ...] | None = None
    frame: Point | None = None
    tag: str | None = None
    drift: tuple[float, float] | None = None
    period: int | None = None
    properties: Mapping[str, Any] = MappingProxyType({})
    wrap: bool = False  # it drifts off one side of the screen, and in from the other

    @property
    def exact_drift(self) -> tuple[Fraction, Fraction]:
        """The drift as the decimals that were typed: 100 × 0.29 is 29, which floats miss."""
        x, y = self.drift or (0, 0)
        return Fraction(str(x)), Fraction(str(y))

    def drift_period(self, screen_size: Point) -> int | None:
        """Ticks until the drift resets; None for an object that only loops its frames."""
        if self.drift is None:
            return None
        if self.period:
            return self.period
        axes = zip(screen_size, self.exact_drift, strict=True)
        crossings = [math.ceil(side / abs(speed)) for side, speed in axes if speed]
        return min(crossings, default=None)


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
    format: int
    least_format: int  # the oldest that has all the keys that are written
    grid: Point | None
    walker: Walker

    def chapter_of(self, screen: int) -> Chapter | None:
        return next((chapter for chapter in self.chapters if screen in chapter.screens), None)

    def position_of(self, screen: int) -> Point:
        """A screen's column and row in the stage."""
        row, column = divmod(screen - 1, self.columns)
        return column, row

    def screen_at(self, column: int, row: int) -> int | None:
        number = row * self.columns + column + 1
        return number if 0 <= column < self.columns and 1 <= number <= SCREENS else None

    def area_of(self, screen: int) -> Rect:
        """Where a screen lies, in the pixels of the whole stage."""
        return Rect(*self.position_of(screen), 1, 1).scaled(self.size)

    def screen_holding(self, pixel: Point) -> int | None:
        """For a pixel of the whole stage."""
        (x, y), (width, height) = pixel, self.size
        return self.screen_at(x // width, y // height)

    def neighbour(self, screen: int, direction: Direction) -> int | None:
        column, row = self.position_of(screen)
        dx, dy = STEPS[direction]
        return self.screen_at(column + dx, row + dy)

    def screens_around(self, screen: int) -> list[int]:
        """Those at its sides come before those at its corners."""
        column, row = self.position_of(screen)
        return list(filter(None, (self.screen_at(column + dx, row + dy) for dx, dy in _AROUND)))

    def type_numbers_given_out(self) -> set[int]:
        """Those in the directory, and those that were removed from it."""
        return {*self.objects, *self.retired}

    def name_of(self, type_number: int) -> str:
        if type_number in self.objects:
            return self.objects[type_number].name
        removed = self.retired.get(type_number)
        if isinstance(removed, dict):
            return f"removed {removed['name']}"
        heir = self.heir_of(type_number)
        return f"unknown #{type_number}" if heir is None else f"renumbered {self.name_of(heir)}"

    def heir_of(self, type_number: int) -> int | None:
        """The present number of a type that was renumbered, perhaps several times."""
        for _ in self.retired:  # which bounds a chain that goes round in a circle
            heir = self.retired.get(type_number)
            if not isinstance(heir, int):
                return None
            if heir in self.objects:
                return heir
            type_number = heir
        return None

    def number_of(self, word: str) -> int:
        """The type number that a typed name or number means."""
        if re.fullmatch("[0-9]{1,10}", word) and int(word) in self.objects:
            return int(word)
        entries = self.objects.items()
        found = [number for number, entry in entries if entry.name == word]
        if not found:
            found = [number for number, entry in entries if folded(entry.name) == folded(word)]
        if len(found) > 1:
            numbers = " and ".join(map(str, found))
            raise EditorError(f"objects {numbers} are both named '{word}'; give the number")
        if not found:
            hint = suggestion(word, (entry.name for entry in self.objects.values()))
            raise EditorError(f"no object '{shortened(word)}' in the directory{hint}")
        return found[0]


def parse_screens(text: str) -> frozenset[int]:
    """Screen numbers from ranges and single numbers, such as `1-12, 20`."""
    screens: set[int] = set()
    for part in text.split(","):
        if part.strip():
            screens.update(_screen_range(part))
    return frozenset(screens)


def _screen_range(text: str) -> range:
    if match := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", text):
        first, last = int(match[1]), int(match[2] or match[1])
        if 1 <= first <= last <= SCREENS:
            return range(first, last + 1)
    raise FormatError(
        f"expected screens from 1 to {SCREENS}, such as '1-12, 20', not '{shortened(text.strip())}'"
    )


def format_screens(screens: frozenset[int]) -> str:
    firsts = sorted(number for number in screens if number - 1 not in screens)
    lasts = sorted(number for number in screens if number + 1 not in screens)
    runs = zip(firsts, lasts, strict=True)
    return ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in runs)


def parse_size(text: str) -> Point:
    """A size in pixels, typed as `320x180`."""
    match = re.fullmatch(r"([0-9]{1,9})[x×X]([0-9]{1,9})", text)
    if not match or not all(1 <= int(side) <= MAX_SIDE for side in match.groups()):
        raise EditorError(
            f"a size is WIDTHxHEIGHT, each 1 to {MAX_SIDE:,}, not '{shortened(text)}'"
        )
    return int(match[1]), int(match[2])


def short_number(type_number: int) -> str:
    """A type's number for a list, or nothing for a hashed one, which would crowd out its name."""
    return str(type_number) if type_number < FIRST_HASHED else ""
