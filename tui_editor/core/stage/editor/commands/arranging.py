"""Moving, aligning and stacking things, and moving a box's edges."""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect, Side
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Edited, Reply
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.edits import Alignment, Stacking, Thing
from tui_editor.core.stage.editor.selection import (
    at_cursor,
    chosen,
    chosen_rows,
    named,
    put_screen,
    screen_of,
)
from tui_editor.core.stage.editor.view import StageContext

commands = Commands("Arrange", "stage")

_EDGES: tuple[Side, ...] = ("top", "right", "bottom", "left")


@commands.add("move", arrow_keys("HJKL", "shift+"))
def move(context: StageContext, direction: Direction) -> Reply:
    """Move the selection by the grid."""
    dx, dy = STEPS[direction]
    return move_by(
        context, dx * context.count * context.view.stride, dy * context.count * context.view.stride
    )


@commands.add("nudge", arrow_keys(modifier="ctrl+"))
def nudge(context: StageContext, direction: Direction) -> Reply:
    """Move the selection by one pixel."""
    dx, dy = STEPS[direction]
    return move_by(context, dx * context.count, dy * context.count)


@commands.add("move-by")
def move_by(context: StageContext, dx: int, dy: int) -> Reply:
    """Move the selection by so many pixels."""
    x, y = context.view.cursor
    reply = (
        None
        if context.view.floating
        else _shift(context, dict.fromkeys(chosen(context), (dx, dy)), "Moved")
    )
    context.view = context.view._replace(cursor=(x + dx, y + dy))
    return reply


@commands.add("move-to", "m")
def move_to(context: StageContext, x: int, y: int) -> Reply:
    """Put the selection's top left corner at a pixel."""
    left, top = (
        context.view.cursor if context.view.floating else Rect.union(_areas(context).values())[:2]
    )
    return move_by(context, x - left, y - top)


def _areas(context: StageContext, least: int = 1) -> dict[Thing, Rect]:
    screen, things = screen_of(context), chosen(context)
    if len(things) < least:
        raise EditorError(f"select {least} or more things first")
    return {thing: edits.area_of(screen, thing, context.document.directory) for thing in things}


def _shift(context: StageContext, shifts: Mapping[Thing, Point], verb: str) -> str:
    put_screen(context, edits.moved(screen_of(context), shifts))
    return f"{verb} {named(context, shifts)}"


@commands.add("snap", "#")
def snap(context: StageContext) -> Reply:
    """Move each selected thing to the nearest grid point."""
    grid = context.view.grid

    def gap(value: int) -> int:
        return (value + grid // 2) // grid * grid - value

    return _shift(
        context, {t: (gap(area.x), gap(area.y)) for t, area in _areas(context).items()}, "Snapped"
    )


@commands.add("align", "A")
def align(context: StageContext, alignment: Alignment) -> Reply:
    """Line the selection up; centre is across, middle is down."""
    return _shift(context, edits.alignment_shifts(_areas(context, 2), alignment), "Aligned")


@commands.add("distribute")
def distribute(context: StageContext, way: Literal["across", "down"]) -> Reply:
    """Space the selection evenly between its first and last things."""
    return _shift(
        context, edits.distribution_shifts(_areas(context, 3), way == "across"), "Distributed"
    )


@commands.add(
    "stack",
    {">": "raise", "<": "lower", "F": "front", "B": "back"},
    aliases={way: f"stack {way}" for way in get_args(Stacking)},
)
def stack(context: StageContext, way: Stacking) -> Reply:
    """Change the selected objects' place in the drawing order."""
    screen = screen_of(context)
    places = {
        "raise": context.count,
        "lower": -context.count,
        "front": screen.key,
        "back": -screen.key,
    }
    screen, rows = edits.restacked(screen, chosen_rows(context, objects=True), places[way])
    put_screen(context, screen)

    def now(thing: Thing) -> Thing:
        return Thing(True, rows[thing.row]) if thing.is_object else thing

    selection, focus = frozenset(map(now, context.view.selection)), context.view.focus
    context.view = context.view._replace(selection=selection, focus=focus and now(focus))
    verbs = {"raise": "Raised {}", "lower": "Lowered {}"}
    return verbs.get(way, f"Put {{}} at the {way}").format(named(context, chosen(context)))


@commands.add("start")
def start(context: StageContext, phase: int, stagger: int = 0) -> Reply:
    """Set the selected objects' start phase, each STAGGER ticks after the one before."""
    rows = chosen_rows(context, objects=True)
    starts = (phase + index * stagger for index in range(len(rows)))
    put_screen(
        context, edits.changed(screen_of(context), rows, lambda it: it._replace(start=next(starts)))
    )
    return f"Set the start of {named(context, chosen(context))}"


@commands.add("pick-edge", "e")
def pick_edge(context: StageContext) -> Reply:
    """Take hold of a box's next edge, so that the arrows move it by pixels."""
    view = context.view
    if not view.selection and not (view.focus and not view.focus.is_object):
        context.view = view._replace(
            focus=next((t for t in at_cursor(context) if not t.is_object), None)
        )
    chosen_rows(context, objects=False)
    at = _EDGES.index(view.edge) if view.edge else -1
    context.view = context.view._replace(edge=_EDGES[(at + context.count) % len(_EDGES)])
    return None


def push_edge(context: StageContext, direction: Direction) -> Reply:
    side, (dx, dy) = context.view.edge, STEPS[direction]
    assert side
    if not (pixels := dx if side in ("left", "right") else dy):
        raise EditorError(f"the {side} edge moves {'up and down' if dx else 'left and right'}")
    pixels *= context.count
    return Edited(str(edge(context, side, pixels)), repeat=f"edge {side} {pixels}")


@commands.add("edge")
def edge(context: StageContext, side: Side, pixels: int) -> Reply:
    """Move one edge of the selected boxes right or down; a negative number is left or up."""
    _reshape(context, lambda box: edits.with_edge_moved(box, side, pixels))
    return f"Moved the {side} edge"


@commands.add("size")
def size(context: StageContext, width: int, height: int) -> Reply:
    """Set the size of the selected boxes."""
    _reshape(context, lambda box: box._replace(width=width, height=height))
    return f"Set the size to {width}×{height}"


def _reshape(context: StageContext, change: Callable[[Rect], Rect]) -> None:
    screen = screen_of(context)
    boxes = list(screen.boxes)
    for row in chosen_rows(context, objects=False):
        boxes[row] = edits.require_area(change(boxes[row]))
    put_screen(context, screen._replace(boxes=tuple(boxes)))
