"""Moving about a board, and selecting tiles."""

from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect, clamp, line_between
from tui_editor.core.bricks.changes import edits
from tui_editor.core.bricks.editor.modes import DraggingBrick, PenDown
from tui_editor.core.bricks.editor.view import MAX_ZOOM, BoardContext, layout, on_board, shown_board
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply, in_stroke

from . import painting, playing, shaping

commands = Commands("Move and select", "board")


def _also_in_play(keys: dict[str, str]) -> dict[str, str]:
    in_play = {}
    for names, arguments in keys.items():
        in_play[" ".join(f"play:{name}" for name in names.split())] = arguments
    return keys | in_play


@commands.add("go", _also_in_play(arrow_keys("hjkl")), repeats=False)
def go(context: BoardContext, direction: Direction) -> Reply:
    """Move the cursor."""
    if context.view.play and context.view.play.holding:
        return playing.slide(context, direction)
    (x, y), (dx, dy) = context.view.cursor, STEPS[direction]
    tile = (x + dx * context.count, y + dy * context.count)
    return _go_to(context, on_board(context.document, tile))


def _go_to(context: BoardContext, tile: Point) -> Reply:
    route = line_between(context.view.cursor, tile)
    context.view = context.view._replace(cursor=tile)
    mode = context.view.mode
    return painting.draw_along(context, mode, route) if isinstance(mode, PenDown) else None


@commands.add("cursor", "G")
def cursor(context: BoardContext, x: int, y: int) -> Reply:
    """Put the cursor on a tile; 0 0 is the top left."""
    _require_on_board(context, (x, y))
    context.view = context.view._replace(cursor=(x, y))
    return None


def _require_on_board(context: BoardContext, tile: Point) -> None:
    if not context.document.area.holds(tile):
        side = context.document.side
        raise EditorError(f"{tile[0]},{tile[1]} is off this {side}×{side} board")


@commands.add("next", _also_in_play({"tab": "", "shift+tab": "--back"}))
def next_(context: BoardContext, *, back: bool = False) -> Reply:
    """Go to the next brick."""
    board = shown_board(context)
    loose = edits.loose_bricks(board, list(board.area.points()))
    if not loose:
        raise EditorError("there are no bricks yet")
    here = board.id_at(context.view.cursor)
    before_any = 0 if back else -1
    at = loose.index(here) if here in loose else before_any
    steps = -context.count if back else context.count
    brick = loose[(at + steps) % len(loose)]
    context.view = context.view._replace(cursor=min(board.tiles_of(brick)))
    return None


@commands.add("corner", "v")
def corner(context: BoardContext) -> Reply:
    """Start a rectangle here, or add the one started to the selection."""
    view = context.view
    context.view = view._replace(marked=view.selection, anchor=None if view.anchor else view.cursor)
    return None


@commands.add("mark", "space")
def mark(context: BoardContext) -> Reply:
    """Add this tile to the selection, or take it out."""
    view = context.view
    marked = view.selection if view.anchor else view.marked ^ {view.cursor}
    context.view = view._replace(marked=marked, anchor=None)
    return None


@commands.add("mark-brick", "a")
def mark_brick(context: BoardContext) -> Reply:
    """Add all of this brick to the selection."""
    if not (brick := context.document.id_at(context.view.cursor)):
        raise EditorError("there is no brick here")
    context.view = context.view._replace(
        marked=context.view.selection | context.document.tiles_of(brick)
    )
    return None


@commands.add("select")
def select(
    context: BoardContext, x: int, y: int, width: int = 1, height: int = 1, *, add: bool = False
) -> Reply:
    """Select a rectangle of tiles."""
    if min(width, height) < 1:
        raise EditorError("a selection is at least one tile wide and high")
    _require_on_board(context, (x + width - 1, y + height - 1))
    kept = context.view.selection if add else frozenset()
    cursor(context, x, y)
    context.view = context.view._replace(
        marked=kept.union(Rect(x, y, width, height).points()), anchor=None
    )
    return None


@commands.add("select-all", "ctrl+a")
def select_all(context: BoardContext) -> Reply:
    """Select every tile."""
    context.view = context.view._replace(
        marked=frozenset(context.document.area.points()), anchor=None
    )
    return None


@commands.add("deselect", "escape backspace")
def deselect(context: BoardContext) -> Reply:
    """Select nothing, and drop a floating paste."""
    context.view = context.view.deselected()
    return None


@commands.add("zoom", _also_in_play({"+ =": "in", "-": "out", "0": "fit"}))
def zoom(context: BoardContext, way: Literal["in", "out", "fit"]) -> Reply:
    """Draw tiles larger or smaller."""
    steps = context.count if way == "in" else -context.count
    size = clamp(layout(context).zoom + steps, 1, MAX_ZOOM)
    context.view = context.view._replace(zoom=0 if way == "fit" else size)
    return None


@commands.add("pan", {"pageup": "up", "pagedown": "down", "home": "left", "end": "right"})
def pan(context: BoardContext, direction: Direction) -> Reply:
    """Scroll a board that doesn't fit."""
    view, side = context.view, context.document.side
    across, down = layout(context).visible

    def distance(first: int, sign: int, span: int) -> int:
        wanted = first + sign * max(1, span // 4) * context.count
        return clamp(wanted, 0, max(0, side - span)) - first

    (left, top), (dx, dy) = view.scroll, STEPS[direction]
    move = edits.shift(distance(left, dx, across), distance(top, dy, down))
    context.view = view.with_pen_up()._replace(scroll=move(view.scroll), cursor=move(view.cursor))
    return None


@commands.add("inspect", "I play:I")
def inspect(context: BoardContext) -> Reply:
    """Show or hide the tile's id, type and form bits."""
    context.view = context.view._replace(inspecting=not context.view.inspecting)
    context.panel = True
    return None


@commands.add("mouse", listed=False, repeats=False)
def mouse(
    context: BoardContext, action: Literal["press", "add", "drag", "release"], x: int, y: int
) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    view, tile = context.view, on_board(context.document, layout(context).tile_at((x, y)))
    if action == "release":
        context.view = view.with_mouse_up()
        return painting.land(context) if view.floating else None
    if view.floating or isinstance(view.mode, PenDown):
        if action != "drag":  # the pen jumps there, and draws no line on the way
            context.view = view._replace(cursor=tile)
        return _go_to(context, tile)
    if action == "drag":
        return _drag(context, tile)
    context.view = view._replace(cursor=tile, marked=view.selection, anchor=None)
    if action == "add":
        return mark(context)
    if tile not in view.selection:
        context.view = context.view.deselected()
    if edits.loose_bricks(shown_board(context), context.view.selection or {tile}):
        mode = view.play._replace(dragging=True) if view.play else DraggingBrick()
        context.view = context.view._replace(mode=mode)
    return None


def _drag(context: BoardContext, tile: Point) -> Reply:
    view = context.view
    if tile == view.cursor:
        return None
    if isinstance(view.mode, DraggingBrick):
        reply = shaping.move_by(context, tile[0] - view.cursor[0], tile[1] - view.cursor[1])
        return in_stroke(reply, view.mode)
    if view.play and view.play.dragging:
        playing.slide_towards(context, tile)
    elif view.play:
        context.view = view._replace(cursor=tile, anchor=None)
    else:
        context.view = view._replace(cursor=tile, anchor=view.anchor or view.cursor)
    return None
