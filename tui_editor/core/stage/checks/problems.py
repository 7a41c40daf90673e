"""Each problem of a stage, with its place and its mend."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import FormatError, Problem
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.stage.changes.level_diff import row_name
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import MANIFEST, backdrop_name, level_name
from tui_editor.core.stage.formats.level_file import Level
from tui_editor.core.stage.formats.manifest_file import FORMAT
from tui_editor.core.stage.model.manifest import SCREENS, Manifest, format_screens

from .near_misses import NearMisses
from .overhangs import overhangs
from .unseen import UnseenObjects

_UPGRADE = "run 'tui-editor upgrade', or save the stage"
_MOST_NOTES = 20  # of one sort, on one screen


def problems(stage: Stage, progress: Progress) -> Iterator[Problem]:
    yield from _directory_problems(stage)
    if stage.manifest.format < stage.manifest.least_format and _is_stored(stage.manifest_file):
        yield _format_problem(MANIFEST)
    near_misses, unseen = NearMisses(stage), UnseenObjects(stage.directory)
    for number, borrowed in stage.screen_by_screen(progress):
        is_old = stage.manifest.format < FORMAT and _is_stored(stage.levels[number - 1])
        if is_old and borrowed.visible(number).has_data:
            yield _format_problem(level_name(number))
        for problem in (
            *_level_problems(borrowed, number),
            *_near_miss_problems(borrowed, number, near_misses),
            *_overhang_problems(borrowed, number),
            *_unseen_problems(borrowed, number, unseen),
            *_backdrop_problems(stage, number),
        ):
            yield problem._replace(goto=problem.goto or f"screen {number}")
    for first, second in combinations(stage.manifest.chapters[:SCREENS], 2):
        if shared := first.screens & second.screens:
            message = f"'{first.name}' and '{second.name}' both have {format_screens(shared)}"
            yield Problem("warning", f"{MANIFEST} chapters", message, "use 'chapter'", "overview")
    for name in stage.directory.pictures:
        if re.fullmatch(r"(?i)levels/[^/]*\.lvl", name):
            mend = f"name it {level_name(1)} to {level_name(SCREENS)}"
            yield Problem("warning", name, "this file is no screen of the stage", mend)


def _directory_problems(stage: Stage) -> Iterator[Problem]:
    names = Counter(entry.name for entry in stage.manifest.objects.values())
    for number, entry in stage.manifest.objects.items():
        place, goto = f"{MANIFEST} objects.{number}", f"object {number}"
        if problem := stage.directory[number].problem:
            yield Problem(
                "error", place, f"{entry.name}: {problem}", "mend the art or the entry", goto
            )
        for note in stage.directory[number].notes:
            mend = "change it in the art file, if it matters"
            yield Problem("note", place, f"{entry.name}: {note}", mend, goto)
        if names[entry.name] > 1:
            message = f"another object is also named '{entry.name}'"
            yield Problem("note", place, message, "use 'object-rename'", goto)
        if entry.period and entry.drift is None:
            message = f"{entry.name} has a period but no drift, so the period is unused"
            yield Problem("note", place, message, "give it a drift, or remove the period", goto)
        if entry.wrap and not any(entry.exact_drift):
            message = f"{entry.name} wraps but has no drift, so it stands still"
            yield Problem("note", place, message, "give it a drift", goto)
        if stage.directory[number].jumps:
            message = f"{entry.name} wraps, but jumps back when its period ends"
            yield Problem("note", place, message, f"use 'period {number} 0'", goto)


def _level_problems(stage: Stage, number: int) -> Iterator[Problem]:
    name = level_name(number)
    if damage := stage.damage(number):
        mend = "restore the file, or use 'clear-screen --force'"
        yield Problem("error", name, damage.removeprefix(f"{name}: "), mend)
        return
    level = stage.level(number)
    yield from _key_problems(level, name)
    for row, box in enumerate(level.screen.boxes, start=1):
        if box.width < 1 or box.height < 1:
            message, goto = f"its size is {box.width}×{box.height}", f"pick box {row} {number}"
            yield Problem("warning", f"{name} box {row}", message, "delete it", goto)
    yield from _type_problems(stage, number)


def _key_problems(level: Level, name: str) -> Iterator[Problem]:
    count = level.screen.key
    if level.stored_key is None:
        yield Problem("note", name, "no Key, which the engine requires", _UPGRADE)
    elif level.stored_key != count:
        verb = "is" if count == 1 else "are"
        message = f"the Key is {level.stored_key}, but there {verb} {plural(count, 'object')}"
        yield Problem("error", name, message, _UPGRADE)


def _type_problems(stage: Stage, number: int) -> Iterator[Problem]:
    known = stage.manifest.objects
    unknown_rows: dict[int, list[int]] = {}  # by type number
    for row, placed in enumerate(stage.screen(number).objects):
        if placed.type not in known:
            unknown_rows.setdefault(placed.type, []).append(row)
    for type_number, rows in unknown_rows.items():
        yield _at("object", rows[0], number, _unknown_type(stage.manifest, type_number, len(rows)))


def _at(noun: str, row: int, screen: int, problem: Problem) -> Problem:
    place, goto = f"{level_name(screen)} {noun} {row + 1}", f"pick {noun} {row + 1} {screen}"
    return problem._replace(place=place, goto=goto)


def _unseen_problems(stage: Stage, number: int, unseen: UnseenObjects) -> Iterator[Problem]:
    objects = stage.visible(number).objects
    causes = unseen.among(objects)
    for row, cause in islice(causes.items(), _MOST_NOTES):
        subject = row_name(objects[row], stage.manifest.name_of)
        message = f"{subject} is never in view, since it is always {cause}"
        yield _at("object", row, number, Problem("note", "", message, "move or delete it"))
    yield from _more(len(causes), "objects are never in view", number)


def _near_miss_problems(stage: Stage, number: int, near_misses: NearMisses) -> Iterator[Problem]:
    misses, boxes = near_misses.around(number, stage)
    screen = stage.manifest.area_of(number)
    for miss in misses[:_MOST_NOTES]:
        here, there = (
            next(box for box in boxes if box.area.holds(pixel)) for pixel in (miss.here, miss.there)
        )
        other = f"box {there.row + 1}"
        if there.screen != number:
            other += f" of screen {there.screen}, across the seam"
        x, y = miss.here[0] - screen.x, miss.here[1] - screen.y
        size = plural(miss.pixels, "pixel")
        message = f"at {x},{y} there is a {miss.kind} of {size} between it and {other}"
        mend = "make them meet" if miss.kind == "gap" else "line them up"
        yield _at("box", here.row, number, Problem("note", "", message, f"{mend}, if it matters"))
    yield from _more(len(misses), "gaps and steps are as small", number)


def _overhang_problems(stage: Stage, number: int) -> Iterator[Problem]:
    found = overhangs(stage, number, range(len(stage.visible(number).boxes)))
    over_rooms = ((row, beyond) for row, beyond in found if not stage.holds_nothing(beyond))
    for row, beyond in islice(over_rooms, _MOST_NOTES):
        message = f"it goes on over screen {beyond}, but counts only on its own screen"
        mend = f"give screen {beyond} a box there too"
        yield _at("box", row, number, Problem("note", "", message, mend))


def _more(total: int, what: str, screen: int) -> Iterator[Problem]:
    if total > _MOST_NOTES:
        message = f"more {what}, besides these {_MOST_NOTES}"
        yield Problem("note", level_name(screen), message, "mend these to see the next")


def _is_stored(file: Blob | None) -> bool:
    """Edits that aren't yet saved get the right format when they are."""
    return bool(file and file.path)


def _format_problem(place: str) -> Problem:
    message = f"this needs format {FORMAT}, and {MANIFEST} has an older one"
    return Problem("note", place, message, "run 'tui-editor upgrade'")


def _unknown_type(manifest: Manifest, type_number: int, uses: int) -> Problem:
    was_removed = isinstance(manifest.retired.get(type_number), dict)
    if was_removed or manifest.heir_of(type_number) is not None:
        fate = f"the {manifest.name_of(type_number)}"
        mend = f"use 'object-restore {type_number}'"
    else:
        fate = "not in the directory"
        mend = f"add [objects.{type_number}] to {MANIFEST}, or use 'replace {type_number} NAME'"
    return Problem("error", "", f"type {type_number} is {fate} ({plural(uses, 'object')})", mend)


def _backdrop_problems(stage: Stage, number: int) -> Iterator[Problem]:
    name = backdrop_name(number)
    try:
        backdrop = stage.backdrop(number)
    except FormatError as error:
        yield Problem("error", name, str(error).removeprefix(f"{name}: "), "replace or remove it")
        return
    if backdrop and backdrop.size != stage.manifest.size:
        message = "it is {}×{} pixels, and a screen is {}×{}".format(
            *backdrop.size, *stage.manifest.size
        )
        yield Problem("note", name, message, "it is drawn from the top left, unscaled")
