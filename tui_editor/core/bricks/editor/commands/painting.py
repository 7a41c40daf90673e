"""Putting bricks and floor items on a board, and taking them off."""

import unicodedata
from collections.abc import Iterator
from typing import Annotated

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point, line_between
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.changes import edits
from tui_editor.core.bricks.changes.edits import Brush, Clip, Tiles
from tui_editor.core.bricks.editor.view import BoardTab, Stroke, chosen_tiles
from tui_editor.core.bricks.formats.board_file import encode_title
from tui_editor.core.bricks.model.board import Board, BrickType
from tui_editor.core.editor.command import Commands, Options, Text
from tui_editor.core.editor.replies import Answer, Choice, Prompt, Question, Reply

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


BrushName = Annotated[Brush, Options(_brushes, "Brush")]


@commands.add("paint", _PAINT_KEYS)
def paint(tab: BoardTab, brush: BrushName | None = None) -> Reply:
    """Paint the selection; with a brick brush it becomes one brick."""
    return _paint(tab, chosen_tiles(tab), brush)


def _paint(tab: BoardTab, tiles: Tiles, brush: Brush | None) -> str:
    brush = brush or tab.view.brush
    tab.document = edits.painted(tab.document, tiles, brush)
    tab.view = tab.view.deselected()._replace(brush=brush)
    made = edits.loose_bricks(tab.document, tiles) if brush in edits.BRICK_BRUSHES else []
    what = tab.document.brick_name(made[0]) if made else brush
    return f"Painted {what} on {plural(len(tiles), 'tile')}"


@commands.add("brush", "f")
def brush_(tab: BoardTab, brush: BrushName) -> Reply:
    """Choose the brick type or floor item to paint with."""
    tab.view = tab.view._replace(brush=brush, pen=None)
    return None


@commands.add("draw", "n", repeats=False)
def draw(tab: BoardTab) -> Reply:
    """Put the pen down, so that moving paints, or lift it."""
    if tab.view.pen:
        tab.view = tab.view._replace(pen=None)
        return None
    tab.view = tab.view.deselected()
    reply = _paint(tab, chosen_tiles(tab), None)
    tab.stroke = pen = Stroke(tab.document.id_at(tab.view.cursor))
    tab.view = tab.view._replace(pen=pen)
    return reply


def draw_along(tab: BoardTab, tiles: list[Point]) -> Reply:
    """Carry on the pen's stroke."""
    view, board = tab.view, tab.document
    assert view.pen
    if view.brush in edits.BRICK_BRUSHES:
        tab.document = board.with_ids(dict.fromkeys(tiles, view.pen.brick))
    else:
        tab.document = edits.painted(board, tiles, view.brush)
    tab.stroke = view.pen
    return f"Drew with the {view.brush} brush"


@commands.add("line", "\\")
def line(tab: BoardTab, brush: BrushName | None = None) -> Reply:
    """Paint a line from the rectangle's first corner to the cursor."""
    if tab.view.anchor is None:
        raise EditorError("mark the line's start with 'corner' first")
    return _paint(tab, line_between(tab.view.anchor, tab.view.cursor), brush)


@commands.add("fill", "F")
def fill(tab: BoardTab, brush: BrushName | None = None) -> Reply:
    """Flood the patch of like tiles around the cursor."""
    chosen_tiles(tab)
    return _paint(tab, edits.flooded(tab.document, tab.view.cursor, brush or tab.view.brush), brush)


@commands.add("frame")
def frame(tab: BoardTab) -> Reply:
    """Put a frame round the board, growing it if the outer tiles are in use."""
    side, tab.document = tab.document.side, edits.framed(tab.document)
    grown = tab.document.side
    if grown > side:
        tab.view = tab.view.deselected()._replace(cursor=edits.shift(1, 1)(tab.view.cursor))
    return "Added a frame" + (f", which made the board {grown}×{grown}" if grown > side else "")


@commands.add("retype", "T")
def retype(tab: BoardTab, brick_type: BrickType) -> Reply:
    """Change the type of the selected bricks."""
    tiles = chosen_tiles(tab)
    if not edits.whole_bricks(tab.document, tiles):
        raise EditorError("there is no brick here to retype")
    tab.document = edits.retyped(tab.document, tiles, brick_type)
    return f"Changed the type to {brick_type}"


@commands.add("delete", "x delete")
def delete(tab: BoardTab) -> Reply:
    """Delete the selected bricks or, where there are none, the floor items."""
    board, tiles = tab.document, chosen_tiles(tab)
    taken = edits.whole_bricks(board, tiles)
    tab.document = edits.painted(board, taken or tiles, "no-brick" if taken else "no-floor")
    if tab.document == board:
        raise EditorError("there is nothing here to delete")
    tab.view = tab.view.deselected()
    return f"Deleted {named(board, taken) if taken else 'floor items'}"


def named(board: Board, tiles: Tiles) -> str:
    bricks = {board.id_at(tile) for tile in tiles} - {0}
    return board.brick_name(*bricks) if len(bricks) == 1 else plural(len(bricks), "brick")


@commands.add("title", "N")
def title(tab: BoardTab, text: Text) -> Reply:
    """Set the board's title."""
    text = unicodedata.normalize("NFC", text)  # the format has no combining accents
    encode_title(text)
    tab.document = tab.document._replace(title=text)
    return "Set the title"


@commands.add("copy", "y")
def copy(tab: BoardTab) -> Reply:
    """Copy the selected bricks and floor items."""
    clip = tab.workspace.clipboard = edits.copied(tab.document, chosen_tiles(tab))
    tab.view = tab.view.deselected()
    return "Copied {}×{} tiles".format(*clip.size)


@commands.add("cut", "d")
def cut(tab: BoardTab) -> Reply:
    """Copy, then delete."""
    tab.workspace.clipboard = edits.copied(tab.document, chosen_tiles(tab))
    return str(delete(tab)).replace("Deleted", "Cut")


@commands.add("paste", "p")
def paste(tab: BoardTab, x: int | None = None, y: int = 0, *, floors: bool = False) -> Reply:
    """Float the clipboard at the cursor, or put it straight down at X Y."""
    clip = tab.workspace.clipboard
    if not isinstance(clip, Clip):
        raise EditorError("the clipboard holds no bricks; copy some first")
    return _float(tab, clip, None if x is None else (x, y), floors)


@commands.add("duplicate", "D")
def duplicate(tab: BoardTab, x: int | None = None, y: int = 0, *, floors: bool = False) -> Reply:
    """Copy and paste in one, leaving the clipboard alone."""
    clip = edits.copied(tab.document, chosen_tiles(tab))
    return _float(tab, clip, None if x is None else (x, y), floors)


def _float(tab: BoardTab, clip: Clip, at: Point | None, floors: bool) -> Reply:
    view = tab.view.deselected()._replace(play=None, cursor=at or tab.view.cursor)
    tab.view = view._replace(clip=clip, floating=True, carries_floors=floors)
    return land(tab) if at or not tab.workspace.interactive else None


@commands.add("floors", "board-paste:f")
def floors_(tab: BoardTab) -> Reply:
    """Let the floating paste carry its floor items, or not."""
    tab.view = tab.view._replace(carries_floors=not tab.view.carries_floors)
    return f"Floor items {'come along' if tab.view.carries_floors else 'stay behind'}"


@commands.add("land", "board-paste:enter board-paste:p")
def land(tab: BoardTab) -> Reply:
    """Put the floating paste down."""
    view = tab.view
    if view.clip is None:
        raise EditorError("nothing is floating; paste first")
    tab.document = edits.pasted(tab.document, view.clip, view.cursor, floors=view.carries_floors)
    tab.view = view.deselected()
    return "Pasted at {},{}".format(*view.cursor)


@commands.add("paste-text", listed=False, repeats=False)
def paste_text(
    tab: BoardTab, form: str | None = None, master: str | None = None, target: str | None = None
) -> Reply:
    """Replace the board with one that was pasted into the terminal as text."""
    from tui_editor.core.bricks.formats.text import read_text

    if form == "letters" and target is None:
        return Prompt("paste-text letters A 1,3")
    try:
        text, codes = tab.workspace.pasted_text, tab.document.codes
        first, *others = read_text(text, form, master=master, target=target, codes=codes)
        board = first.require_board()
    except FormatError as error:
        if form is None and "--from" in str(error):
            return Question("Pasted text", "Which form is this board in?", _TEXT_FORMS)
        raise error.within("pasted text") from None
    board = board._replace(title=board.title or tab.document.title)
    tab.document = edits.replaced(tab.document, board)
    tab.view = tab.view.deselected()
    rest = f" (the first of {len(others) + 1}; 'convert' reads them all)" if others else ""
    remarks = "".join(f"; {remark.detail}" for remark in first.remarks[:3])
    return f"Replaced the board with the pasted one{rest}{remarks}"
