"""Moving about a stage, and selecting things."""

from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect, clamp
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply, in_stroke
from tui_editor.core.stage.changes.edits import Thing, every_thing
from tui_editor.core.stage.document import require_screen
from tui_editor.core.stage.editor.selection import (
    at_cursor,
    chosen_rows,
    screen_of,
    seen_area,
    things_in,
    under_cursor,
)
from tui_editor.core.stage.editor.view import Anchor, Drag, StageContext, camera
from tui_editor.core.stage.model.manifest import SCREENS

from . import arranging, placing

commands = Commands("Move and select", "stage")


@commands.add("go", arrow_keys("hjkl"), repeats=False)
def go(context: StageContext, direction: Direction) -> Reply:
    """Move the cursor; past an edge is the next screen."""
    view, manifest, (dx, dy) = context.view, context.document.manifest, STEPS[direction]
    if view.edge:
        return arranging.push_edge(context, direction)
    axis, sign = (0, dx) if dx else (1, dy)
    at, last = view.cursor[axis], (manifest.size[axis] - 1) // view.stride * view.stride
    if (at < last) if sign > 0 else (at > 0):
        squares = at // view.stride if sign > 0 else -(-at // view.stride)
        at = clamp((squares + sign * context.count) * view.stride, 0, last)
    elif not view.anchor and (beyond := manifest.neighbour(view.screen, direction)):
        view, at = view.entering(beyond), 0 if sign > 0 else last
    cursor = (at, view.cursor[1]) if dx else (view.cursor[0], at)
    context.view = view._replace(cursor=cursor, focus=None)
    return None


@commands.add("cursor", "G")
def cursor_(context: StageContext, x: int, y: int) -> Reply:
    """Put the cursor on a pixel; 0 0 is the screen's top left."""
    context.view = context.view.on_screen()._replace(cursor=(x, y), focus=None, edge=None)
    return None


@commands.add("screen", "S overview:S")
def screen_(context: StageContext, number: int) -> Reply:
    """Go to a screen, 1 to 144."""
    view = context.view.entering(require_screen(number))
    context.view = view if view.page == "overview" else view.on_screen()
    return None


@commands.add("next-screen", {"n": "", "N": "--back"})
def next_screen(context: StageContext, *, back: bool = False) -> Reply:
    """Go to the screen with the next number."""
    return screen_(
        context,
        (context.view.screen - 1 + (-context.count if back else context.count)) % SCREENS + 1,
    )


@commands.add("next", {"tab": "", "shift+tab": "--back"})
def next_(context: StageContext, *, back: bool = False) -> Reply:
    """Go to the next object or box."""
    hidden = context.view.hidden
    things = [
        thing
        for thing in every_thing(screen_of(context))
        if ("objects" if thing.is_object else "boxes") not in hidden
    ]
    if not things:
        raise EditorError("there is nothing on this screen yet")
    at = things.index(context.view.focus) if context.view.focus in things else 0 if back else -1
    _focus(context, things[(at + (-context.count if back else context.count)) % len(things)])
    return None


def _focus(context: StageContext, thing: Thing) -> None:
    area = seen_area(context, thing)
    context.view = context.view.on_screen()._replace(
        focus=thing, cursor=(area.x, area.y), edge=None
    )


@commands.add("pick")
def pick(
    context: StageContext, what: Literal["object", "box"], row: int, screen: int | None = None
) -> Reply:
    """Go to an object or a box by its row, counted from 1."""
    context.view = (
        context.view.entering(require_screen(screen or context.view.screen))
        .deselected()
        .on_screen()
    )
    if (thing := Thing(what == "object", row - 1)) not in every_thing(screen_of(context)):
        raise EditorError(f"screen {context.view.screen} has no {what} {row}")
    _focus(context, thing)
    return None


@commands.add("cycle", "c")
def cycle(context: StageContext) -> Reply:
    """Take the next of the things that overlap here."""
    things, current = at_cursor(context), under_cursor(context)
    if not things:
        raise EditorError("there is nothing here")
    at = (things.index(current) + context.count) % len(things) if current in things else 0
    context.view = context.view._replace(focus=things[at], edge=None)
    return None


@commands.add("mark", "space")
def mark(context: StageContext) -> Reply:
    """Add this thing to the selection, or take it out."""
    if not (thing := under_cursor(context)):
        raise EditorError("there is nothing here to select")
    context.view = context.view._replace(selection=context.view.selection ^ {thing})
    return None


@commands.add("corner", "v")
def corner(context: StageContext) -> Reply:
    """Start a rectangle here, or select what the one started touches."""
    view = context.view.on_screen()
    if view.band:
        context.view = view._replace(
            selection=view.selection.union(things_in(context, view.band)), anchor=None
        )
    else:
        context.view = view._replace(
            anchor=Anchor(view.cursor, makes_box=False), focus=None, edge=None
        )
    return None


@commands.add("confirm", "enter")
def confirm(context: StageContext) -> Reply:
    """Finish the box, rectangle or edge under way; otherwise select this thing."""
    view = context.view
    if view.edge:
        context.view = view._replace(edge=None)
        return None
    if view.anchor:
        return placing.draw_box(context) if view.anchor.makes_box else corner(context)
    return mark(context)


@commands.add("select")
def select(
    context: StageContext, x: int, y: int, width: int = 1, height: int = 1, *, add: bool = False
) -> Reply:
    """Select what a rectangle touches."""
    if not (things := things_in(context, Rect(x, y, width, height))):
        raise EditorError("there is nothing there to select")
    kept = context.view.selection if add else frozenset()
    context.view = context.view.deselected().on_screen()._replace(selection=kept.union(things))
    return None


@commands.add("select-all", "ctrl+a")
def select_all(context: StageContext) -> Reply:
    """Select everything on the screen that isn't hidden."""
    return select(context, -(2**40), -(2**40), 2**41, 2**41)


@commands.add("select-same", "*")
def select_same(context: StageContext) -> Reply:
    """Select every object on the screen that is of a selected type."""
    objects = screen_of(context).objects
    types = {objects[row].type for row in chosen_rows(context, objects=True)}
    rows = (row for row, placed in enumerate(objects) if placed.type in types)
    context.view = context.view._replace(selection=frozenset(Thing(True, row) for row in rows))
    return None


@commands.add("deselect", "escape backspace")
def deselect(context: StageContext) -> Reply:
    """Select nothing, and drop a floating paste."""
    context.view = context.view.deselected()
    return None


@commands.add("fine", "g")
def fine(context: StageContext) -> Reply:
    """Step by single pixels, or by the grid again."""
    context.view = context.view._replace(fine=not context.view.fine)
    return None


@commands.add("grid-size")
def grid_size(context: StageContext, pixels: int) -> Reply:
    """Set the grid that the cursor, moves and snapping use."""
    if pixels < 1:
        raise EditorError("the grid is at least one pixel")
    context.view = context.view._replace(grid=pixels, fine=False)
    return None


@commands.add("mouse", listed=False, repeats=False)
def mouse(
    context: StageContext, action: Literal["press", "add", "drag", "release"], x: int, y: int
) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    view, pixel = context.view, camera(context).pixel((x, y))
    if view.page != "screen":
        return (
            _click_on_overview(context, (x, y))
            if (view.page, action) == ("overview", "press")
            else None
        )
    if action == "release":
        context.view = view._replace(drag=None)
        return placing.land(context) if view.floating else confirm(context) if view.anchor else None
    if action == "drag" and view.drag:
        reply = arranging.move_by(context, pixel[0] - view.cursor[0], pixel[1] - view.cursor[1])
        return in_stroke(reply, view.drag)
    context.view = view._replace(cursor=pixel, focus=None, edge=None)
    if view.floating or view.anchor:
        return None
    if action == "add":
        return mark(context)
    if action == "drag":
        context.view = context.view._replace(anchor=Anchor(view.cursor, makes_box=False))
    elif (thing := under_cursor(context)) not in view.selection:
        context.view = context.view.deselected()._replace(focus=thing, drag=thing and Drag(pixel))
    else:
        context.view = context.view._replace(drag=Drag(pixel))
    return None


def _click_on_overview(context: StageContext, cell: Point) -> Reply:
    from tui_editor.core.stage.editor.overview import Chart

    number = context.document.manifest.screen_at(*Chart.of(context).position_at(cell))
    if number == context.view.screen:
        context.view = context.view.on_screen()
    return screen_(context, number) if number else None
