"""Moving, aligning and stacking things, and moving a box's edges."""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect, Side
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply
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
from tui_editor.core.stage.editor.view import StageTab

commands = Commands("Arrange", "stage")

_EDGES: tuple[Side, ...] = ("top", "right", "bottom", "left")


@commands.add("move", arrow_keys("HJKL", "shift+"))
def move(tab: StageTab, direction: Direction) -> Reply:
    """Move the selection by the grid."""
    dx, dy = STEPS[direction]
    return move_by(tab, dx * tab.count * tab.view.stride, dy * tab.count * tab.view.stride)


@commands.add("nudge", arrow_keys(modifier="ctrl+"))
def nudge(tab: StageTab, direction: Direction) -> Reply:
    """Move the selection by one pixel."""
    dx, dy = STEPS[direction]
    return move_by(tab, dx * tab.count, dy * tab.count)


@commands.add("move-by")
def move_by(tab: StageTab, dx: int, dy: int) -> Reply:
    """Move the selection by so many pixels."""
    x, y = tab.view.cursor
    reply = (
        None if tab.view.floating else _shift(tab, dict.fromkeys(chosen(tab), (dx, dy)), "Moved")
    )
    tab.view = tab.view._replace(cursor=(x + dx, y + dy))
    return reply


@commands.add("move-to", "m")
def move_to(tab: StageTab, x: int, y: int) -> Reply:
    """Put the selection's top left corner at a pixel."""
    left, top = tab.view.cursor if tab.view.floating else Rect.union(_areas(tab).values())[:2]
    return move_by(tab, x - left, y - top)


def _areas(tab: StageTab, least: int = 1) -> dict[Thing, Rect]:
    screen, things = screen_of(tab), chosen(tab)
    if len(things) < least:
        raise EditorError(f"select {least} or more things first")
    return {thing: edits.area_of(screen, thing, tab.document.directory) for thing in things}


def _shift(tab: StageTab, shifts: Mapping[Thing, Point], verb: str) -> str:
    put_screen(tab, edits.moved(screen_of(tab), shifts))
    return f"{verb} {named(tab, shifts)}"


@commands.add("snap", "#")
def snap(tab: StageTab) -> Reply:
    """Move each selected thing to the nearest grid point."""
    grid = tab.view.grid

    def gap(value: int) -> int:
        return (value + grid // 2) // grid * grid - value

    return _shift(
        tab, {t: (gap(area.x), gap(area.y)) for t, area in _areas(tab).items()}, "Snapped"
    )


@commands.add("align", "A")
def align(tab: StageTab, alignment: Alignment) -> Reply:
    """Line the selection up; centre is across, middle is down."""
    return _shift(tab, edits.alignment_shifts(_areas(tab, 2), alignment), "Aligned")


@commands.add("distribute")
def distribute(tab: StageTab, way: Literal["across", "down"]) -> Reply:
    """Space the selection evenly between its first and last things."""
    return _shift(tab, edits.distribution_shifts(_areas(tab, 3), way == "across"), "Distributed")


@commands.add(
    "stack",
    {">": "raise", "<": "lower", "F": "front", "B": "back"},
    aliases={way: f"stack {way}" for way in get_args(Stacking)},
)
def stack(tab: StageTab, way: Stacking) -> Reply:
    """Change the selected objects' place in the drawing order."""
    screen = screen_of(tab)
    places = {"raise": tab.count, "lower": -tab.count, "front": screen.key, "back": -screen.key}
    screen, rows = edits.restacked(screen, chosen_rows(tab, objects=True), places[way])
    put_screen(tab, screen)

    def now(thing: Thing) -> Thing:
        return Thing(True, rows[thing.row]) if thing.is_object else thing

    selection, focus = frozenset(map(now, tab.view.selection)), tab.view.focus
    tab.view = tab.view._replace(selection=selection, focus=focus and now(focus))
    verbs = {"raise": "Raised {}", "lower": "Lowered {}"}
    return verbs.get(way, f"Put {{}} at the {way}").format(named(tab, chosen(tab)))


@commands.add("start")
def start(tab: StageTab, phase: int, stagger: int = 0) -> Reply:
    """Set the selected objects' start phase, each STAGGER ticks after the one before."""
    rows = chosen_rows(tab, objects=True)
    starts = (phase + index * stagger for index in range(len(rows)))
    put_screen(tab, edits.changed(screen_of(tab), rows, lambda it: it._replace(start=next(starts))))
    return f"Set the start of {named(tab, chosen(tab))}"


@commands.add("pick-edge", "e")
def pick_edge(tab: StageTab) -> Reply:
    """Take hold of a box's next edge, so that the arrows move it by pixels."""
    view = tab.view
    if not view.selection and not (view.focus and not view.focus.is_object):
        tab.view = view._replace(focus=next((t for t in at_cursor(tab) if not t.is_object), None))
    chosen_rows(tab, objects=False)
    at = _EDGES.index(view.edge) if view.edge else -1
    tab.view = tab.view._replace(edge=_EDGES[(at + tab.count) % len(_EDGES)])
    return None


def push_edge(tab: StageTab, direction: Direction) -> Reply:
    side, (dx, dy) = tab.view.edge, STEPS[direction]
    assert side
    if not (pixels := dx if side in ("left", "right") else dy):
        raise EditorError(f"the {side} edge moves {'up and down' if dx else 'left and right'}")
    tab.workspace.last_edit = (f"edge {side} {pixels * tab.count}", 1)
    return edge(tab, side, pixels * tab.count)


@commands.add("edge")
def edge(tab: StageTab, side: Side, pixels: int) -> Reply:
    """Move one edge of the selected boxes right or down; a negative number is left or up."""
    _reshape(tab, lambda box: edits.with_edge_moved(box, side, pixels))
    return f"Moved the {side} edge"


@commands.add("size")
def size(tab: StageTab, width: int, height: int) -> Reply:
    """Set the size of the selected boxes."""
    _reshape(tab, lambda box: box._replace(width=width, height=height))
    return f"Set the size to {width}×{height}"


def _reshape(tab: StageTab, change: Callable[[Rect], Rect]) -> None:
    screen = screen_of(tab)
    boxes = list(screen.boxes)
    for row in chosen_rows(tab, objects=False):
        boxes[row] = edits.require_area(change(boxes[row]))
    put_screen(tab, screen._replace(boxes=tuple(boxes)))
