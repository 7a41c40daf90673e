"""What changed on one screen, in a designer's words."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.merge.sequences import steady
from tui_editor.core.stage.formats.folder import level_name
from tui_editor.core.stage.formats.level_file import Level, decode_level
from tui_editor.core.stage.model.manifest import SCREENS, Manifest
from tui_editor.core.stage.model.screen import Box, Placed, Screen

from .alignment import align
from .data_diff import data_details, data_edits

NameOf = Callable[[int], str]  # an object type's name
_SCREENS = {level_name(number): number for number in range(1, SCREENS + 1)}


class LevelChange(NamedTuple):
    """One line of a diff. A row that came or went may turn out to have changed screens."""

    words: str
    removed: Placed | Box | None = None
    added: Placed | Box | None = None


def numbered(type_number: int) -> str:
    """The name of a type when there is no directory to ask."""
    return f"object {type_number}"


def screen_of(name: str) -> int | None:
    """The screen whose level file has this name in a stage."""
    return _SCREENS.get(name)


def namer(*manifests: Manifest) -> NameOf:
    """Names a type from the first directory that has it."""

    def name_of(type_number: int) -> str:
        for manifest in manifests:
            if type_number in manifest.objects:
                return manifest.objects[type_number].name
        return numbered(type_number)

    return name_of


def level_file_changes(
    old: Blob | None, new: Blob | None, name: str, name_of: NameOf
) -> list[LevelChange]:
    """For two files that are known to differ."""
    levels, damage = [], []
    for blob, tense in ((old, "was"), (new, "is")):
        try:
            levels.append(blob.decoded("level", decode_level) if blob else Level(Screen(), 0))
        except FormatError as error:
            damage.append(LevelChange(f"{name} {tense} damaged: {error}"))
    if damage:
        return damage
    before, after = levels
    if changes := level_changes(before, after, name_of):
        return changes
    if old and new:
        return [LevelChange(f"stored {name} in another encoding")]
    return [LevelChange(file_change(old, new, f"the empty {name}"))]


def file_change(old: Blob | None, new: Blob | None, subject: str) -> str:
    if old is None or new is None:
        return f"{'added' if new else 'removed'} {subject}"
    try:
        return f"changed {subject}, from {len(old.data):,} to {len(new.data):,} bytes"
    except FormatError as error:
        return f"can't compare {subject}: {error}"


def level_changes(old: Level, new: Level, name_of: NameOf = numbered) -> list[LevelChange]:
    changes = [
        *_row_changes(old.screen.boxes, new.screen.boxes, name_of),
        *_row_changes(old.screen.objects, new.screen.objects, name_of),
    ]
    if _key_fault(old) != _key_fault(new):
        gained = "gained its Key" if old.stored_key is None else "mended its Key"
        changes.append(LevelChange(_key_fault(new) or f"{gained} ({new.stored_key})"))
    return changes


def row_name(row: Placed | Box, name_of: NameOf) -> str:
    """`candle at 40,12`, `door 'cellar' at 8,8`, `box 16×4 at 0,60`."""
    return f"{noun_of(row, name_of)} at {row.x},{row.y}"


def row_edits[Row: (Placed, Box)](
    old: Row, new: Row, name_of: NameOf, subject: str = ""
) -> list[str]:
    """What was done to one row. `subject` stands in for its name."""
    edits = []
    is_named = not subject
    if (old.x, old.y) != (new.x, new.y):
        start = subject or f"{noun_of(old, name_of)} from {old.x},{old.y}"
        edits.append(f"moved {start} to {new.x},{new.y}")
    subject = subject or f"{noun_of(old, name_of)} at {new.x},{new.y}"
    edits += data_edits(old.data, new.data, subject)
    if isinstance(old, Box):
        if (old.width, old.height) != (new.width, new.height):
            edits.append(f"resized {subject} to {new.width}×{new.height}")
        return edits
    if old.start != new.start:
        phase = f"the start phase of {subject}" if is_named else "the start phase"
        edits.append(f"changed {phase} from {old.start} to {new.start}")
    if old.type != new.type:
        edits.append(f"replaced {subject} with {name_of(new.type)}")
    return edits


def restacking(row: Placed | Box, subject: str, forward: bool, at: int, count: int) -> str:
    if isinstance(row, Box):
        return f"made {subject} box {at + 1} of {count}"
    if at == 0:
        return f"sent {subject} to the back"
    if at == count - 1:
        return f"brought {subject} to the front"
    place = f"to row {at + 1} of {count}"
    return f"brought {subject} forward, {place}" if forward else f"sent {subject} back, {place}"


def _row_changes[Row: (Placed, Box)](
    old: Sequence[Row], new: Sequence[Row], name_of: NameOf
) -> Iterator[LevelChange]:
    if old == new:
        return
    origins = align(old, new)
    kept, in_order = set(origins.values()), steady(origins)
    passed = -1  # the old index of the last row that kept its order
    for at, row in enumerate(old):
        if at not in kept:
            yield LevelChange(f"removed {row_name(row, name_of)}", removed=row)
    for at, row in enumerate(new):
        if at not in origins:
            yield LevelChange(_addition(row, name_of), added=row)
            continue
        if old[origins[at]] != row:
            yield from map(LevelChange, row_edits(old[origins[at]], row, name_of))
        if at in in_order:
            passed = origins[at]
        else:
            is_forward = origins[at] < passed
            yield LevelChange(restacking(row, row_name(row, name_of), is_forward, at, len(new)))


def noun_of(row: Placed | Box, name_of: NameOf) -> str:
    noun = name_of(row.type) if isinstance(row, Placed) else f"box {row.width}×{row.height}"
    return f"{noun} {shortened(row.name)!r}" if row.name else noun


def _addition(row: Placed | Box, name_of: NameOf) -> str:
    phase = [f"start phase {row.start}"] if isinstance(row, Placed) and row.start else []
    return ", ".join([f"added {row_name(row, name_of)}", *phase, *data_details(row.data)])


def _key_fault(level: Level) -> str:
    if level.stored_key is None:
        return "has no Key"
    return "" if level.stored_key == level.screen.key else f"has a wrong Key ({level.stored_key})"
