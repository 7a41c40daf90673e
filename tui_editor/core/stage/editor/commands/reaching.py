"""Shading all that the walker can get to, and listing what it can't."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import capitalised
from tui_editor.core.editor.command import Commands, Text
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.replies import AnyJob, Choice, Job, Menu, Reply
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.drawing import shading

if TYPE_CHECKING:  # the first frame needs none of these
    from tui_editor.core.stage.render.reach_shade import Shading
    from tui_editor.core.stage.walking.landmarks import Landmark
    from tui_editor.core.stage.walking.reach import Start

commands = Commands("Walk", "stage")

_Place = tuple[object, ...]  # where the user is, and in which version of the stage


@commands.add("reach", "E overview:E")
def reach(context: StageContext, name: Text = "") -> Reply:
    """Shade all that the walker can get to from the cursor or a named thing; list what it can't."""
    if context.view.page == "object":
        context.bring_into_view()
    return _search(context, name or (context.view.screen, *context.scene.cursor), _place(context))


def _search(context: StageContext, start: Start, asked_at: _Place) -> AnyJob:
    work = partial(shading.worked_out, context.document, start)
    then = partial(_found, asked_at)
    return Job("Finding what can be reached", work, then, shading.LANE, is_stale=lambda _: False)


def _found(asked_at: _Place, context: StageContext, found: Shading) -> Reply:
    if found.stage is not context.document:  # it was edited meanwhile
        return _search(context, found.start, asked_at)
    shading.show(context, found)
    if context.view.walk or _place(context) != asked_at:  # a list would take the user's next keys
        keys = [] if found.reach.is_complete else keys_for(context.keys(), "reach-list")[:1]
        return "; ".join(
            [capitalised(found.reach.summary), *(f"{key} lists the rest" for key in keys)]
        )
    return _report(context, found)


def _place(context: StageContext) -> _Place:
    return context.document, context.view.page, context.view.screen, context.scene.cursor


@commands.add("reach-list", "reach:ctrl+e")
def reach_list(context: StageContext) -> Reply:
    """List again what the walker can't get to."""
    if found := shading.shading_of(context):
        return _report(context, found)
    if context.view.reach_start is None:
        raise EditorError("nothing is shaded; use 'reach' first")
    return _search(context, context.view.reach_start, _place(context))


@commands.add("reach-off", "reach-alone:escape")
def reach_off(context: StageContext) -> Reply:
    """Put the shade of what can be reached away."""
    shading.show(context, None)
    return None


def _report(context: StageContext, found: Shading) -> Reply:
    summary = capitalised(found.reach.summary)
    if not (choices := list(_choices(found))):
        return summary
    # A script prints a menu's choices, and not its title.
    return Menu(summary, choices if context.is_interactive else [Choice(summary), *choices])


def _choices(found: Shading) -> Iterator[Choice]:
    stage, reach = found.stage, found.reach
    if not reach.is_complete:
        yield Choice("Out of reach")
    for number in reach.missed_screens:
        chapter = stage.manifest.chapter_of(number)
        detail = "damaged" if number in reach.damaged_screens else chapter.name if chapter else ""
        yield Choice(f"screen {number}", detail, f"screen {number}")
    for thing in reach.missed_things:
        yield Choice(thing.name, thing.place, _pick_line(thing))
    if reach.blind_doors:
        yield Choice("Doors that lead nowhere")
    for door, reason in reach.blind_doors:
        yield Choice(door.label, f"screen {door.screen}; {reason}", _pick_line(door))


def _pick_line(thing: Landmark) -> str:
    return f"pick {thing.layer} {thing.row + 1} {thing.screen}"
