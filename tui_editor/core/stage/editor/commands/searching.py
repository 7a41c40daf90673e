"""The uses of an object type, and replacing it on one screen or as a job over the whole stage."""

from typing import NamedTuple

from tui_editor.core.base.geometry import STEPS
from tui_editor.core.base.memo import Memo
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import AnyJob, Choice, Job, Menu, Reply
from tui_editor.core.scene.plane import ThingRef, rows_by_layer
from tui_editor.core.scene.selection import on_whole_selection
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext, plane_of
from tui_editor.core.stage.editor.things.plane import OBJECTS
from tui_editor.core.stage.editor.view import StageView
from tui_editor.core.stage.model.manifest import Manifest

from .parameters import ObjectName

commands = Commands("Place", "stage")

_PLACES_LISTED = 12


class _Replacement(NamedTuple):
    stage: Stage
    objects: int
    screens: int
    damaged_screens: int


@commands.add("replace", "R")
def replace(
    context: StageContext, old: ObjectName, new: ObjectName, *, stage: bool = False
) -> Reply:
    """Replace one object with another in the selection, or else the screen, or the stage."""
    manifest = context.document.manifest
    old_number, new_number = _used_number(manifest, old), manifest.number_of(new)
    what = f"{manifest.name_of(old_number)} with {manifest.name_of(new_number)}"
    if stage:
        return _replacing_job(context, old_number, new_number, what)
    return _replace_in_view(context, old_number, new_number, what)


@on_whole_selection
def _replace_in_view(context: StageContext, old: int, new: int, what: str) -> Reply:
    screen, selection = context.editable_screen(), context.scene.selection
    rows = rows_by_layer(selection).get(OBJECTS, []) if selection else range(screen.key)
    if rows := [row for row in rows if screen.objects[row].type == old]:
        context.put_screen(edits.retyped(screen, {old: new}, rows))
    where = "in the selection" if selection else "on this screen"
    if rows:
        where += context.plane.whereabouts([ThingRef(OBJECTS, row) for row in rows])
    return f"Replaced {len(rows):,} × {what} {where}"


def _replacing_job(context: StageContext, old: int, new: int, what: str) -> AnyJob:
    stage, view, will_draw = context.document, context.view, context.is_interactive
    ahead = Memo()

    def work(progress: Progress) -> _Replacement:
        done = _replaced_everywhere(stage, old, new, progress)
        if will_draw:
            _prepare_drawing(done.stage, view, ahead)
        return done

    def finish(context: StageContext, done: _Replacement) -> Reply:
        context.document = done.stage
        context.memo.adopt(ahead)
        message = f"Replaced {done.objects:,} × {what} on {plural(done.screens, 'screen')}"
        if done.damaged_screens:
            message += f"; {plural(done.damaged_screens, 'damaged screen')} left alone"
        return message

    return Job(f"Replacing {what}", work, finish)


def _replaced_everywhere(stage: Stage, old: int, new: int, progress: Progress) -> _Replacement:
    objects = screens = damaged = 0
    replaced = stage
    for number, borrowed in stage.screen_by_screen(progress):
        if borrowed.damage(number):
            damaged += 1
        elif rows := borrowed.rows_of_type(number, old):
            screen = edits.retyped(borrowed.screen(number), {old: new}, rows)
            replaced = replaced.with_screen_from(number, borrowed.with_screen(number, screen))
            objects, screens = objects + len(rows), screens + 1
    return _Replacement(replaced, objects, screens, damaged)


def _prepare_drawing(stage: Stage, view: StageView, memo: Memo) -> None:
    """Decode and lay out what is in view, so that the frame that shows the result is quick."""
    for direction in STEPS:
        if neighbour := stage.manifest.neighbour(view.screen, direction):
            stage.visible(neighbour)
    plane_of(stage, view.screen, view.hidden, view.playback.hit_tick, memo).edges(OBJECTS)


def _used_number(manifest: Manifest, word: str) -> int:
    """Also a number that the directory lacks, so that placeholders can be found and replaced."""
    digits = word.removeprefix("-")
    is_number = digits.isascii() and digits.isdigit() and len(digits) <= 10
    is_name = any(entry.name == word for entry in manifest.objects.values())
    return int(word) if is_number and not is_name else manifest.number_of(word)


@commands.add("uses", "/")
def uses(context: StageContext, object_: ObjectName) -> Reply:
    """List the screens that use an object."""
    stage = context.document
    type_number = _used_number(stage.manifest, object_)
    name = stage.manifest.name_of(type_number)

    def search(progress: Progress) -> Reply:
        choices, total = [], 0
        for number, borrowed in stage.screen_by_screen(progress):
            if rows := borrowed.rows_of_type(number, type_number):
                choices.append(_screen_choice(borrowed, number, rows))
                total += len(rows)
        return Menu(f"{total:,} × {name}", choices) if choices else f"No screen uses {name}"

    return Job(f"Finding {name}", search, then=lambda context, found: found)


def _screen_choice(stage: Stage, number: int, rows: list[int]) -> Choice:
    objects = stage.screen(number).objects
    places = (f"{objects[row].x},{objects[row].y}" for row in rows[:_PLACES_LISTED])
    line = f"pick object {rows[0] + 1} {number}"
    return Choice(f"screen {number}", "  ".join(places), line, aside=f"{len(rows):,}")
