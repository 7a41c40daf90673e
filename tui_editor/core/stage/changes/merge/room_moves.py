"""Rooms that were swapped, moved or copied, which only the whole stage shows.

Two rooms may share most of their rows, and a room is two files, of which each side may have
changed one.
"""

import hashlib
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tui_editor.core.base.blob import Blob, Files, data_of, overlaid, same
from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.stage.document import NUMBERS
from tui_editor.core.stage.formats.folder import backdrop_name, level_name
from tui_editor.core.stage.formats.level_file import decode_level
from tui_editor.core.stage.model.manifest import format_screens
from tui_editor.core.stage.model.screen import Screen

from .room_changes import RoomChanges, room_conflict
from .sides import OURS, THEIRS

_Contents = frozenset[Hashable]  # a room's rows, and its backdrop
_HARDLY, _MOSTLY = 0.25, 0.5  # likenesses


class _Tangle(NamedTuple):
    """Screens that rooms moved between, named by the first of them that is in conflict."""

    screens: set[int]
    first: int
    fates: list[str]  # what we, and they, did to the first


def room_conflicts(base: Files, ours: Files, theirs: Files) -> dict[str, Conflict]:
    """The rooms that one side changed, and the other may have moved or put another in place of.

    Each is one conflict, under one file's name. It covers every file of every screen that the
    rooms came from or went to, so that neither choice loses a room or doubles one.
    """
    old, *sides = map(_Rooms, (base, ours, theirs))
    conflicts = {}
    for tangle in _tangles(old, sides):
        others = tangle.screens - {tangle.first}
        order = [tangle.first, *sorted(others)]
        names = [*map(level_name, order), *map(backdrop_name, order)]
        differing = [name for name in names if not same(ours.get(name), theirs.get(name))]
        if not differing:
            continue
        main_name, *companion_names = differing
        went_to = next(iter(_moves(old, sides[THEIRS], tangle.first)), tangle.first)
        known = _with_unread_restored(ours, theirs, tangle.first, went_to)
        companions = tuple(
            (name, data_of(known, name), data_of(theirs, name)) for name in companion_names
        )
        with_others = f", and {format_screens(frozenset(others))} with it" if others else ""
        here, there = tangle.fates
        conflict = room_conflict(tangle.first, here, there, with_others)
        conflicts[main_name] = conflict._replace(companions=companions)
    return conflicts


def _tangles(base: _Rooms, sides: Sequence[_Rooms]) -> list[_Tangle]:
    tangles: list[_Tangle] = []
    for number in NUMBERS:
        fates = _fates(base, sides, number)
        if not fates:
            continue
        new = _Tangle(_linked(base, sides, number), number, fates)
        touching = [tangle for tangle in tangles if tangle.screens & new.screens]
        if touching:
            tangles = [tangle for tangle in tangles if tangle not in touching]
            screens = new.screens.union(*(tangle.screens for tangle in touching))
            new = touching[0]._replace(screens=screens)
        tangles.append(new)
    return tangles


def _with_unread_restored(ours: Files, theirs: Files, here: int, there: int) -> Files:
    """The editor may never have read the files that they overwrote. Swapping back has them."""
    unread = {name: theirs.get(name) for name, blob in ours.items() if blob.missed}
    for name_of in (level_name, backdrop_name):
        for one, other in ((here, there), (there, here)):
            if name_of(one) in unread:
                unread[name_of(one)] = theirs.get(name_of(other))
    return overlaid(ours, unread)


def _fates(base: _Rooms, sides: Sequence[_Rooms], number: int) -> list[str]:
    """What each side did to a screen, if that doesn't merge as edits to one room."""
    if not all(base.differs(side, number) for side in sides):
        return []
    moves = [_moves(base, side, number) for side in sides]
    if not sides[OURS].differs(sides[THEIRS], number) and moves[OURS] == moves[THEIRS]:
        return []
    if not any(moves) and same(*(side.files.get(backdrop_name(number)) for side in sides)):
        return []  # the level file's own merge sees all there is
    fates = [_replacement(base, side, number) for side in sides]
    is_replaced = any(fates) if base.contents(number) else all(fates)
    if not any(moves) and not is_replaced:
        return []
    return [
        next(iter(found.values()), fate or "edited the room that was here")
        for found, fate in zip(moves, fates, strict=True)
    ]


def _linked(base: _Rooms, sides: Sequence[_Rooms], number: int) -> set[int]:
    """A screen, and all those that either side's moves connect it with."""
    linked, waiting = {number}, [number]
    while waiting:
        screen = waiting.pop()
        for side in sides:
            if not base.differs(side, screen):
                continue
            for other in _moves(base, side, screen).keys() - linked:
                if base.differs(side, other):
                    linked.add(other)
                    waiting.append(other)
    return linked


class _Rooms:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.contents = cache(self._contents)
        self.likeness_to = cache(self._likeness_to)

    def differs(self, other: _Rooms, number: int) -> bool:
        names = level_name(number), backdrop_name(number)
        if all(same(self.files.get(name), other.files.get(name)) for name in names):
            return False
        # Gaining a Key, or an empty file, is no change to a room.
        if self.screen(number) != other.screen(number):
            return True
        return self.contents(number) != other.contents(number)

    def screen(self, number: int) -> Screen | None:
        """None if it is damaged, or was overwritten before it was ever read."""
        if (blob := self.files.get(level_name(number))) is None:
            return Screen()
        try:
            return None if blob.missed else blob.decoded("level", decode_level).screen
        except FormatError:
            return None

    def _likeness_to(self, other: _Rooms, number: int) -> float:
        return _likeness(self.contents(number), other.contents(number))

    def _contents(self, number: int) -> _Contents:
        screen, backdrop = self.screen(number), self.files.get(backdrop_name(number))
        contents: list[Hashable] = []
        if screen is None:
            contents.append(object())  # which equals nothing
        else:
            # By their numbers, since a new property on every thing doesn't make another room.
            contents += [("box", box.numbers) for box in screen.boxes]  # unlike any object's
            contents += [placed.numbers for placed in screen.objects]
            contents += [row.name for row in (*screen.boxes, *screen.objects) if row.name]
        if backdrop:
            contents.append(_fingerprint(backdrop))
        return frozenset(contents)


def _fingerprint(blob: Blob) -> Hashable:
    with suppress(FormatError):
        if not blob.missed:
            return blob.decoded("digest", lambda data: hashlib.sha256(data).digest())
    return blob.stamp


def _likeness(one: _Contents, other: _Contents) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0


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


def _moves(base: _Rooms, side: _Rooms, number: int) -> dict[int, str]:
    """Where a side's room came from, or the base's went, if that is likelier than an edit."""
    traces = {other: _Trace(base, side, number, other) for other in _suspects(base, side, number)}
    moves = {}
    for other in sorted(traces, key=lambda other: -traces[other].came - traces[other].went):
        trace = traces[other]
        if max(trace.came, trace.went, trace.stayed) < _HARDLY:
            continue  # a shared floor is no trace, and the level file shows a rebuilt room itself
        are_equal = trace.was == trace.was_there
        if are_equal and not _is_exact_swap(base, side, number, other):
            continue
        if trace.is_swap or are_equal:
            moves[other] = f"swapped the room with screen {other}'s"
        elif trace.is_departure:
            moves[other] = f"moved the room to screen {other}"
        elif trace.is_arrival:
            moves[other] = f"put screen {other}'s room here"
        elif trace.may_be_swap:
            moves[other] = f"may have swapped the room with screen {other}'s"
    return moves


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
        if base.contents(number):  # a backdrop alone
            return "" if side.contents(number) else "cleared the room"
        return "" if now == Screen() else "built a room"
    if now == Screen():
        return "cleared the room"
    changes = RoomChanges(was, now)
    if changes.is_another:
        return "replaced the room"
    return "changed most of the room" if changes.is_rebuilt else ""
