"""Making each object number mean one type in all three versions of a stage, before they merge."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.stage.changes.type_numbers import number_for, spent_numbers
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.folder import MANIFEST
from tui_editor.core.stage.model.manifest import ObjectType


def with_numbers_agreed(base: Stage, ours: Stage, theirs: Stage) -> tuple[list[Stage], list[str]]:
    """The three stages, ready to merge, and what was done to them."""
    if ours.manifest.objects == base.manifest.objects == theirs.manifest.objects:
        return [base, ours, theirs], []
    theirs, notes = _stepped_aside(theirs, taken_twice(base, ours, theirs), "Their")
    ours, more = _stepped_aside(ours, reused(base, ours, theirs), "Our")
    notes += more
    theirs, more = _stepped_aside(theirs, reused(base, theirs, ours), "Their")
    notes += more
    kept = dict.fromkeys(given_up(base, theirs, ours), "they removed it, but we")
    kept |= dict.fromkeys(given_up(base, ours, theirs), "we removed it, but they")
    notes += [
        f"Kept object {number} ({base.manifest.name_of(number)}): {who} placed it"
        for number, who in kept.items()
    ]
    if kept:
        from tui_editor.core.stage.changes.manifest_edits import with_objects  # needs tomlkit

        base = with_objects(base, dict.fromkeys(kept))  # so they are the placing side's additions
    return [base, ours, theirs], notes


def number_conflict(base: Stage, ours: Stage, theirs: Stage, screen: int | None) -> Conflict | None:
    """A type that one side gave up, and the other placed on this screen, or on any."""
    for side, opposite in ((ours, theirs), (theirs, ours)):
        numbers = [*reused(base, side, opposite), *given_up(base, side, opposite)]
        if not numbers:
            continue
        placed = set(_placed(base, opposite, [screen] if screen else NUMBERS, anew=True))
        for number in numbers:
            if number not in placed:
                continue
            name, heir = base.manifest.name_of(number), side.manifest.objects.get(number)
            loss = f"gave its number to {heir.name}" if heir else "removed it from the directory"
            here, there = (loss, "placed it") if side is ours else ("placed it", loss)
            place = f"all of screen {screen}" if screen else f"all of {MANIFEST}"
            goto = f"screen {screen}" if screen else ""
            return Conflict(f"{place}, because of {name}", here, there, goto, is_whole=True)
    return None


def taken_twice(base: Stage, ours: Stage, theirs: Stage) -> list[int]:
    """New numbers that the sides gave to different types."""
    old, mine, other = (stage.manifest.objects for stage in (base, ours, theirs))
    shared = sorted(mine.keys() & other.keys() - old.keys())
    return [number for number in shared if _identity(mine[number]) != _identity(other[number])]


def reused(base: Stage, side: Stage, opposite: Stage) -> list[int]:
    """Numbers that a side seems to have given to another type, while the other placed the first.

    A type is removed only once nothing uses it, so one that kept a placement was just edited.
    """
    old, new = base.manifest.objects, side.manifest.objects
    numbers = {
        number
        for number in old.keys() & new.keys()
        if old[number].name != new[number].name
        and old[number].art != new[number].art
        and _identity(opposite.manifest.objects.get(number)) != _identity(new[number])
    }
    if numbers:
        numbers -= set(_placed(base, side, NUMBERS, anew=False))
    return _placed_anew(numbers, base, opposite)


def given_up(base: Stage, side: Stage, opposite: Stage) -> list[int]:
    """Numbers that a side removed, while the other placed them."""
    old, new, other = (stage.manifest.objects for stage in (base, side, opposite))
    numbers = (old.keys() & other.keys()) - new.keys()
    return _placed_anew(numbers, base, opposite)


def _placed_anew(numbers: set[int], base: Stage, side: Stage) -> list[int]:
    if not numbers:  # then no screen need be read
        return []
    return sorted(numbers.intersection(_placed(base, side, NUMBERS, anew=True)))


def _identity(entry: ObjectType | None) -> tuple[str, str] | None:
    return (entry.name, entry.art) if entry else None


def _placed(base: Stage, side: Stage, screens: Iterable[int], *, anew: bool) -> Iterator[int]:
    """The types of a side's objects that the base lacks, or else of those that it has too."""
    for number in screens:
        was, now = (stage.levels[number - 1] for stage in (base, side))
        if now is None or now.missed or (anew and now is was):
            continue
        # A file that was overwritten before it was ever read says nothing of the base.
        old = Counter(() if was and was.missed else base.visible(number).objects)
        new = Counter(side.visible(number).objects)
        yield from (placed.type for placed in (new - old if anew else new & old))


def _stepped_aside(side: Stage, numbers: list[int], whose: str) -> tuple[Stage, list[str]]:
    """A side with some of its types under new numbers: the same ones, if the merge runs again."""
    if not numbers:
        return side, []
    from tui_editor.core.stage.changes.manifest_edits import with_numbers_changed  # needs tomlkit

    spent, changes = spent_numbers(side), {}
    for number in numbers:
        entry = side.manifest.objects[number]
        changes[number] = number_for(side, entry, spent)
        spent.add(changes[number])
    notes = [
        f"{whose} {side.manifest.name_of(old)} is now object {new}; {old} means another type too"
        for old, new in changes.items()
    ]
    return with_numbers_changed(side, changes), notes
