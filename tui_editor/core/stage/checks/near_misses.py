"""Gaps and steps of a pixel or two between boxes, which a walker falls into or trips over.

They are looked for in the shape that all the boxes make together, so one that a third box fills
is none. A screen is taken with a margin of its neighbours, which finds those at its seams.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.screen import Box
from tui_editor.core.stage.walking.bit_rows import rows_covered, span

NEAR = 2  # pixels
_MARGIN = NEAR + 1
_LONGEST_TREAD = 8  # pixels, between the steps of a slope
_STEPS_OF_A_SLOPE = 3
_MOST_OF_A_KIND = 500  # on one screen

_ALONG = ((1, 0), (0, 1))
_UP = (0, -1)
_ALL_SIDES = (_UP, (0, 1), (-1, 0), (1, 0))


class PlacedBox(NamedTuple):
    """A box that stops the walker or holds it up."""

    screen: int
    row: int  # from 0
    area: Rect  # as much as is on its screen, in the pixels of the whole stage


class NearMiss(NamedTuple):
    kind: Literal["gap", "step"]
    pixels: int
    here: Point  # a pixel of the box on this screen, in the pixels of the whole stage
    there: Point  # and one of the box that it nearly meets


class NearMisses:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._manifest = stage.manifest
        self._at_edges = lru_cache(3 * stage.manifest.columns + 3)(self._find_at_edges)

    def around(self, number: int, stage: Stage) -> tuple[list[NearMiss], list[PlacedBox]]:
        """A screen's near misses, and the boxes that make them. `stage` has it decoded."""
        screen = self._manifest.area_of(number)
        if not (boxes := self._placed(number, enumerate(stage.visible(number).boxes))):
            return [], []
        for other in self._manifest.screens_around(number):
            boxes += self._at_edges(other)
        shape = _Silhouette([box.area for box in boxes], screen)
        # Under gravity, only floors are walked along.
        sides = [_UP] if self._manifest.walker.gravity else _ALL_SIDES
        steps = [step for side in sides for step in shape.steps_on(side)]
        return sorted([*shape.gaps(), *steps], key=lambda miss: miss.here), boxes

    def _placed(self, number: int, boxes: Iterable[tuple[int, Box]]) -> list[PlacedBox]:
        """Those of a screen's boxes that count, from their rows."""
        walker, screen = self._manifest.walker, self._manifest.area_of(number)
        roles = ("solid", "ledge") if walker.gravity else ("solid",)
        return [
            PlacedBox(number, row, area)
            for row, box in boxes
            if walker.role_of(box) in roles
            and (area := screen.shared_with(box.moved(screen.x, screen.y)))
        ]

    def _find_at_edges(self, number: int) -> list[PlacedBox]:
        left, top, right, bottom = Rect(0, 0, *self._manifest.size).grown(-_MARGIN).edges
        boxes = self._stage.boxes(number)
        rows = (
            row
            for row, (x, y, width, height) in enumerate(boxes)
            if x < left or y < top or x + width > right or y + height > bottom
        )
        return self._placed(number, ((row, boxes[row]) for row in rows))


class _Silhouette:
    """The pixels that some areas cover on a screen and its margin, as one integer a row."""

    def __init__(self, areas: Sequence[Rect], screen: Rect) -> None:
        self._area = screen.grown(_MARGIN)
        self._rows = rows_covered(areas, self._area)
        self._on_screen = span(_MARGIN, _MARGIN + screen.width)

    def gaps(self) -> Iterator[NearMiss]:
        """Each is found at the box after it, and only where it begins."""
        for dx, dy in _ALONG:
            after_air = self._face((-dx, -dy))
            for pixels in range(1, NEAR + 1):
                back = (-dx * (pixels + 1), -dy * (pixels + 1))
                ends = _with(after_air, back, self._rows)
                for x, y in self._pixels_of(_without(ends, (-dy, -dx), ends)):
                    yield NearMiss("gap", pixels, (x, y), (x + back[0], y + back[1]))
                after_air = _without(after_air, back, self._rows)

    def steps_on(self, side: Point) -> Iterator[NearMiss]:
        """Where one side of the shape goes on a pixel or two further out, or further in."""
        face, along = self._face(side), _ALONG[0] if side[1] else _ALONG[1]
        for way in (1, -1):
            steps = []
            for pixels in range(1, NEAR + 1):
                dx, dy = (way * pixels * side[axis] - along[axis] for axis in (0, 1))
                breaks = _without(_with(face, (dx, dy), face), (-along[0], -along[1]), face)
                steps += [
                    NearMiss("step", pixels, (x, y), (x + dx, y + dy))
                    for x, y in self._pixels_of(breaks)
                ]
            yield from _without_slopes(steps, along)

    def _face(self, side: Point) -> list[int]:
        """Its pixels that have none of it on that side."""
        return _without(self._rows, side, self._rows)

    def _pixels_of(self, rows: Sequence[int]) -> list[Point]:
        def each() -> Iterator[Point]:
            for y in range(_MARGIN, len(rows) - _MARGIN):
                bits = rows[y] & self._on_screen
                while bits:
                    lowest = bits & -bits
                    yield self._area.x + lowest.bit_length() - 1, self._area.y + y
                    bits ^= lowest

        return list(islice(each(), _MOST_OF_A_KIND))


def _with(rows: Sequence[int], offset: Point, others: Sequence[int]) -> list[int]:
    """The pixels that have one of the others so far from them."""
    return [bits & there for bits, there in zip(rows, _seen_at(others, offset), strict=True)]


def _without(rows: Sequence[int], offset: Point, others: Sequence[int]) -> list[int]:
    return [bits & ~there for bits, there in zip(rows, _seen_at(others, offset), strict=True)]


def _seen_at(rows: Sequence[int], offset: Point) -> list[int]:
    dx, dy = offset
    padding = [0] * abs(dy)
    rows = [*rows[dy:], *padding] if dy >= 0 else [*padding, *rows[:dy]]
    return [bits >> dx for bits in rows] if dx >= 0 else [bits << -dx for bits in rows]


def _without_slopes(steps: Sequence[NearMiss], along: Point) -> list[NearMiss]:
    """Of steps that all go one way, those that aren't part of a close run."""
    by_start = {step.there: step for step in steps}
    runs = {step: [step] for step in steps}
    for step in sorted(steps, key=lambda step: step.here[along.index(1)]):
        x, y = step.here
        tread = ((x + along[0] * far, y + along[1] * far) for far in range(_LONGEST_TREAD))
        if following := next(filter(None, map(by_start.get, tread)), None):
            runs[step].append(following)
            runs[following] = runs[step]
    return [step for step in steps if len(runs[step]) < _STEPS_OF_A_SLOPE]
