"""The animation table: Key rows by four columns, built on entering a screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.base.text import printable

from .directory import Directory
from .screen import Placed, have_data
from .thing_data import NO_DATA

TableRow = tuple[int, int, int, int]  # type number, x, y, phase


class AnimationTable:
    """One screen's table at one tick. Stepping it and jumping to a tick agree."""

    def __init__(self, objects: Sequence[Placed], directory: Directory, tick: int = 0) -> None:
        self.directory = directory
        self.tick = tick
        self._objects = objects  # a flip never changes, so the table has no column for it
        self.rows: list[TableRow] = [
            (placed.type, placed.x, placed.y, (placed.start + tick) % directory[placed.type].period)
            for placed in objects
        ]

    @property
    def key(self) -> int:
        return len(self.rows)

    def step(self) -> None:
        """Advance column four of every row, as the engine does after each draw."""
        directory = self.directory
        self.rows = [
            (type_number, x, y, (phase + 1) % directory[type_number].period)
            for type_number, x, y, phase in self.rows
        ]
        self.tick += 1

    def lines(self) -> Iterator[str]:
        """The table as text, with what each phase means beside the four columns."""
        yield f"tick {self.tick}  Key {self.key}"
        yield f"{'type':>6}{'x':>7}{'y':>7}{'phase':>7}   draws"
        for (type_number, x, y, phase), placed in zip(self.rows, self._objects, strict=True):
            sprite = self.directory[type_number]
            draws = f"{printable(sprite.name)}, frame {sprite.frame_at(phase)}"
            if any(sprite.drift):
                dx, dy = sprite.offset_at(phase)
                draws += f", offset {dx},{dy}"
            if sprite.wraps:
                area = sprite.area_at(x, y, phase)
                draws += f", wrapped to {area.x},{area.y}"
            if placed.flip:
                draws += f", flip {placed.flip}"
            yield f"{type_number:>6} {x:>6} {y:>6} {phase:>6}   {draws}"


class Cycles(NamedTuple):
    """A screen's objects by their cycle: those of one type, start and flip always look alike."""

    starts: Sequence[tuple[int, int, str]]  # each cycle's type number, start phase and flip
    places: Sequence[tuple[int, int, int]]  # each object's index in `starts`, x and y


def cycles_of(objects: tuple[Placed, ...]) -> Cycles:
    indexes: dict[tuple[int, int, str], int] = {}
    flips = [""] * len(objects)
    if have_data(objects):
        flips = ["" if placed.data is NO_DATA else placed.data.flip for placed in objects]
    places = [
        (indexes.setdefault((placed.type, placed.start, flip), len(indexes)), placed.x, placed.y)
        for placed, flip in zip(objects, flips, strict=True)
    ]
    return Cycles(list(indexes), places)
