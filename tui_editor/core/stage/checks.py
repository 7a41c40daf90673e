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
from .model.directory import Directory
from .model.manifest import SCREENS, format_screens
from .model.screen import Placed

_UPGRADE = "run 'tui-editor upgrade', or save the stage"


def problems(stage: Stage, progress: Progress) -> Iterator[Problem]:
    yield from _directory_problems(stage)
    for number in progress.each(stage.used_screens()):
        for problem in (*_level_problems(stage, number), *_backdrop_problems(stage, number)):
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
    screen, stored = stage.level(number)
    if stored is None:
        yield Problem("note", name, "no Key, which the engine requires", _UPGRADE)
    elif stored != screen.key:
        message = f"the Key is {stored}, but there {'is' if screen.key == 1 else 'are'}"
        yield Problem("error", name, f"{message} {plural(screen.key, 'object')}", _UPGRADE)
    for row, box in enumerate(screen.boxes, start=1):
        if box.width < 1 or box.height < 1:
            message, goto = f"its size is {box.width}×{box.height}", f"pick box {row} {number}"
            yield Problem("warning", f"{name} box {row}", message, "delete it", goto)
    area, unknown, lost = Rect(0, 0, *stage.manifest.size), dict[int, list[int]](), []
    for row, placed in enumerate(screen.objects, start=1):
        if placed.type not in stage.manifest.objects:
            unknown.setdefault(placed.type, []).append(row)
        elif not area.holds((placed.x, placed.y)) and not _reach(placed, stage.directory).overlaps(
            area
        ):
            lost.append(row)
    for kind, rows in unknown.items():
        message = f"type {kind} is not in the directory ({plural(len(rows), 'object')})"
        mend = f"add [objects.{kind}] to {MANIFEST}, or use 'replace {kind} NAME'"
        if (
            isinstance(stage.manifest.retired.get(kind), dict)
            or stage.manifest.heir_of(kind) is not None
        ):
            message = (
                f"type {kind} is the {stage.manifest.name_of(kind)} ({plural(len(rows), 'object')})"
            )
            mend = f"use 'object-restore {kind}'"
        yield Problem(
            "error", f"{name} object {rows[0]}", message, mend, f"pick object {rows[0]} {number}"
        )
    if lost:
        message = f"{plural(len(lost), 'object')} can never be seen on the screen"
        goto = f"pick object {lost[0]} {number}"
        yield Problem("note", f"{name} object {lost[0]}", message, "move or delete", goto)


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
