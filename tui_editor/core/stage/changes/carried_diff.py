"""Telling a thing that left one screen and came to another as one move.

A thing is followed by its name to anywhere in the stage. One with no name must be the same in all
but its place, and have gone no further than the next screen.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import Box, Row

from .level_diff import LevelChange, NameOf, noun_of, row_edits

_Line = tuple[int, int]  # a screen, and an index among its changes


def with_moves_between_screens(
    levels: Mapping[int, Sequence[LevelChange]], manifest: Manifest, name_of: NameOf
) -> Iterator[tuple[int, str]]:
    """Each screen's lines. A move is listed under the screen that the thing left."""
    destinations = dict(_pairs(levels, manifest))
    arrivals = set(destinations.values())
    for number, changes in levels.items():
        for index, change in enumerate(changes):
            if (number, index) in destinations:
                screen, arrival = destinations[number, index]
                lines = _move(change.removed, levels[screen][arrival].added, screen, name_of)
                yield from ((number, line) for line in lines)
            elif (number, index) not in arrivals:
                yield number, change.words


def _pairs(
    levels: Mapping[int, Sequence[LevelChange]], manifest: Manifest
) -> Iterator[tuple[_Line, _Line]]:
    """Removals, each with the addition that is the same thing."""
    waiting = defaultdict[Hashable, dict[int, deque[int]]](lambda: defaultdict(deque))
    for number, changes in levels.items():
        for index, (_, _, added) in enumerate(changes):
            if added:
                waiting[_identity(added)][number].append(index)
    for number, changes in levels.items():
        around = manifest.screens_around(number)
        for index, (_, removed, _) in enumerate(changes):
            if not (removed and (by_screen := waiting.get(_identity(removed)))):
                continue
            screens = [*around, *by_screen] if removed.name else around
            if screen := next((each for each in screens if each != number and by_screen[each]), 0):
                yield (number, index), (screen, by_screen[screen].popleft())


def _identity(row: Row) -> Hashable:
    return isinstance(row, Box), row.name or row.moved(-row.x, -row.y)


def _move(old: Any, new: Any, screen: int, name_of: NameOf) -> Iterator[str]:
    noun = noun_of(old, name_of)
    yield f"moved {noun} from {old.x},{old.y} to {new.x},{new.y} on screen {screen}"
    in_place = old.moved(new.x - old.x, new.y - old.y)
    yield from row_edits(in_place, new, name_of, f"{noun} on screen {screen}")
