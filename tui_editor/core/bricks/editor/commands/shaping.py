"""Moving, turning, joining and splitting bricks, and resizing the board."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Rect
from tui_editor.core.bricks.changes import edits
from tui_editor.core.bricks.changes.edits import Clip, Motion, Tiles
from tui_editor.core.bricks.editor.view import BoardContext, chosen_tiles
from tui_editor.core.bricks.model.board import FIXED_IDS, FLOOR_BITS, Board
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Answer, Question, Reply

from .painting import named

commands = Commands("Shape", "board")

Edges = Literal[
    "bottom-right", "top-left", "top-right", "bottom-left", "left", "top", "right", "bottom", "all"
]
Carry = Callable[[Board, Tiles, Motion, Tiles], Board]


@commands.add("move", arrow_keys("HJKL", "shift+"))
def move(context: BoardContext, direction: Direction) -> Reply:
    """Move the selected bricks."""
    dx, dy = STEPS[direction]
    return move_by(context, dx * context.count, dy * context.count)


def move_by(context: BoardContext, dx: int, dy: int) -> Reply:
    view, motion = context.view, edits.shift(dx, dy)
    if view.floating:
        context.view = view._replace(cursor=motion(view.cursor))
        return None
    taken = edits.whole_bricks(context.document, chosen_tiles(context))
    if not taken:
        raise EditorError("there is no brick here to move")
    name = named(context.document, taken)
    context.document = edits.carried(context.document, taken, motion)
    marked = frozenset(map(motion, view.selection))
    context.view = view.with_pen_up()._replace(
        cursor=motion(view.cursor), marked=marked, anchor=None
    )
    return f"Moved {name}"


@commands.add("rotate", "r")
def rotate(
    context: BoardContext, *, back: bool = False, floors: bool = False, board: bool = False
) -> Reply:
    """Turn the selected bricks, or the whole board, a quarter clockwise."""
    for _ in range(context.count % 4):
        _transform(context, edits.turned, partial(edits.quarter_turn, back=back), floors, board)
    return f"Rotated {'the board' if board else 'the bricks'}"


@commands.add("mirror", {"M": "", "V": "--vertical"})
def mirror(
    context: BoardContext, *, vertical: bool = False, floors: bool = False, board: bool = False
) -> Reply:
    """Flip the selected bricks, or the whole board."""
    _transform(context, edits.carried, partial(edits.reflection, vertical=vertical), floors, board)
    return f"Mirrored {'the board' if board else 'the bricks'}"


def _transform(
    context: BoardContext,
    carry: Carry,
    motion_in: Callable[[Rect], Motion],
    floors: bool,
    whole: bool,
) -> None:
    view, board = context.view, context.document
    if view.floating:
        context.view = view._replace(clip=_transformed_clip(view.floating, carry, motion_in))
        return
    chosen = chosen_tiles(context).union(board.area.points() if whole else ())
    taken = edits.whole_bricks(board, chosen)
    whole = whole or len(chosen) == board.side**2
    if not taken and not (floors or whole):
        raise EditorError("there is no brick here; --board takes the whole board")
    motion = motion_in(Rect.around(taken | chosen))
    floor_tiles = taken | chosen if floors or whole else ()
    context.document = carry(board, taken, motion, floor_tiles)
    cursor = motion(view.cursor) if view.cursor in taken | chosen else view.cursor
    marked = frozenset(map(motion, view.selection))
    context.view = view.with_pen_up()._replace(cursor=cursor, marked=marked, anchor=None)


def _transformed_clip(clip: Clip, carry: Carry, motion_in: Callable[[Rect], Motion]) -> Clip:
    area = Rect(0, 0, *clip.size)
    tiles, motion = list(area.points()), motion_in(area)
    board = carry(clip.board, edits.whole_bricks(clip.board, tiles), motion, tiles)
    moved = Rect.around(map(motion, tiles))
    return Clip(board, (moved.width, moved.height))


@commands.add("join", "&")
def join(context: BoardContext) -> Reply:
    """Make the selected bricks one, also across gaps."""
    tiles = chosen_tiles(context)
    board = context.document = edits.joined(context.document, tiles)
    context.view = context.view.deselected()
    return f"Joined into {board.brick_name(*edits.loose_bricks(board, tiles))}"


@commands.add("split", "s")
def split(context: BoardContext) -> Reply:
    """Break the selected tiles off their brick, or a brick into its parts."""
    context.document = edits.split(context.document, chosen_tiles(context))
    context.view = context.view.deselected()
    return "Split the brick"


@commands.add("resize", "R")
def resize(
    context: BoardContext, size: int, edges: Edges = "bottom-right", *, force: bool = False
) -> Reply:
    """Change the board's side, adding or cutting tiles at the given edges."""
    growth = size - context.document.side
    if edges == "all":
        offset = (growth // 2, growth // 2)
    else:
        offset = (growth if "left" in edges else 0, growth if "top" in edges else 0)
    board, losses = edits.resized(context.document, size, offset)
    if losses and not force:
        answer = Answer("y", "Resize anyway", f"resize {size} {edges} --force")
        return Question("Resize", f"That would cut off {', '.join(losses)}.", [answer])
    context.document = board
    context.view = context.view.deselected()._replace(
        cursor=edits.shift(*offset)(context.view.cursor)
    )
    return f"Resized to {size}×{size}" + (f", cutting off {', '.join(losses)}" if losses else "")


@commands.add("reform")
def reform(context: BoardContext) -> Reply:
    """Work out every tile's form bits afresh."""
    board = context.document
    for brick_type, brick in FIXED_IDS.items():
        if brick in board.ids and board.type_code(brick) is None:
            board = board.with_type_code(brick, board.code_for(brick_type))
    bare = board._replace(forms=bytes(form & FLOOR_BITS for form in board.forms))
    context.document = bare.reformed(board.ids)
    return "Worked out the form bits"
