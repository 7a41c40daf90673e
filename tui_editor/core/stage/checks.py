"""What `check` finds in a stage."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from tui_editor.core.base.errors import FormatError, Problem
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural

from .document import Stage
from .formats.folder import MANIFEST, backdrop_name, level_name
from .formats.level_file import Level
from .model.directory import Directory
from .model.manifest import SCREENS, Manifest, format_screens
from .model.screen import Placed

_UPGRADE = "run 'tui-editor upgrade', or save the stage"


def problems(stage: Stage, progress: Progress) -> Iterator[Problem]:
    yield from _directory_problems(stage)
    for number, borrowed in stage.screen_by_screen(progress):
        for problem in (*_level_problems(borrowed, number), *_backdrop_problems(stage, number)):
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
    yield from _object_problems(stage, number)


def _key_problems(level: Level, name: str) -> Iterator[Problem]:
    count = level.screen.key
    if level.stored_key is None:
        yield Problem("note", name, "no Key, which the engine requires", _UPGRADE)
    elif level.stored_key != count:
        verb = "is" if count == 1 else "are"
        message = f"the Key is {level.stored_key}, but there {verb} {plural(count, 'object')}"
        yield Problem("error", name, message, _UPGRADE)


def _object_problems(stage: Stage, number: int) -> Iterator[Problem]:
    known = stage.manifest.objects
    width, height = stage.manifest.size
    screen_area = Rect(0, 0, width, height)
    unknown_rows: dict[int, list[int]] = {}  # by type number
    unseen_rows = []
    for row, placed in enumerate(stage.screen(number).objects, start=1):
        if placed.type not in known:
            unknown_rows.setdefault(placed.type, []).append(row)
            continue
        starts_on_screen = 0 <= placed.x < width and 0 <= placed.y < height
        if not starts_on_screen and not _reach(placed, stage.directory).overlaps(screen_area):
            unseen_rows.append(row)

    def at_first(rows: list[int], problem: Problem) -> Problem:
        place, goto = f"{level_name(number)} object {rows[0]}", f"pick object {rows[0]} {number}"
        return problem._replace(place=place, goto=goto)

    for type_number, rows in unknown_rows.items():
        yield at_first(rows, _unknown_type(stage.manifest, type_number, len(rows)))
    if unseen_rows:
        message = f"{plural(len(unseen_rows), 'object')} can never be seen on the screen"
        yield at_first(unseen_rows, Problem("note", "", message, "move or delete"))


def _unknown_type(manifest: Manifest, type_number: int, uses: int) -> Problem:
    was_removed = isinstance(manifest.retired.get(type_number), dict)
    if was_removed or manifest.heir_of(type_number) is not None:
        fate = f"the {manifest.name_of(type_number)}"
        mend = f"use 'object-restore {type_number}'"
    else:
        fate = "not in the directory"
        mend = f"add [objects.{type_number}] to {MANIFEST}, or use 'replace {type_number} NAME'"
    return Problem("error", "", f"type {type_number} is {fate} ({plural(uses, 'object')})", mend)


def _reach(placed: Placed, directory: Directory) -> Rect:
    """All that an object covers as it drifts."""
    sprite = directory[placed.type]
    start = Rect(placed.x, placed.y, *sprite.size)
    return Rect.union([start, start.moved(*sprite.offset_at(sprite.period - 1))])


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
