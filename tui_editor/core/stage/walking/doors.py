"""The doors that a search for reach has come to, and where they lead."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import and_
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError

from .bit_rows import span
from .landmarks import Landmark, Landmarks
from .rules import Body
from .strips import BitStrip


class BlindDoor(NamedTuple):
    door: Landmark
    reason: str


class Doors:
    """Goes through each door once, when the walker has got to it."""

    def __init__(self, doors: Sequence[Landmark], landmarks: Landmarks) -> None:
        self.blind: list[BlindDoor] = []
        self._doors = doors
        self._landmarks = landmarks
        self._used: set[Landmark] = set()
        self._of_strip: dict[BitStrip, _Doorways] = {}

    def entrances_from(self, strips: set[BitStrip]) -> list[Body]:
        entrances = []
        for strip in strips if self._doors else ():
            if strip not in self._of_strip:
                self._of_strip[strip] = _Doorways(strip, self._doors)
            for door in set(self._of_strip[strip].newly_touched()) - self._used:
                self._used.add(door)
                try:
                    entrances.append(self._landmarks.beyond(door))
                except EditorError as error:
                    self.blind.append(BlindDoor(door, str(error)))
        return entrances


class _Doorways:
    """The positions of a strip that touch doors. A chain of doors asks about them many times."""

    def __init__(self, strip: BitStrip, doors: Sequence[Landmark]) -> None:
        window = strip.window
        self._visited = strip.visited
        self._untouched = [0] * window.height
        self._in_row: defaultdict[int, list[tuple[int, Landmark]]] = defaultdict(list)
        for door in doors:
            if part := door.touch and door.touch.shared_with(window):
                left, top, right, bottom = part.moved(-window.x, -window.y).edges
                entry = bits, _ = span(left, right), door
                for y in range(top, bottom):
                    self._untouched[y] |= bits
                    self._in_row[y].append(entry)

    def newly_touched(self) -> Iterator[Landmark]:
        for y in compress(count(), map(and_, self._visited, self._untouched, strict=True)):
            touched = self._visited[y] & self._untouched[y]
            self._untouched[y] ^= touched
            yield from (door for bits, door in self._in_row[y] if bits & touched)
