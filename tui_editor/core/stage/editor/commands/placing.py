"""Putting new objects and boxes on a screen."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands.adding import (
    add_clip,
    add_rectangle,
    draw_rectangle,
)
from tui_editor.core.scene.commands.cursor import point_or_cursor
from tui_editor.core.stage.checks.overhangs import overhangs
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.screen import MAX_ROWS, Placed, Screen
from tui_editor.core.stage.model.straying import start_within

from .parameters import ObjectName

commands = Commands("Place", "stage")


@commands.add("place", "a")
def place(
    context: StageContext,
    object_: ObjectName,
    x: int | None = None,
    y: int | None = None,
    start: int = 0,
) -> Reply:
    """Place an object from the directory, at the cursor or at X Y."""
    x, y = point_or_cursor(context, x, y)
    manifest = context.document.manifest
    number = manifest.number_of(object_)
    add_clip(context, Screen(objects=(Placed(number, x, y, start),)))
    context.scene = context.scene._replace(cursor=(x, y))
    return f"Placed {manifest.name_of(number)} at {x},{y}"


@commands.add("row", "r")
def place_row(
    context: StageContext,
    object_: ObjectName,
    count: int,
    spacing: int | None = None,
    stagger: int | None = None,
) -> Reply:
    """Place a row of objects from the cursor, side by side or SPACING pixels apart.

    Their start phases are staggered, and past an edge the row carries on in the next screen.
    """
    return place_grid(context, object_, count, 1, spacing, None, stagger)


@commands.add("grid")
def place_grid(
    context: StageContext,
    object_: ObjectName,
    columns: int,
    rows: int,
    dx: int | None = None,
    dy: int | None = None,
    stagger: int | None = None,
) -> Reply:
    """Place a grid of objects from the cursor. STAGGER is the ticks between their starts."""
    number, total = context.document.manifest.number_of(object_), columns * rows
    if min(columns, rows) < 1 or total > MAX_ROWS:
        raise EditorError(
            f"that must be 1 to {MAX_ROWS:,} objects, which is all that a screen holds"
        )
    sprite, (x, y) = context.document.directory[number], context.scene.cursor
    if dx is None:
        dx = sprite.size[0]
    if dy is None:
        dy = sprite.size[1]
    if stagger is None:
        is_band = sprite.wraps and dx == sprite.size[0]  # whose pieces must drift in step
        stagger = 0 if is_band else max(1, sprite.length // total)
    objects = []
    for index in range(total):
        row, column = divmod(index, columns)
        start = index * stagger % sprite.period
        objects.append(Placed(number, x + column * dx, y + row * dy, start))
    laid, message = Screen(objects=tuple(objects)), f"Placed {total:,} × {sprite.name}"
    if start_within(laid, (0, 0), context.document.manifest.size):
        add_clip(context, laid)
        return message
    from tui_editor.core.stage.editor.spanning.edits import lay_row  # not for the first frame

    return lay_row(context, laid, message)


@commands.add("box")
def box(context: StageContext, x: int, y: int, width: int, height: int) -> Reply:
    """Add a collision box."""
    message = add_rectangle(context, "box", Rect(x, y, width, height))
    stage, number = context.document, context.view.screen
    if any(overhangs(stage, number, [len(stage.screen(number).boxes) - 1])):
        message += f"; it belongs to screen {number} alone, so give the next its own"
    return message


@commands.add("draw-box", "b", repeats=False)
def draw_box(context: StageContext) -> Reply:
    """Start a collision box at the cursor, or finish it."""
    return draw_rectangle(context, "box")
