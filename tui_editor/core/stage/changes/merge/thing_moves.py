"""Boxes and objects that both sides took off a screen, and one may have pasted on another."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from tui_editor.core.base.blob import Blob, data_of, same
from tui_editor.core.base.geometry import Rect
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.stage.changes.alignment import nature
from tui_editor.core.stage.changes.level_diff import NameOf, row_name
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.folder import level_name
from tui_editor.core.stage.formats.level_file import decode_level, encode_level
from tui_editor.core.stage.model.screen import Placed, Screen

from .reading import Reading
from .rows import successors


class Carried(NamedTuple):
    side: int  # 0 for ours, 1 for theirs
    source: int
    old: Any
    new: Any


def carried(
    base: Stage, ours: Stage, theirs: Stage, held: Collection[str]
) -> dict[int, list[Carried]]:
    """By the screen that they may have gone to. Files in `held` are in conflict as a whole."""
    sides, found = (ours, theirs), dict[int, list[Carried]]()
    changed = [[n for n in _changed(base, side) if level_name(n) not in held] for side in sides]
    for part in range(len(Screen._fields)):
        sources = {
            row: number
            for number in set(changed[0]).intersection(changed[1])
            if not _is_unread(base, number)
            for row in _taken_off(*(stage.visible(number)[part] for stage in (base, *sides)))
        }
        for side in (0, 1) if sources else ():
            screens = (number for number in changed[side] if {number} != {*sources.values()})
            stages, natures = (base, sides[side], sides[1 - side]), set(map(nature, sources))
            new = [(n, row) for n in screens for row in _put_on(stages, n, part, natures)]
            for old, at in successors([*sources], dict(enumerate(row for _, row in new))):
                number, row = new[at]
                found.setdefault(number, []).append(Carried(side, sources[old], old, row))
    return found


def _changed(base: Stage, side: Stage) -> Iterator[int]:
    for number, was, now in zip(NUMBERS, base.levels, side.levels, strict=True):
        if not same(was, now):
            yield number


def _taken_off(base: Any, ours: Any, theirs: Any) -> list[Any]:
    """The rows that one side removed, and the other removed or changed."""
    if not (lost := set(base).difference(ours, theirs)):
        return []
    gone = Reading(base, ours).gone | Reading(base, theirs).gone
    return [base[at] for at in sorted(gone) if base[at] in lost]


def _is_unread(stage: Stage, number: int) -> bool:
    """Whether a screen's file was overwritten before the editor ever read it."""
    blob = stage.levels[number - 1]
    return bool(blob and blob.missed)


def _put_on(stages: Sequence[Stage], number: int, part: int, natures: set[Hashable]) -> list[Any]:
    """A side's new rows. With no base to go by, any that is like a removed one may be new."""
    base, side, opposite = stages
    rows: Sequence[Any] = side.visible(number)[part]
    if _is_unread(base, number):
        return [row for row in rows if nature(row) in natures]
    known = {*base.visible(number)[part], *opposite.visible(number)[part]}
    return [row for row in rows if row not in known]


def carried_disputes(
    moves: dict[int, list[Carried]], base: Stage, files: dict[str, Blob], name_of: NameOf
) -> Iterator[ConflictedFile]:
    """A conflict over whether each screen of the merged `files` keeps what may have come to it."""
    for number, rows in sorted(moves.items()):
        name = level_name(number)
        if name not in files:
            continue
        screen = decode_level(files[name].data).screen
        ours, theirs = (
            _without(screen, [it.new for it in rows if it.side != side]) for side in (0, 1)
        )
        if ours == theirs:
            continue
        first, more = rows[0], f" and {len(rows) - 1} more" * bool(rows[1:])
        here, there = (_words([it for it in rows if it.side == side], number) for side in (0, 1))
        place = f"screen {first.source}, {row_name(first.old, name_of)}{more}"
        doubt = Conflict(place, here, there, f"screen {number}")
        yield ConflictedFile(name, data_of(base.files(), name), ours, theirs, wider_conflict=doubt)


def _words(rows: list[Carried], screen: int) -> str:
    if not rows:
        return "removed or changed it"
    return f"may have moved it to {rows[0].new.x},{rows[0].new.y} on screen {screen}"


def _without(screen: Screen, rows: list[Any]) -> bytes:
    unwanted = {(type(row), row) for row in rows}
    boxes = tuple(box for box in screen.boxes if (Rect, box) not in unwanted)
    objects = tuple(placed for placed in screen.objects if (Placed, placed) not in unwanted)
    return encode_level(Screen(boxes, objects))
