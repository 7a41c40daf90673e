"""The Bricks Editor's binary format, as docs/formats.md gives it."""

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.model.board import DEFAULT_CODES, MAX_SIDE, Board

MAGIC = b"\x01"
FILE_LIMIT = MIB
_TITLE_ENCODING = ("cp1252", "surrogateescape")


def decode_board(data: bytes, codes: bytes = DEFAULT_CODES) -> Board:
    """Read a board. Encoding the result gives the same bytes."""
    position = 0

    def take(count: int, what: str) -> bytes:
        nonlocal position
        if position + count > len(data):
            wanted = f"{what} ({plural(count, 'byte')} from byte {position})"
            raise FormatError(f"byte {len(data)}: the file ends early; expected {wanted}")
        position += count
        return data[position - count : position]

    def take_byte(what: str) -> int:
        return take(1, what)[0]

    if take(1, "the value 1 that starts a board") != MAGIC:
        raise FormatError(f"byte 0: not a board; expected the value 1, found {data[0]}")
    title = take(take_byte("the title's length"), "the title")
    types = take(take_byte("the highest brick id"), "the brick types")
    side = take_byte("the board's side")
    if side > MAX_SIDE:
        raise FormatError(f"byte {position - 1}: a side of {side} is over the limit of {MAX_SIDE}")
    tiles = take(2 * side * side, f"{side}×{side} tiles")
    ids, forms, tail = tiles[::2], tiles[1::2], data[position:]
    return Board(title.decode(*_TITLE_ENCODING), types, side, ids, forms, tail, codes)


def encode_board(board: Board) -> bytes:
    title = encode_title(board.title)
    tiles = bytearray(2 * len(board.ids))
    tiles[::2], tiles[1::2] = board.ids, board.forms
    head = [*MAGIC, len(title), *title, len(board.types), *board.types, board.side]
    return bytes(head) + tiles + board.tail


def encode_title(title: str) -> bytes:
    """A title's bytes, or the reason why the format can't hold it."""
    try:
        data = title.encode(*_TITLE_ENCODING)
    except UnicodeEncodeError as error:
        raise EditorError(
            f"a board's title is stored as Windows-1252, which has no '{title[error.start]}'"
        ) from None
    if len(data) > 255:
        raise EditorError(f"a board's title holds at most 255 bytes, and this one has {len(data)}")
    return data
