"""Boxes and objects that both sides took off a screen, and one may have pasted on another."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from tui_editor.core.base.blob import Blob, data_of, same
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.stage.changes.alignment import nature
from tui_editor.core.stage.changes.level_diff import NameOf, row_name
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.folder import level_name
from tui_editor.core.stage.formats.level_file import decode_level, encode_level
from tui_editor.core.stage.model.screen import Box, Placed, Screen

from .row_changes import RowChanges
from .rows import successors
from .sides import OURS, SIDES, THEIRS, opposite_of

_Part = Callable[[Screen], Sequence[Any]]  # gives a screen's boxes, or its objects
_PARTS: tuple[_Part, ...] = (attrgetter("boxes"), attrgetter("objects"))


class Carried(NamedTuple):
    """A box or an object that a side may have taken to another screen."""

    side: int
    source: int  # the screen that it left
    old: Placed | Box
    new: Placed | Box


class _NewRow(NamedTuple):
    screen: int
    row: Any
    is_added: bool  # otherwise it looks like one of its screen's own, edited or put back


def carried(
    base: Stage, ours: Stage, theirs: Stage, held: Collection[str]
) -> dict[int, list[Carried]]:
    """By the screen that they may have gone to. Files in `held` are in conflict as a whole."""
    sides = ours, theirs
    changed = [list(_changed_screens(base, stage, held)) for stage in sides]
    found: dict[int, list[Carried]] = {}
    for part in _PARTS:
        sources: tuple[dict[Any, int], ...] = ({}, {})  # for each side, by row
        for number in set(changed[OURS]).intersection(changed[THEIRS]):
            if not _is_unread(base, number):
                versions = (part(stage.visible(number)) for stage in (base, ours, theirs))
                for side, row in _taken_off(*versions):
                    sources[side][row] = number
        for side, taken in zip(SIDES, sources, strict=True):
            if not taken:
                continue
            natures, source_screens = set(map(nature, taken)), set(taken.values())
            stages = base, sides[side], sides[opposite_of(side)]
            arrivals = [
                arrival
                for number in changed[side]
                if source_screens != {number}
                for arrival in _put_on(stages, number, part, natures)
            ]
            arrivals.sort(key=attrgetter("is_added"))  # the last is the likeliest
            new_rows = {index: arrival.row for index, arrival in enumerate(arrivals)}
            for old, index in successors(list(taken), new_rows):
                number, new, _ = arrivals[index]
                found.setdefault(number, []).append(Carried(side, taken[old], old, new))
    return found


def _changed_screens(base: Stage, side: Stage, held: Collection[str]) -> Iterator[int]:
    for number, was, now in zip(NUMBERS, base.levels, side.levels, strict=True):
        if not same(was, now) and level_name(number) not in held:
            yield number


def _taken_off(base: Any, ours: Any, theirs: Any) -> Iterator[tuple[int, Any]]:
    """Rows that one side removed and the other removed or changed, by who may have taken them."""
    if not (lost := set(base).difference(ours, theirs)):
        return
    changes = RowChanges(base, ours), RowChanges(base, theirs)
    for at in sorted(changes[OURS].gone | changes[THEIRS].gone):
        if base[at] in lost:
            yield from ((side, base[at]) for side in SIDES if not changes[side].surely_kept(at))


def _is_unread(stage: Stage, number: int) -> bool:
    """Whether a screen's file was overwritten before the editor ever read it."""
    blob = stage.levels[number - 1]
    return bool(blob and blob.missed)


def _put_on(
    stages: Sequence[Stage], number: int, part: _Part, natures: set[Hashable]
) -> list[_NewRow]:
    """A side's new rows. With no base to go by, any that is like a removed one may be new."""
    base, side, opposite = stages
    rows = part(side.visible(number))
    if _is_unread(base, number):
        return [_NewRow(number, row, is_added=True) for row in rows if nature(row) in natures]
    before = part(base.visible(number))
    new = Counter(rows) - (Counter(before) | Counter(part(opposite.visible(number))))
    changes = RowChanges(before, rows)
    lost_here = {nature(before[at]) for at in changes.gone}
    return [
        _NewRow(number, row, is_added=to not in changes.origins and nature(row) not in lost_here)
        for to, row in enumerate(rows)
        if row in new
        and not (to in changes.origins and before[changes.origins[to]] == row)
        and not (to in changes.origins and changes.surely_kept(changes.origins[to]))
    ]


def carried_conflicts(
    moves: dict[int, list[Carried]], base: Stage, files: dict[str, Blob], name_of: NameOf
) -> Iterator[ConflictedFile]:
    """A conflict over whether each screen of the merged `files` keeps what may have come to it."""
    for number, arrivals in sorted(moves.items()):
        name = level_name(number)
        if name not in files:
            continue
        screen = decode_level(files[name].data).screen
        by_us = [move for move in arrivals if move.side == OURS]
        by_them = [move for move in arrivals if move.side == THEIRS]
        ours, theirs = _without(screen, by_them), _without(screen, by_us)
        if ours == theirs:
            continue
        first = arrivals[0]
        place = f"screen {first.source}, {row_name(first.old, name_of)}"
        if len(arrivals) > 1:
            place += f" and {len(arrivals) - 1} more"
        here, there = _words(by_us, number), _words(by_them, number)
        conflict = Conflict(place, here, there, f"screen {number}")
        old = data_of(base.files(), name)
        yield ConflictedFile(name, old, ours, theirs, wider_conflict=conflict)


def _words(moves: list[Carried], screen: int) -> str:
    if not moves:
        return "removed or changed it"
    arrived = moves[0].new
    return f"may have moved it to {arrived.x},{arrived.y} on screen {screen}"


def _without(screen: Screen, moves: list[Carried]) -> bytes:
    # A box and an object may be equal as tuples, so each is looked for among its own sort.
    boxes = [move.new for move in moves if isinstance(move.new, Box)]
    objects = [move.new for move in moves if isinstance(move.new, Placed)]
    return encode_level(Screen(_less(screen.boxes, boxes), _less(screen.objects, objects)))


def _less[Row: (Placed, Box)](rows: Sequence[Row], arrived: Sequence[Row]) -> tuple[Row, ...]:
    """Of equal rows, the frontmost is the one that arrived."""
    unmet, kept = Counter(arrived), []
    for row in reversed(rows):
        if unmet[row]:
            unmet[row] -= 1
        else:
            kept.append(row)
    return tuple(reversed(kept))
