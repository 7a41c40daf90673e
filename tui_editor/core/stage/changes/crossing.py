"""Taking things over to the screens where they have come to lie.

A thing goes over when no part of it is left on its own screen, and there is a screen where it
lands. It stays if it wraps, if it drifts into view from where it now is, or if the other screen is
damaged or full. One that already lay beside its screen never goes sideways, and one that lay above
or below it never goes up or down.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.progress import Progress
from tui_editor.core.scene.plane import ThingRef, rows_by_layer
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.screen import MAX_ROWS, Row, Screen
from tui_editor.core.stage.model.straying import (
    HERE,
    drifts_into_view,
    layers_of,
    screens_away,
    wraps,
)

from . import edits
from .clip_homes import ClipHomes

_LAYERS = range(len(Screen._fields))  # a plane has the layers of a screen, in the same order
_DRIFTS = "drifts"
_BYTES_KEPT_DECODED = 2_000_000  # of level files, which is some 200,000 things


class StagePlace(NamedTuple):
    screen: int
    ref: ThingRef


class Crossing:
    """One edit to several screens. Things are sent off first, and then all are delivered."""

    def __init__(self, stage: Stage, in_view: int, screens: Iterable[int] = ()) -> None:
        """If `screens` hold very much, only the one in view stays decoded, to spare memory."""
        self.stage = stage
        self.destinations = Counter[int]()  # how many things went over to each screen
        self.past_the_edge = 0  # how many have no screen where they lie
        self._in_view = in_view
        self._is_huge = hold_more_than(_BYTES_KEPT_DECODED, stage, screens)
        self._directory = stage.directory
        self._held_back = Counter[str]()  # by the reason
        self._room: dict[int, list[int] | None] = {}  # for rows in each layer; None if damaged
        self._sent: defaultdict[int, list[list[Row]]] = defaultdict(lambda: [[] for _ in _LAYERS])
        self._rows_gone: dict[int, dict[int, list[int]]] = {}  # by screen and layer
        self._went_to: dict[StagePlace, StagePlace] = {}  # where a row counts among those sent
        self._first_rows: dict[int, list[int]] = {}  # of what each screen was delivered

    def screen(self, number: int) -> Screen:
        return self._to_read(number).screen(number)

    def change(self, number: int, change: Callable[[Screen], Screen]) -> None:
        stage = self._to_read(number)
        old = stage.screen(number)
        if (new := change(old)) != old:
            changed = stage.with_screen(number, new)
            is_borrowed = stage is not self.stage
            self.stage = self.stage.with_screen_from(number, changed) if is_borrowed else changed

    def _to_read(self, number: int) -> Stage:
        is_borrowed = self._is_huge and number != self._in_view
        return self.stage.borrowing(number) if is_borrowed else self.stage

    # Sending

    def without_leavers(
        self, number: int, screen: Screen, shifts: Mapping[ThingRef, Point]
    ) -> Screen:
        """Send off the things of a screen that these shifts have just taken off it."""
        leavers = []
        for ref in sorted(corners_off(screen, shifts, self.stage.manifest.size)):
            row, (dx, dy) = layers_of(screen)[ref.layer][ref.row], shifts[ref]
            was_away = screens_away(row.moved(-dx, -dy), self._directory)
            away = self._steps_for(row, was_away, heeds_drift=True)
            if away != HERE and (place := self._send(ref.layer, row, number, away)):
                self._went_to[StagePlace(number, ref)] = place
                self.destinations[place.screen] += 1
                leavers.append(ref)
        if not leavers:
            return screen
        rows = self._rows_gone[number] = rows_by_layer(leavers)
        return edits.removed(screen, *(rows.get(layer, ()) for layer in _LAYERS))

    def lay(self, rows: Screen, homes: ClipHomes, heeds_drift: bool) -> None:
        """Send off new things, which are in the pixels of the screen in view."""
        width, height = self.stage.manifest.size
        for layer, its_rows in enumerate(layers_of(rows)):
            for index, row in enumerate(its_rows):
                ref = ThingRef(layer, index)
                across, down = homes.screens.get(ref, HERE)
                at_home = row.moved(-across * width, -down * height)
                steps = self._steps_for(at_home, homes.strays.get(ref, HERE), heeds_drift)
                away = across + steps[0], down + steps[1]
                if away == HERE or not self._send(layer, row, self._in_view, away):
                    self._sent[self._in_view][layer].append(row)

    def _steps_for(self, row: Row, was_away: Point, heeds_drift: bool) -> Point:
        """Columns and rows to the screen that it should go to."""
        directory = self._directory
        across, down = screens_away(row, directory)
        away = (0 if was_away[0] else across, 0 if was_away[1] else down)
        if away == HERE:
            return HERE
        if wraps(row, directory) or (heeds_drift and drifts_into_view(row, directory)):
            self._held_back[_DRIFTS] += 1
            return HERE
        return away

    def _send(self, layer: int, row: Row, number: int, away: Point) -> StagePlace | None:
        manifest = self.stage.manifest
        (column, line), (across, down) = manifest.position_of(number), away
        if not (destination := manifest.screen_at(column + across, line + down)):
            self.past_the_edge += 1
            return None
        room, sent = self._room_on(destination), self._sent[destination][layer]
        if room is None or len(sent) >= room[layer]:
            self._held_back[f"screen {destination} is {'full' if room else 'damaged'}"] += 1
            return None
        width, height = manifest.size
        sent.append(row.moved(-across * width, -down * height))
        return StagePlace(destination, ThingRef(layer, len(sent) - 1))

    def _room_on(self, number: int) -> list[int] | None:
        if number not in self._room:
            stage = self._to_read(number)
            room = [MAX_ROWS - len(rows) for rows in stage.visible(number)]
            self._room[number] = None if stage.damage(number) else room
        return self._room[number]

    # Delivering

    def deliver(self, progress: Progress) -> None:
        """Put what was sent in front of what its screen has."""
        for number in progress.each(sorted(self._sent)):
            if any(self._sent[number]):
                self.change(number, partial(self._with_sent, number))

    def _with_sent(self, number: int, screen: Screen) -> Screen:
        self._first_rows[number] = [len(rows) for rows in screen]
        return edits.added(screen, Screen._make(map(tuple, self._sent[number])))

    def delivered(self) -> dict[int, frozenset[ThingRef]]:
        """Where those things now are."""
        return {
            number: frozenset(
                ThingRef(layer, first_rows[layer] + index)
                for layer in _LAYERS
                for index in range(len(self._sent[number][layer]))
            )
            for number, first_rows in self._first_rows.items()
        }

    def has_lost_things(self, number: int) -> bool:
        return number in self._rows_gone

    def followed(self, place: StagePlace) -> StagePlace:
        """Where a thing is, now that it or those behind it may have gone over."""
        if sent := self._went_to.get(place):
            number, (layer, index) = sent
            return StagePlace(number, ThingRef(layer, self._first_rows[number][layer] + index))
        number, (layer, row) = place
        gone = self._rows_gone.get(number, {}).get(layer, [])
        return StagePlace(number, ThingRef(layer, row - bisect_left(gone, row)))

    # Messages

    def remarks(self, total: int) -> list[str]:
        """On what became of so many things."""
        remarks = []
        if count := self.destinations.total():
            first, *others = self.destinations
            where = "other screens" if others else f"screen {first}"
            remarks.append(f"{_some(count, total)} went over to {where}")
        for reason, count in self._held_back.items():
            subject, is_one = _some(count, total), count == 1
            if reason != _DRIFTS:
                remarks.append(f"{subject} can't go over, as {reason}")
            elif is_one:
                remarks.append(f"{subject} drifts into view, and so keeps its screen")
            else:
                remarks.append(f"{subject} drift into view, and so keep their screen")
        return remarks


def hold_more_than(limit: int, stage: Stage, screens: Iterable[int]) -> bool:
    """Whether these screens' files have more than so many bytes."""
    levels = filter(None, (stage.levels[number - 1] for number in screens))
    sizes = (len(level.data) for level in levels if level.readable)
    return any(total > limit for total in accumulate(sizes))


def _some(count: int, total: int) -> str:
    if count < total:
        return f"{count:,}"
    return "it" if count == 1 else "they"


def corners_off(screen: Screen, refs: Iterable[ThingRef], size: Point) -> Collection[ThingRef]:
    """The only things that may have left the screen. It is asked at every move, so it is quick."""
    (width, height), layers = size, layers_of(screen)
    return [
        ref
        for ref in refs
        if not (0 <= (row := layers[ref[0]][ref[1]]).x < width and 0 <= row.y < height)
    ]
