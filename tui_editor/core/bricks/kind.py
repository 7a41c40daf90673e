"""Boards, as a kind of document."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType

from tui_editor.core.base.blob import Blob, Files
from tui_editor.core.base.errors import EditorError, FormatError, Problem
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import suggestion
from tui_editor.core.documents.merging import FileMerge
from tui_editor.core.editor.command import Command
from tui_editor.core.editor.kind import Kind, Shown, Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.settings import Settings, settings_path

from .editor import display
from .editor.commands import COMMANDS, playing
from .editor.verdicts import Adviser
from .editor.view import BoardTab, BoardView, Layout, settled
from .formats.board_file import FILE_LIMIT, decode_board, encode_board
from .model.board import BRICK_TYPES, DEFAULT_CODES, FLOOR_BITS, Board
from .render.picture import draw_board

_DEFAULT_SIDE = 8
_SLIDES_A_SECOND = 6


class BoardKind(Kind[Board, BoardView]):
    name = "board"
    about = "a sliding-block puzzle"
    new_name = "untitled.bricks"
    main_file = ""
    core_files = (main_file,)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.codes = _type_codes(settings)
        self.adviser = Adviser(settings.live_solver)

    def scan(self, path: Path) -> Files:
        return {"": Blob.on_disk(str(path), FILE_LIMIT)} if os.path.isfile(path) else {}

    def read(self, files: Files) -> Board:
        if "" not in files:
            raise FormatError("no such file")
        return decode_board(files[""].data, self.codes)

    def files(self, document: Board) -> Files:
        return {"": Blob(partial(encode_board, document))}

    def blank(self, title: str, size: str | None) -> Board:
        if size is not None and not (size.isascii() and size.isdigit() and len(size) < 10):
            raise EditorError(f"a board's size is its side in tiles, such as 8, not '{size}'")
        title = title.encode("cp1252", "ignore").decode("cp1252")
        return Board.empty(int(size or _DEFAULT_SIDE), title[:255], self.codes)

    def summary(self, document: Board) -> str:
        return f"{document.title}, {document.side}×{document.side}".removeprefix(", ")

    def problems(self, document: Board) -> Iterable[Problem]:
        from .checks import problems

        return problems(document)

    def differences(self, old: Board, new: Board) -> list[str]:
        from .changes.diff import differences

        return differences(old, new)

    def merger(self, document: Board, name: str) -> FileMerge | None:
        from .changes.merge.board import merge_board

        return partial(merge_board, codes=self.codes)

    def conversions(self) -> ModuleType:
        from . import conversions

        return conversions

    def shown(self, tab: BoardTab, size: Point, plain: bool) -> Shown:
        board = tab.document
        # In plain text only outlines tell bricks apart, and those need two rows a tile.
        zoom = max(Layout.of(board.side, size).zoom, 2 if plain else 1)
        return Shown(self.summary(board), draw_board(board, min(zoom, 3), tab.theme), ())

    def described(self, tab: BoardTab) -> dict[str, object]:
        board = tab.document
        bricks = [
            {
                "id": id_,
                "type": board.type_of(id_),
                "code": board.type_code(id_),
                "tiles": sorted(at),
            }
            for id_, at in board.bricks().items()
        ]
        floors = [
            {"tile": tile, "floor": board.floor_at(tile), "code": board.form_at(tile) & FLOOR_BITS}
            for tile in board.area.points()
            if board.floor_at(tile) != "none"
        ]
        return {"title": board.title, "size": board.side, "bricks": bricks, "floors": floors}

    def thumbnail(self, document: Board, size: Point, theme: Theme, seconds: float) -> Grid:
        return draw_board(document, Layout.of(document.side, size).zoom, theme)

    def commands(self) -> Iterable[Command]:
        return COMMANDS

    def first_view(self, document: Board) -> BoardView:
        return BoardView()

    def settled(self, tab: BoardTab) -> BoardView:
        return settled(tab)

    def revisited(self, view: BoardView, earlier: BoardView | None) -> BoardView:
        return view.deselected()._replace(cursor=(earlier or view).cursor)

    def modes(self, view: BoardView) -> Sequence[str]:
        return ("play",) if view.play else ("board-paste", "board") if view.floating else ("board",)

    def draw(self, tab: BoardTab) -> Grid:
        return display.draw(tab)

    def panel(self, tab: BoardTab, size: Point) -> Panel:
        return display.panel(tab, size)

    def wants_panel(self, tab: BoardTab, window: Point) -> bool:
        return window[0] >= 80

    def status(self, tab: BoardTab) -> Status:
        return display.status(tab, self.adviser.note(tab))

    def pace(self, tab: BoardTab) -> float:
        return _SLIDES_A_SECOND if tab.view.play and tab.view.play.running else 0

    def advance(self, tab: BoardTab, ticks: int) -> None:
        playing.advance(tab, ticks)

    def follow(self, tab: BoardTab) -> None:
        self.adviser.follow(tab)

    def close(self) -> None:
        self.adviser.close()


def _type_codes(settings: Settings) -> bytes:
    """The type codes, as the user's [brick_types] table renumbers them."""
    codes = dict(zip(map(str, BRICK_TYPES), DEFAULT_CODES, strict=True))
    for name, code in settings.brick_types.items():
        if name not in codes:
            hint = suggestion(name, codes) or f"; use {', '.join(codes)}"
            raise FormatError(f"{settings_path()}: brick_types.{name}: unknown type{hint}")
        codes[name] = code
    for name, code in settings.brick_types.items():
        if twin := next((other for other in codes if other != name and codes[other] == code), None):
            raise FormatError(
                f"{settings_path()}: brick_types.{name}: {twin} is {code} too; renumber both"
            )
    return bytes(codes.values())


KIND = BoardKind
