"""What a board is imported from and exported to."""

from functools import partial
from pathlib import Path

from ..base.blob import decode_text, read_bytes
from ..base.errors import EditorError, FormatError
from ..base.text import plural, shortened, suggestion
from ..base.theme import THEMES
from ..editing.conversion import Exporter, Importer, Job, Result, file_stem
from .codec import MAGIC, encode_board
from .kind import BoardKind
from .model import Board
from .picture import draw_board
from .text import FORMATS, TEXT_LIMIT, read_boards, write_text

_SUFFIX = ".bricks"
_ZOOM = 3  # the lowest at which symbols sit in the middle of their tiles
_LARGEST_SIDE = 8000  # a square of 64 million pixels


def _import_text(form: str | None, job: Job) -> Result:
    """One board becomes the file DEST; many go into the folder DEST."""
    options, data = job.options, read_bytes(job.source, TEXT_LIMIT)
    try:
        boards = read_boards(
            decode_text(data),
            form,
            master=options.master,
            target=options.target,
            codes=BoardKind(job.settings).codes,
        )
    except FormatError as error:
        raise error.within(job.source) from None
    if options.board is not None:
        boards = [_picked(boards, options.board, job)]
    if len(boards) == 1 and not job.dest.is_dir():
        return Result({job.dest: encode_board(boards[0])}, _described(boards[0]))
    if job.dest.suffix.lower() == _SUFFIX or job.dest.is_file():
        raise EditorError(
            f"{job.source} holds {len(boards):,} boards; "
            "name a folder for them all, or pick one with --board"
        )
    files, digits = {}, max(2, len(str(len(boards))))
    for number, board in enumerate(job.each("board", boards), start=1):
        name = "-".join(filter(None, [f"{number:0{digits}}", file_stem(board.title)]))
        files[job.dest / f"{name}{_SUFFIX}"] = encode_board(board)
    return Result(files, plural(len(boards), "board"))


def _picked(boards: list[Board], wanted: str, job: Job) -> Board:
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= len(boards):
        return boards[int(wanted) - 1]
    found = [n for n, b in enumerate(boards, start=1) if b.title.casefold() == wanted.casefold()]
    if len(found) == 1:
        return boards[found[0] - 1]
    if found:
        raise EditorError(f"boards {found[0]} and {found[1]} both have that title; give the number")
    hint = suggestion(wanted, (board.title for board in boards))
    hint = hint or f"; give a title, or a number from 1 to {len(boards):,}"
    raise EditorError(f"{job.source}: no board '{shortened(wanted)}'{hint}")


def _is_text(path: Path) -> bool:
    """Anything else is better reported as a damaged board."""
    try:
        data = read_bytes(path, TEXT_LIMIT)
    except FormatError:
        return False
    return path.suffix.lower() != _SUFFIX and not data.startswith(MAGIC) and b"\0" not in data


def _export_text(board: Board, job: Job) -> Result:
    return Result({job.dest: write_text(board).encode()}, _described(board))


def _export_png(board: Board, job: Job) -> Result:
    from ..base.image_files import encode_png
    from ..base.raster import rasterize

    grid = draw_board(board, _ZOOM, THEMES[job.settings.theme])
    cell_width = max(1, round((16 if board.side <= 12 else 10) * job.scale))
    if not 0 < (side := grid.width * cell_width) <= _LARGEST_SIDE:
        mend = "give a lower --scale" if side else "this board has no tiles"
        raise EditorError(
            f"a picture's side is 1 to {_LARGEST_SIDE:,} pixels, not {side:,}; {mend}"
        )
    picture = encode_png(rasterize(grid, cell_width))
    return Result({job.dest: picture}, f"{_described(board)}, {side}×{side} pixels")


def _described(board: Board) -> str:
    return f"a {board.side}×{board.side} board" + (f", '{board.title}'" if board.title else "")


_TEXT_OPTIONS = ("board", "master", "target")

IMPORTERS = (
    Importer("any-text", (".txt",), _TEXT_OPTIONS, partial(_import_text, None), _is_text),
    *(
        Importer(form, (f".{form}",), _TEXT_OPTIONS, partial(_import_text, form))
        for form in FORMATS
    ),
)
EXPORTERS = (
    Exporter("png", (".png",), ("scale",), _export_png),
    Exporter("text", (".txt",), (), _export_text),
)
