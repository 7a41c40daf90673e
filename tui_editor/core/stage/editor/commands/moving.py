"""Moving about a stage, and selecting things."""

from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect, clamp
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply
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
from tui_editor.core.stage.editor.view import Anchor, Drag, StageTab, camera
from tui_editor.core.stage.model.manifest import SCREENS

from . import arranging, placing

commands = Commands("Move and select", "stage")


@commands.add("go", arrow_keys("hjkl"), repeats=False)
def go(tab: StageTab, direction: Direction) -> Reply:
    """Move the cursor; past an edge is the next screen."""
    view, manifest, (dx, dy) = tab.view, tab.document.manifest, STEPS[direction]
    if view.edge:
        return arranging.push_edge(tab, direction)
    axis, sign = (0, dx) if dx else (1, dy)
    at, last = view.cursor[axis], (manifest.size[axis] - 1) // view.stride * view.stride
    if (at < last) if sign > 0 else (at > 0):
        squares = at // view.stride if sign > 0 else -(-at // view.stride)
        at = clamp((squares + sign * tab.count) * view.stride, 0, last)
    elif not view.anchor and (beyond := manifest.neighbour(view.screen, direction)):
        view, at = view.entering(beyond), 0 if sign > 0 else last
    cursor = (at, view.cursor[1]) if dx else (view.cursor[0], at)
    tab.view = view._replace(cursor=cursor, focus=None)
    return None


@commands.add("cursor", "G")
def cursor_(tab: StageTab, x: int, y: int) -> Reply:
    """Put the cursor on a pixel; 0 0 is the screen's top left."""
    tab.view = tab.view.on_screen()._replace(cursor=(x, y), focus=None, edge=None)
    return None


@commands.add("screen", "S overview:S")
def screen_(tab: StageTab, number: int) -> Reply:
    """Go to a screen, 1 to 144."""
    view = tab.view.entering(require_screen(number))
    tab.view = view if view.page == "overview" else view.on_screen()
    return None


@commands.add("next-screen", {"n": "", "N": "--back"})
def next_screen(tab: StageTab, *, back: bool = False) -> Reply:
    """Go to the screen with the next number."""
    return screen_(tab, (tab.view.screen - 1 + (-tab.count if back else tab.count)) % SCREENS + 1)


@commands.add("next", {"tab": "", "shift+tab": "--back"})
def next_(tab: StageTab, *, back: bool = False) -> Reply:
    """Go to the next object or box."""
    hidden = tab.view.hidden
    things = [
        thing
        for thing in every_thing(screen_of(tab))
        if ("objects" if thing.is_object else "boxes") not in hidden
    ]
    if not things:
        raise EditorError("there is nothing on this screen yet")
    at = things.index(tab.view.focus) if tab.view.focus in things else 0 if back else -1
    _focus(tab, things[(at + (-tab.count if back else tab.count)) % len(things)])
    return None


def _focus(tab: StageTab, thing: Thing) -> None:
    area = seen_area(tab, thing)
    tab.view = tab.view.on_screen()._replace(focus=thing, cursor=(area.x, area.y), edge=None)


@commands.add("pick")
def pick(
    tab: StageTab, what: Literal["object", "box"], row: int, screen: int | None = None
) -> Reply:
    """Go to an object or a box by its row, counted from 1."""
    tab.view = tab.view.entering(require_screen(screen or tab.view.screen)).deselected().on_screen()
    if (thing := Thing(what == "object", row - 1)) not in every_thing(screen_of(tab)):
        raise EditorError(f"screen {tab.view.screen} has no {what} {row}")
    _focus(tab, thing)
    return None


@commands.add("cycle", "c")
def cycle(tab: StageTab) -> Reply:
    """Take the next of the things that overlap here."""
    things, current = at_cursor(tab), under_cursor(tab)
    if not things:
        raise EditorError("there is nothing here")
    at = (things.index(current) + tab.count) % len(things) if current in things else 0
    tab.view = tab.view._replace(focus=things[at], edge=None)
    return None


@commands.add("mark", "space")
def mark(tab: StageTab) -> Reply:
    """Add this thing to the selection, or take it out."""
    if not (thing := under_cursor(tab)):
        raise EditorError("there is nothing here to select")
    tab.view = tab.view._replace(selection=tab.view.selection ^ {thing})
    return None


@commands.add("corner", "v")
def corner(tab: StageTab) -> Reply:
    """Start a rectangle here, or select what the one started touches."""
    view = tab.view.on_screen()
    if view.band:
        tab.view = view._replace(
            selection=view.selection.union(things_in(tab, view.band)), anchor=None
        )
    else:
        tab.view = view._replace(anchor=Anchor(view.cursor, makes_box=False), focus=None, edge=None)
    return None


@commands.add("confirm", "enter")
def confirm(tab: StageTab) -> Reply:
    """Finish the box, rectangle or edge under way; otherwise select this thing."""
    view = tab.view
    if view.edge:
        tab.view = view._replace(edge=None)
        return None
    if view.anchor:
        return placing.draw_box(tab) if view.anchor.makes_box else corner(tab)
    return mark(tab)


@commands.add("select")
def select(
    tab: StageTab, x: int, y: int, width: int = 1, height: int = 1, *, add: bool = False
) -> Reply:
    """Select what a rectangle touches."""
    if not (things := things_in(tab, Rect(x, y, width, height))):
        raise EditorError("there is nothing there to select")
    kept = tab.view.selection if add else frozenset()
    tab.view = tab.view.deselected().on_screen()._replace(selection=kept.union(things))
    return None


@commands.add("select-all", "ctrl+a")
def select_all(tab: StageTab) -> Reply:
    """Select everything on the screen that isn't hidden."""
    return select(tab, -(2**40), -(2**40), 2**41, 2**41)


@commands.add("select-same", "*")
def select_same(tab: StageTab) -> Reply:
    """Select every object on the screen that is of a selected type."""
    objects = screen_of(tab).objects
    types = {objects[row].type for row in chosen_rows(tab, objects=True)}
    rows = (row for row, placed in enumerate(objects) if placed.type in types)
    tab.view = tab.view._replace(selection=frozenset(Thing(True, row) for row in rows))
    return None


@commands.add("deselect", "escape backspace")
def deselect(tab: StageTab) -> Reply:
    """Select nothing, and drop a floating paste."""
    tab.view = tab.view.deselected()
    return None


@commands.add("fine", "g")
def fine(tab: StageTab) -> Reply:
    """Step by single pixels, or by the grid again."""
    tab.view = tab.view._replace(fine=not tab.view.fine)
    return None


@commands.add("grid-size")
def grid_size(tab: StageTab, pixels: int) -> Reply:
    """Set the grid that the cursor, moves and snapping use."""
    if pixels < 1:
        raise EditorError("the grid is at least one pixel")
    tab.view = tab.view._replace(grid=pixels, fine=False)
    return None


@commands.add("mouse", listed=False, repeats=False)
def mouse(
    tab: StageTab, action: Literal["press", "add", "drag", "release"], x: int, y: int
) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    view, pixel = tab.view, camera(tab).pixel((x, y))
    if view.page != "screen":
        return (
            _click_on_overview(tab, (x, y))
            if (view.page, action) == ("overview", "press")
            else None
        )
    if action == "release":
        tab.view = view._replace(drag=None)
        return placing.land(tab) if view.floating else confirm(tab) if view.anchor else None
    if action == "drag" and view.drag:
        tab.stroke = view.drag
        return arranging.move_by(tab, pixel[0] - view.cursor[0], pixel[1] - view.cursor[1])
    tab.view = view._replace(cursor=pixel, focus=None, edge=None)
    if view.floating or view.anchor:
        return None
    if action == "add":
        return mark(tab)
    if action == "drag":
        tab.view = tab.view._replace(anchor=Anchor(view.cursor, makes_box=False))
    elif (thing := under_cursor(tab)) not in view.selection:
        tab.view = tab.view.deselected()._replace(focus=thing, drag=thing and Drag(pixel))
    else:
        tab.view = tab.view._replace(drag=Drag(pixel))
    return None


def _click_on_overview(tab: StageTab, cell: Point) -> Reply:
    from tui_editor.core.stage.editor.overview import Plan

    number = tab.document.manifest.screen_at(*Plan.of(tab).position_at(cell))
    if number == tab.view.screen:
        tab.view = tab.view.on_screen()
    return screen_(tab, number) if number else None
