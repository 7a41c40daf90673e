"""Putting bricks and floor items on a board, and taking them off."""

import unicodedata
from collections.abc import Iterator
from typing import Annotated

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point, line_between
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.changes import edits
from tui_editor.core.bricks.changes.edits import Brush, Clip, Tiles
from tui_editor.core.bricks.editor.modes import FloatingBricks, PenDown
from tui_editor.core.bricks.editor.view import BoardContext, chosen_tiles, require_editable
from tui_editor.core.bricks.formats.board_file import encode_title
from tui_editor.core.bricks.model.board import Board, BrickType
from tui_editor.core.editor.command import Commands, Suggestions, Text
from tui_editor.core.editor.replies import (
    Answer,
    Choice,
    Edited,
    Prompt,
    Question,
    Reply,
    in_stroke,
)

commands = Commands("Paint", "board")

_BRUSHES: dict[Brush, str] = {
    "plain": "an ordinary brick",
    "master": "the brick that must reach the targets",
    "magic": "an ordinary brick, in purple",
    "horizontal": "a brick that slides left and right only",
    "vertical": "a brick that slides up and down only",
    "frame": "fixed wall",
    "water": "fixed, like the frame",
    "target": "floor: where a master must end",
    "gate": "floor: only a master may cover it",
    "trap": "floor: a brick that steps on it stays",
    "hole": "floor: a brick wholly over holes drops out",
    "no-brick": "rubs out bricks, tile by tile",
    "no-floor": "rubs out floor items",
}
_PAINT_KEYS = {"enter": "", "b": "plain", "m": "master", "t": "target", "#": "frame", "w": "water"}
_TEXT_FORMS = (
    Answer("g", "GNOME Klotski: '.' is a target", "paste-text gnome"),
    Answer("r", "Rush Hour: '.' is empty", "paste-text rush-hour"),
    Answer("l", "Letters: '.' is empty; name the master and target", "paste-text letters"),
)


def _brushes(*_: object) -> Iterator[Choice]:
    return (Choice(brush, meaning, brush) for brush, meaning in _BRUSHES.items())


BrushName = Annotated[Brush, Suggestions(_brushes, "Brush")]


@commands.add("paint", _PAINT_KEYS)
def paint(context: BoardContext, brush: BrushName | None = None) -> Reply:
    """Paint the selection; with a brick brush it becomes one brick."""
    return _paint(context, chosen_tiles(context), brush)


def _paint(context: BoardContext, tiles: Tiles, brush: Brush | None) -> str:
    brush = brush or context.view.brush
    context.document = edits.painted(context.document, tiles, brush)
    context.view = context.view.deselected()._replace(brush=brush)
    made = edits.loose_bricks(context.document, tiles) if brush in edits.BRICK_BRUSHES else []
    what = context.document.brick_name(made[0]) if made else brush
    return f"Painted {what} on {plural(len(tiles), 'tile')}"


@commands.add("brush", "f")
def brush_(context: BoardContext, brush: BrushName) -> Reply:
    """Choose the brick type or floor item to paint with."""
    context.view = context.view.with_pen_up()._replace(brush=brush)
    return None


@commands.add("draw", "n", repeats=False)
def draw(context: BoardContext) -> Reply:
    """Put the pen down, so that moving paints, or lift it."""
    if isinstance(context.view.mode, PenDown):
        context.view = context.view.with_pen_up()
        return None
    context.view = context.view.deselected()
    reply = _paint(context, chosen_tiles(context), None)
    pen = PenDown(context.document.id_at(context.view.cursor))
    context.view = context.view._replace(mode=pen)
    return in_stroke(reply, pen)


def draw_along(context: BoardContext, pen: PenDown, tiles: list[Point]) -> Reply:
    """Carry on the pen's stroke."""
    view, board = context.view, context.document
    if view.brush in edits.BRICK_BRUSHES:
        context.document = board.with_ids(dict.fromkeys(tiles, pen.brick))
    else:
        context.document = edits.painted(board, tiles, view.brush)
    return Edited(f"Drew with the {view.brush} brush", stroke=pen)


@commands.add("line", "\\")
def line(context: BoardContext, brush: BrushName | None = None) -> Reply:
    """Paint a line from the rectangle's first corner to the cursor."""
    if context.view.anchor is None:
        raise EditorError("mark the line's start with 'corner' first")
    return _paint(context, line_between(context.view.anchor, context.view.cursor), brush)


@commands.add("fill", "F")
def fill(context: BoardContext, brush: BrushName | None = None) -> Reply:
    """Flood the patch of like tiles around the cursor."""
    require_editable(context)
    patch = edits.flooded(context.document, context.view.cursor, brush or context.view.brush)
    return _paint(context, patch, brush)


@commands.add("frame")
def frame(context: BoardContext) -> Reply:
    """Put a frame round the board, growing it if the outer tiles are in use."""
    old_side = context.document.side
    context.document = edits.framed(context.document)
    side = context.document.side
    if side <= old_side:
        return "Added a frame"
    x, y = context.view.cursor
    context.view = context.view.deselected()._replace(cursor=(x + 1, y + 1))
    return f"Added a frame, which made the board {side}×{side}"


@commands.add("retype", "T")
def retype(context: BoardContext, brick_type: BrickType) -> Reply:
    """Change the type of the selected bricks."""
    tiles = chosen_tiles(context)
    if not edits.whole_bricks(context.document, tiles):
        raise EditorError("there is no brick here to retype")
    context.document = edits.retyped(context.document, tiles, brick_type)
    return f"Changed the type to {brick_type}"


@commands.add("delete", "x delete")
def delete(context: BoardContext) -> Reply:
    """Delete the selected bricks or, where there are none, the floor items."""
    board, tiles = context.document, chosen_tiles(context)
    taken = edits.whole_bricks(board, tiles)
    if taken:
        context.document = edits.painted(board, taken, "no-brick")
    else:
        context.document = edits.painted(board, tiles, "no-floor")
    if context.document == board:
        raise EditorError("there is nothing here to delete")
    context.view = context.view.deselected()
    return f"Deleted {named(board, taken) if taken else 'floor items'}"


def named(board: Board, tiles: Tiles) -> str:
    bricks = {board.id_at(tile) for tile in tiles} - {0}
    return board.brick_name(*bricks) if len(bricks) == 1 else plural(len(bricks), "brick")


@commands.add("title", "N")
def title(context: BoardContext, text: Text) -> Reply:
    """Set the board's title."""
    text = unicodedata.normalize("NFC", text)  # the format has no combining accents
    encode_title(text)
    context.document = context.document._replace(title=text)
    return "Set the title"


@commands.add("copy", "y")
def copy(context: BoardContext) -> Reply:
    """Copy the selected bricks and floor items."""
    clip = context.clipboard = edits.copied(context.document, chosen_tiles(context))
    context.view = context.view.deselected()
    return "Copied {}×{} tiles".format(*clip.size)


@commands.add("cut", "d")
def cut(context: BoardContext) -> Reply:
    """Copy, then delete."""
    context.clipboard = edits.copied(context.document, chosen_tiles(context))
    return str(delete(context)).replace("Deleted", "Cut")


@commands.add("paste", "p")
def paste(
    context: BoardContext, x: int | None = None, y: int = 0, *, floors: bool = False
) -> Reply:
    """Float the clipboard at the cursor, or put it straight down at X Y."""
    clip = context.clipboard
    if not isinstance(clip, Clip):
        raise EditorError("the clipboard holds no bricks; copy some first")
    return _float(context, clip, None if x is None else (x, y), floors)


@commands.add("duplicate", "D")
def duplicate(
    context: BoardContext, x: int | None = None, y: int = 0, *, floors: bool = False
) -> Reply:
    """Copy and paste in one, leaving the clipboard alone."""
    clip = edits.copied(context.document, chosen_tiles(context))
    return _float(context, clip, None if x is None else (x, y), floors)


def _float(context: BoardContext, clip: Clip, at: Point | None, floors: bool) -> Reply:
    context.view = context.view.deselected()._replace(
        mode=FloatingBricks(), cursor=at or context.view.cursor, clip=clip, carries_floors=floors
    )
    return land(context) if at or not context.is_interactive else None


@commands.add("floors", "board-paste:f")
def floors_(context: BoardContext) -> Reply:
    """Let the floating paste carry its floor items, or not."""
    context.view = context.view._replace(carries_floors=not context.view.carries_floors)
    return f"Floor items {'come along' if context.view.carries_floors else 'stay behind'}"


@commands.add("land", "board-paste:enter board-paste:p")
def land(context: BoardContext) -> Reply:
    """Put the floating paste down."""
    view = context.view
    if view.clip is None:
        raise EditorError("nothing is floating; paste first")
    context.document = edits.pasted(
        context.document, view.clip, view.cursor, floors=view.carries_floors
    )
    context.view = view.deselected()
    return "Pasted at {},{}".format(*view.cursor)


@commands.add("paste-text", listed=False, repeats=False)
def paste_text(
    context: BoardContext,
    form: str | None = None,
    master: str | None = None,
    target: str | None = None,
) -> Reply:
    """Replace the board with one that was pasted into the terminal as text."""
    from tui_editor.core.bricks.formats.text.forms import read_text

    if form == "letters" and target is None:
        return Prompt("paste-text letters A 1,3")
    try:
        text, codes = context.pasted_text, context.document.codes
        first, *others = read_text(text, form, master=master, target=target, codes=codes)
        board = first.require_board()
    except FormatError as error:
        if form is None and "--from" in str(error):
            return Question("Pasted text", "Which form is this board in?", _TEXT_FORMS)
        raise error.within("pasted text") from None
    board = board._replace(title=board.title or context.document.title)
    context.document = edits.replaced(context.document, board)
    context.view = context.view.deselected()
    rest = f" (the first of {len(others) + 1}; 'convert' reads them all)" if others else ""
    remarks = "".join(f"; {remark.detail}" for remark in first.remarks[:3])
    return f"Replaced the board with the pasted one{rest}{remarks}"
