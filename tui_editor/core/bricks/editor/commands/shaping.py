"""Moving, turning, joining and splitting bricks, and resizing the board."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Rect
from tui_editor.core.bricks.changes import edits
from tui_editor.core.bricks.changes.edits import Clip, Motion, Tiles
from tui_editor.core.bricks.editor.view import BoardTab, chosen_tiles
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
def move(tab: BoardTab, direction: Direction) -> Reply:
    """Move the selected bricks."""
    dx, dy = STEPS[direction]
    return move_by(tab, dx * tab.count, dy * tab.count)


def move_by(tab: BoardTab, dx: int, dy: int) -> Reply:
    view, motion = tab.view, edits.shift(dx, dy)
    if view.floating:
        tab.view = view._replace(cursor=motion(view.cursor))
        return None
    taken = edits.whole_bricks(tab.document, chosen_tiles(tab))
    if not taken:
        raise EditorError("there is no brick here to move")
    name, tab.document = named(tab.document, taken), edits.carried(tab.document, taken, motion)
    marked = frozenset(map(motion, view.selection))
    tab.view = view._replace(cursor=motion(view.cursor), marked=marked, anchor=None, pen=None)
    return f"Moved {name}"


@commands.add("rotate", "r")
def rotate(
    tab: BoardTab, *, back: bool = False, floors: bool = False, board: bool = False
) -> Reply:
    """Turn the selected bricks, or the whole board, a quarter clockwise."""
    for _ in range(tab.count % 4):
        _transform(tab, edits.turned, partial(edits.quarter_turn, back=back), floors, board)
    return f"Rotated {'the board' if board else 'the bricks'}"


@commands.add("mirror", {"M": "", "V": "--vertical"})
def mirror(
    tab: BoardTab, *, vertical: bool = False, floors: bool = False, board: bool = False
) -> Reply:
    """Flip the selected bricks, or the whole board."""
    _transform(tab, edits.carried, partial(edits.reflection, vertical=vertical), floors, board)
    return f"Mirrored {'the board' if board else 'the bricks'}"


def _transform(
    tab: BoardTab, carry: Carry, motion_in: Callable[[Rect], Motion], floors: bool, whole: bool
) -> None:
    view, board = tab.view, tab.document
    if view.floating and view.clip:
        source, area = view.clip.board, Rect(0, 0, *view.clip.size)
        tiles, motion = list(area.points()), motion_in(area)
        result = carry(source, edits.whole_bricks(source, tiles), motion, tiles)
        tab.view = view._replace(clip=Clip(result, Rect.around(map(motion, tiles))[2:]))
        return
    chosen = chosen_tiles(tab).union(board.area.points() if whole else ())
    taken = edits.whole_bricks(board, chosen)
    whole = whole or len(chosen) == board.side**2
    if not taken and not (floors or whole):
        raise EditorError("there is no brick here; --board takes the whole board")
    motion = motion_in(Rect.around(taken | chosen))
    tab.document = carry(board, taken, motion, taken | chosen if floors or whole else ())
    cursor = motion(view.cursor) if view.cursor in taken | chosen else view.cursor
    marked = frozenset(map(motion, view.selection))
    tab.view = view._replace(cursor=cursor, marked=marked, anchor=None, pen=None)


@commands.add("join", "&")
def join(tab: BoardTab) -> Reply:
    """Make the selected bricks one, also across gaps."""
    tiles = chosen_tiles(tab)
    tab.document, tab.view = edits.joined(tab.document, tiles), tab.view.deselected()
    return f"Joined into {tab.document.brick_name(*edits.loose_bricks(tab.document, tiles))}"


@commands.add("split", "s")
def split(tab: BoardTab) -> Reply:
    """Break the selected tiles off their brick, or a brick into its parts."""
    tab.document, tab.view = edits.split(tab.document, chosen_tiles(tab)), tab.view.deselected()
    return "Split the brick"


@commands.add("resize", "R")
def resize(
    tab: BoardTab, size: int, edges: Edges = "bottom-right", *, force: bool = False
) -> Reply:
    """Change the board's side, adding or cutting tiles at the given edges."""
    growth = size - tab.document.side
    offset = (growth * ("left" in edges), growth * ("top" in edges))
    offset = (growth // 2, growth // 2) if edges == "all" else offset
    board, losses = edits.resized(tab.document, size, offset)
    if losses and not force:
        answer = Answer("y", "Resize anyway", f"resize {size} {edges} --force")
        return Question("Resize", f"That would cut off {', '.join(losses)}.", [answer])
    tab.document = board
    tab.view = tab.view.deselected()._replace(cursor=edits.shift(*offset)(tab.view.cursor))
    return f"Resized to {size}×{size}" + (f", cutting off {', '.join(losses)}" if losses else "")


@commands.add("reform")
def reform(tab: BoardTab) -> Reply:
    """Work out every tile's form bits afresh."""
    board = tab.document
    for brick_type, brick in FIXED_IDS.items():
        if brick in board.ids and board.type_code(brick) is None:
            board = board.with_type_code(brick, board.code_for(brick_type))
    bare = board._replace(forms=bytes(form & FLOOR_BITS for form in board.forms))
    tab.document = bare.reformed(board.ids)
    return "Worked out the form bits"
