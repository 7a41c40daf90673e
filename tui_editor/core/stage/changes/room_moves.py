"""Rooms that were swapped, moved or copied, which only the whole stage shows.

Two rooms may share most of their rows, and a room is two files, of which each side may have
changed one.
"""

import hashlib
from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from ...base.blob import Blob, Files, same
from ...base.errors import FormatError
from ...editing.merging import Conflict
from ..folder import backdrop_name, level_name
from ..level import Screen, decode_level
from ..model import NUMBERS
from .rooms import RoomReading, room_conflict

_Contents = frozenset[Hashable]  # a room's rows, and its backdrop
_HARDLY, _MOSTLY = 0.25, 0.5  # likenesses


def room_doubts(
    base: Files, ours: Files, theirs: Files, screens: Iterable[int] = NUMBERS
) -> dict[str, Conflict]:
    """By file: the rooms that one side changed, and the other may have put another in place of."""
    old, mine, other = map(_Rooms, (base, ours, theirs))
    doubts: dict[str, Conflict] = {}
    for number in screens:
        parts = {level_name(number): "", backdrop_name(number): ", backdrop"}
        parts = {name: parts[name] for name in parts if not same(ours.get(name), theirs.get(name))}
        if not (parts and old.differs(mine, number) and old.differs(other, number)):
            continue
        fates = [_move(old, side, number) for side in (mine, other)]
        if not any(fates) and backdrop_name(number) in parts:
            fates = [_replacement(old, side, number) for side in (mine, other)]
        if any(fates):
            here, there = (fate or "edited the room that was here" for fate in fates)
            doubts |= {name: room_conflict(number, here, there, parts[name]) for name in parts}
    return doubts


class _Rooms:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.contents = cache(self._contents)
        self.likeness_to = cache(self._likeness_to)

    def differs(self, other: "_Rooms", number: int) -> bool:
        names = level_name(number), backdrop_name(number)
        if all(same(self.files.get(name), other.files.get(name)) for name in names):
            return False
        # Gaining a Key, or an empty file, is no change to a room.
        screens = self.screen(number), other.screen(number)
        return screens[0] != screens[1] or self.contents(number) != other.contents(number)

    def screen(self, number: int) -> Screen | None:
        """None if it is damaged, or was overwritten before it was ever read."""
        if (blob := self.files.get(level_name(number))) is None:
            return Screen()
        try:
            return None if blob.missed else blob.decoded("level", decode_level).screen
        except FormatError:
            return None

    def _likeness_to(self, other: "_Rooms", number: int) -> float:
        return _likeness(self.contents(number), other.contents(number))

    def _contents(self, number: int) -> _Contents:
        screen, backdrop = self.screen(number), self.files.get(backdrop_name(number))
        # A box and an object may be equal as tuples.
        rows = [object()] if screen is None else [*zip(screen.boxes), *screen.objects]
        return frozenset([*rows, _fingerprint(backdrop)] if backdrop else rows)


def _fingerprint(blob: Blob) -> Hashable:
    if blob.missed or not blob.readable:
        return blob.stamp
    return blob.decoded("digest", lambda data: hashlib.sha256(data).digest())


def _likeness(one: _Contents, other: _Contents) -> float:
    shared = len(one & other)
    return shared and shared / (len(one) + len(other) - shared)


class _Trace:
    """How well each story explains one screen and another, on one side."""

    def __init__(self, base: _Rooms, side: _Rooms, here: int, there: int) -> None:
        self.was, self.now = base.contents(here), side.contents(here)
        self.was_there, self.now_there = base.contents(there), side.contents(there)
        self.stayed, self.stayed_there = (side.likeness_to(base, at) for at in (here, there))
        self.came = _likeness(self.was_there, self.now)
        self.went = _likeness(self.was, self.now_there)

    @property
    def is_swap(self) -> bool:
        return (
            bool(self.came and self.went)
            and self.came + self.went > self.stayed + self.stayed_there
        )

    @property
    def may_be_swap(self) -> bool:
        """Neither screen has kept anything that told the two rooms apart."""
        kept = (self.was & self.now) | (self.was_there & self.now_there)
        shared = self.was & self.was_there
        return bool(shared) and kept <= shared and self.was_there != self.now_there

    @property
    def is_departure(self) -> bool:
        """A copy on an unused screen says nothing against a room that is mostly as it was."""
        return self.went > max(self.stayed, self.stayed_there) and (
            bool(self.was_there) or self.stayed < _MOSTLY
        )

    @property
    def is_arrival(self) -> bool:
        """The other room may have been edited before it was copied."""
        is_copy = bool(self.was_there) and self.now == self.now_there
        is_only_here = self.came >= _MOSTLY > self.stayed_there
        return self.came > self.stayed or is_only_here or (is_copy and self.came >= self.stayed)


def _move(base: _Rooms, side: _Rooms, number: int) -> str:
    """Where a side's room came from, or the base's went, if that is likelier than an edit."""
    traces = {other: _Trace(base, side, number, other) for other in _suspects(base, side, number)}
    for other, trace in sorted(traces.items(), key=lambda item: -item[1].came - item[1].went):
        if max(trace.came, trace.went, trace.stayed) < _HARDLY:
            continue  # a shared floor is no trace, and the level file shows a rebuilt room itself
        are_equal = trace.was == trace.was_there
        if are_equal and not _is_exact_swap(base, side, number, other):
            continue
        if trace.is_swap or are_equal:
            return f"swapped the room with screen {other}'s"
        if trace.is_departure:
            return f"moved the room to screen {other}"
        if trace.is_arrival:
            return f"put screen {other}'s room here"
        if trace.may_be_swap:
            return f"may have swapped the room with screen {other}'s"
    return ""


def _is_exact_swap(base: _Rooms, side: _Rooms, one: int, other: int) -> bool:
    """Rooms of the same things may yet differ in their stacking, or in how many of each."""
    first, second = base.screen(one), base.screen(other)
    return first != second and (side.screen(one) == second or side.screen(other) == first)


def _suspects(base: _Rooms, side: _Rooms, number: int) -> Iterator[int]:
    """The screens that have more to do with this one's change than a floor that all rooms share."""
    was, now = base.contents(number), side.contents(number)
    lost, kept, gained = was - now, was & now, now - was
    for other in NUMBERS:
        was_there, now_there = base.contents(other), side.contents(other)
        if other != number and (
            now in (was_there, now_there)
            or was == now_there
            or (kept and kept <= was_there != now_there)
            or not (gained.isdisjoint(was_there) and lost.isdisjoint(now_there))
            or (was_there and side.likeness_to(base, other) < _MOSTLY)
        ):
            yield other


def _replacement(base: _Rooms, side: _Rooms, number: int) -> str:
    """What a level file's own merge would find, for the sake of the room's backdrop."""
    was, now = base.screen(number), side.screen(number)
    if was is None or now is None:
        return ""
    if was == Screen():
        is_cleared = base.contents(number) and not side.contents(number)
        return "cleared the room" if is_cleared else ""
    reading = RoomReading(was, now)
    if now == Screen():
        return "cleared the room"
    if reading.is_another:
        return "replaced the room"
    return "changed most of the room" if reading.is_rebuilt else ""
