"""A board's importers and exporters: text in, and text or a picture out."""

from functools import partial
from pathlib import Path

from tui_editor.core.base.blob import decode_text, read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import plural, shortened, suggestion
from tui_editor.core.bricks.formats.board_file import MAGIC, encode_board
from tui_editor.core.bricks.formats.text.forms import FORMATS, TEXT_LIMIT, read_text
from tui_editor.core.bricks.formats.text.lines import TooLargeError, quoted
from tui_editor.core.bricks.formats.text.own import write_text
from tui_editor.core.bricks.formats.text.sketch import ParsedBoard
from tui_editor.core.bricks.formats.type_codes import type_codes
from tui_editor.core.bricks.location import SUFFIX
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.render.tiles import draw_board
from tui_editor.core.documents.conversion.converter import (
    Conversion,
    Converters,
    Exporter,
    Importer,
    Loss,
    Result,
)
from tui_editor.core.documents.conversion.file_names import file_stem
from tui_editor.core.graphics.theme import THEMES

_ZOOM = 3  # the lowest at which symbols sit in the middle of their tiles
_LARGEST_SIDE = 8000  # a square of 64 million pixels


def _import_text(form: str | None, conversion: Conversion) -> Result:
    """One board becomes the file DEST; many go into the folder DEST."""
    options = conversion.options
    data = read_bytes(conversion.source, TEXT_LIMIT)
    try:
        parsed_boards = read_text(
            decode_text(data),
            form,
            master=options.master,
            target=options.target,
            codes=type_codes(conversion.settings),
        )
    except FormatError as error:
        raise error.within(conversion.source) from None
    if options.board is not None:
        parsed_boards = [_chosen(parsed_boards, options.board, conversion)]
    boards = _kept(parsed_boards, conversion)
    names_a_file = conversion.dest.suffix.lower() == SUFFIX or conversion.dest.is_file()
    wants_one_file = not conversion.dest.is_dir() and (names_a_file or len(parsed_boards) == 1)
    if wants_one_file and len(boards) == 1:
        (board,) = boards.values()
        return Result({conversion.dest: encode_board(board)}, _described(board))
    if names_a_file:
        raise EditorError(
            f"{conversion.source} holds {len(parsed_boards):,} boards; "
            "name a folder for them all, or pick one with --board"
        )
    files = {}
    digits = max(2, len(str(len(parsed_boards))))
    for number, board in conversion.each("board", list(boards.items())):
        name = f"{number:0{digits}}"
        if stem := file_stem(parsed_boards[number - 1].title):
            name += f"-{stem}"
        files[conversion.dest / f"{name}{SUFFIX}"] = encode_board(board)
    return Result(files, plural(len(boards), "board"))


def _kept(parsed_boards: list[ParsedBoard], conversion: Conversion) -> dict[int, Board]:
    """The boards that fit a file, by their numbers in the text. What is lost is reported."""
    boards = {}
    for number, parsed in enumerate(parsed_boards, start=1):
        if isinstance(parsed.board, TooLargeError):
            fate = f"number {number}, {quoted(parsed.title)}, is left out: {parsed.board}"
            conversion.lose(Loss("boards", fate))
        else:
            boards[number] = parsed.board
        for remark in parsed.remarks:
            conversion.lose(Loss(*remark))
    if not boards:
        raise FormatError(f"{conversion.source}: {parsed_boards[0].board}")
    return boards


def _chosen(parsed_boards: list[ParsedBoard], wanted: str, conversion: Conversion) -> ParsedBoard:
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= len(parsed_boards):
        return parsed_boards[int(wanted) - 1]
    titles = [parsed.title for parsed in parsed_boards]
    found = [
        number
        for number, title in enumerate(titles, start=1)
        if title.casefold() == wanted.casefold()
    ]
    if len(found) == 1:
        return parsed_boards[found[0] - 1]
    if found:
        raise EditorError(f"boards {found[0]} and {found[1]} both have that title; give the number")
    hint = suggestion(wanted, titles) or f"; give a title, or a number from 1 to {len(titles):,}"
    raise EditorError(f"{conversion.source}: no board '{shortened(wanted)}'{hint}")


def _is_text(path: Path) -> bool:
    """Anything else is better reported as a damaged board."""
    try:
        data = read_bytes(path, TEXT_LIMIT)
    except FormatError:
        return False
    return path.suffix.lower() != SUFFIX and not data.startswith(MAGIC) and b"\0" not in data


def _export_text(board: Board, conversion: Conversion) -> Result:
    return Result({conversion.dest: write_text(board).encode()}, _described(board))


def _export_png(board: Board, conversion: Conversion) -> Result:
    from tui_editor.core.graphics.image_files import encode_png
    from tui_editor.core.graphics.raster import rasterize

    grid = draw_board(board, _ZOOM, THEMES[conversion.settings.theme])
    unscaled_cell_width = 16 if board.side <= 12 else 10
    cell_width = max(1, round(unscaled_cell_width * conversion.scale))
    side = grid.width * cell_width
    if not 0 < side <= _LARGEST_SIDE:
        mend = "give a lower --scale" if side else "this board has no tiles"
        raise EditorError(
            f"a picture's side is 1 to {_LARGEST_SIDE:,} pixels, not {side:,}; {mend}"
        )
    picture = encode_png(rasterize(grid, cell_width))
    return Result({conversion.dest: picture}, f"{_described(board)}, {side}×{side} pixels")


def _described(board: Board) -> str:
    description = f"a {board.side}×{board.side} board"
    return f"{description}, '{board.title}'" if board.title else description


_TEXT_OPTIONS = ("board", "master", "target")

CONVERTERS = Converters(
    importers=[
        Importer("any-text", (".txt",), _TEXT_OPTIONS, partial(_import_text, None), _is_text),
        *(
            Importer(form, (f".{form}",), _TEXT_OPTIONS, partial(_import_text, form))
            for form in FORMATS
        ),
    ],
    exporters=[
        Exporter("png", (".png",), ("scale",), _export_png),
        Exporter("text", (".txt",), (), _export_text),
    ],
)
