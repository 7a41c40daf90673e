"""Where in its animation each object starts."""

import itertools

from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import chosen_rows, on_whole_selection
from tui_editor.core.scene.words import named
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.things.plane import OBJECTS

commands = Commands("Arrange", "stage")


@commands.add("start")
@on_whole_selection
def start(context: StageContext, phase: int, stagger: int = 0) -> Reply:
    """Set the selected objects' start phase, each STAGGER ticks after the one before."""
    rows = chosen_rows(context, [OBJECTS])[OBJECTS]
    screen, starts = context.editable_screen(), itertools.count(phase, stagger)
    context.put_screen(
        edits.changed(screen, rows, lambda placed: placed._replace(start=next(starts)))
    )
    return f"Set the start of {named(context.plane, [ThingRef(OBJECTS, row) for row in rows])}"
