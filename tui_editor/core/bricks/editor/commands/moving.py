"""Moving about a board, and selecting tiles."""

from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect, clamp, line_between
from tui_editor.core.bricks.changes import edits
from tui_editor.core.bricks.editor.display import shown_board
from tui_editor.core.bricks.editor.view import MAX_ZOOM, BoardTab, Stroke, layout, on_board
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply

from . import painting, playing, shaping

commands = Commands("Move and select", "board")


def _also_in_play(keys: dict[str, str]) -> dict[str, str]:
    return keys | {" ".join(f"play:{k}" for k in each.split()): keys[each] for each in keys}


@commands.add("go", _also_in_play(arrow_keys("hjkl")), repeats=False)
def go(tab: BoardTab, direction: Direction) -> Reply:
    """Move the cursor."""
    if tab.view.play and tab.view.play.holding:
        return playing.slide(tab, direction)
    (x, y), (dx, dy) = tab.view.cursor, STEPS[direction]
    return _go_to(tab, on_board(tab.document, (x + dx * tab.count, y + dy * tab.count)))


def _go_to(tab: BoardTab, tile: Point) -> Reply:
    route = line_between(tab.view.cursor, tile)
    tab.view = tab.view._replace(cursor=tile)
    return painting.draw_along(tab, route) if tab.view.pen else None


@commands.add("cursor", "G")
def cursor(tab: BoardTab, x: int, y: int) -> Reply:
    """Put the cursor on a tile; 0 0 is the top left."""
    _require_on_board(tab, (x, y))
    tab.view = tab.view._replace(cursor=(x, y))
    return None


def _require_on_board(tab: BoardTab, tile: Point) -> None:
    if not tab.document.area.holds(tile):
        side = tab.document.side
        raise EditorError(f"{tile[0]},{tile[1]} is off this {side}×{side} board")


@commands.add("next", _also_in_play({"tab": "", "shift+tab": "--back"}))
def next_(tab: BoardTab, *, back: bool = False) -> Reply:
    """Go to the next brick."""
    board = shown_board(tab)
    loose = edits.loose_bricks(board, list(board.area.points()))
    if not loose:
        raise EditorError("there are no bricks yet")
    here = board.id_at(tab.view.cursor)
    at = loose.index(here) if here in loose else 0 if back else -1
    brick = loose[(at + (-tab.count if back else tab.count)) % len(loose)]
    tab.view = tab.view._replace(cursor=min(board.tiles_of(brick)))
    return None


@commands.add("corner", "v")
def corner(tab: BoardTab) -> Reply:
    """Start a rectangle here, or add the one started to the selection."""
    view = tab.view
    tab.view = view._replace(marked=view.selection, anchor=None if view.anchor else view.cursor)
    return None


@commands.add("mark", "space")
def mark(tab: BoardTab) -> Reply:
    """Add this tile to the selection, or take it out."""
    view = tab.view
    marked = view.selection if view.anchor else view.marked ^ {view.cursor}
    tab.view = view._replace(marked=marked, anchor=None)
    return None


@commands.add("mark-brick", "a")
def mark_brick(tab: BoardTab) -> Reply:
    """Add all of this brick to the selection."""
    if not (brick := tab.document.id_at(tab.view.cursor)):
        raise EditorError("there is no brick here")
    tab.view = tab.view._replace(marked=tab.view.selection | tab.document.tiles_of(brick))
    return None


@commands.add("select")
def select(
    tab: BoardTab, x: int, y: int, width: int = 1, height: int = 1, *, add: bool = False
) -> Reply:
    """Select a rectangle of tiles."""
    if min(width, height) < 1:
        raise EditorError("a selection is at least one tile wide and high")
    _require_on_board(tab, (x + width - 1, y + height - 1))
    kept = tab.view.selection if add else frozenset()
    cursor(tab, x, y)
    tab.view = tab.view._replace(marked=kept.union(Rect(x, y, width, height).points()), anchor=None)
    return None


@commands.add("select-all", "ctrl+a")
def select_all(tab: BoardTab) -> Reply:
    """Select every tile."""
    tab.view = tab.view._replace(marked=frozenset(tab.document.area.points()), anchor=None)
    return None


@commands.add("deselect", "escape backspace")
def deselect(tab: BoardTab) -> Reply:
    """Select nothing, and drop a floating paste."""
    tab.view = tab.view.deselected()
    return None


@commands.add("zoom", _also_in_play({"+ =": "in", "-": "out", "0": "fit"}))
def zoom(tab: BoardTab, way: Literal["in", "out", "fit"]) -> Reply:
    """Draw tiles larger or smaller."""
    size = clamp(layout(tab).zoom + (tab.count if way == "in" else -tab.count), 1, MAX_ZOOM)
    tab.view = tab.view._replace(zoom=0 if way == "fit" else size)
    return None


@commands.add("pan", {"pageup": "up", "pagedown": "down", "home": "left", "end": "right"})
def pan(tab: BoardTab, direction: Direction) -> Reply:
    """Scroll a board that doesn't fit."""
    view, side = tab.view, tab.document.side
    moves = [
        clamp(first + step * max(1, span // 4) * tab.count, 0, max(0, side - span)) - first
        for first, step, span in zip(
            view.scroll, STEPS[direction], layout(tab).visible, strict=True
        )
    ]
    move = edits.shift(*moves)
    tab.view = view._replace(scroll=move(view.scroll), cursor=move(view.cursor), pen=None)
    return None


@commands.add("inspect", "I play:I")
def inspect(tab: BoardTab) -> Reply:
    """Show or hide the tile's id, type and form bits."""
    tab.view, tab.panel = tab.view._replace(inspecting=not tab.view.inspecting), True
    return None


@commands.add("mouse", listed=False, repeats=False)
def mouse(
    tab: BoardTab, action: Literal["press", "add", "drag", "release"], x: int, y: int
) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    view, tile = tab.view, on_board(tab.document, layout(tab).tile_at((x, y)))
    if action == "release":
        tab.view = view._replace(drag=None)
        return painting.land(tab) if view.floating else None
    if view.floating or view.pen:
        tab.view = view if action == "drag" else view._replace(cursor=tile)
        return _go_to(tab, tile)
    if action == "drag":
        return _drag(tab, tile)
    tab.view = view._replace(cursor=tile, marked=view.selection, anchor=None)
    if action == "add":
        return mark(tab)
    if tile not in view.selection:
        tab.view = tab.view.deselected()
    if bricks := edits.loose_bricks(shown_board(tab), tab.view.selection or {tile}):
        tab.view = tab.view._replace(drag=Stroke(bricks[0]))
    return None


def _drag(tab: BoardTab, tile: Point) -> Reply:
    view = tab.view
    if tile == view.cursor:
        return None
    if not view.drag:
        tab.view = view._replace(
            cursor=tile, anchor=None if view.play else view.anchor or view.cursor
        )
        return None
    tab.stroke = view.drag
    if view.play:
        playing.slide_towards(tab, tile)
        return None
    return shaping.move_by(tab, tile[0] - view.cursor[0], tile[1] - view.cursor[1])
