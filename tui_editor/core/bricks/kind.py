"""Boards as storage sees them."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tui_editor.core.base.blob import Blob, Files
from tui_editor.core.base.errors import EditorError, FormatError, Problem
from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.format import Format
from tui_editor.core.documents.merge.rules import MergeRules
from tui_editor.core.documents.merge.three_way import FileMerge
from tui_editor.core.settings.user_settings import Settings

from .checks import problems
from .formats.board_file import FILE_LIMIT, decode_board, encode_board
from .formats.type_codes import type_codes
from .model.board import Board

_DEFAULT_SIDE = 8


class BoardFormat(Format[Board]):
    name = "board"
    new_name = "untitled.bricks"
    document_type = Board

    def __init__(self, read_settings: Callable[[], Settings]) -> None:
        super().__init__(read_settings)
        self.codes = type_codes(read_settings())

    def scan(self, path: Path) -> Files:
        return {"": Blob.on_disk(str(path), FILE_LIMIT)} if os.path.isfile(path) else {}

    def read(self, files: Files) -> Board:
        if "" not in files:
            raise FormatError("no such file")
        return decode_board(files[""].data, self.codes)

    def files(self, document: Board) -> Files:
        return {"": Blob(partial(encode_board, document))}

    def is_storable(self, document: Board) -> bool:
        """A board is a plain tuple, so a program can put anything in it."""
        try:
            return decode_board(encode_board(document), document.codes) == document
        except TypeError, ValueError, AttributeError, FormatError:
            return False

    def blank(self, title: str, size: str | None) -> Board:
        if size is not None and not (size.isascii() and size.isdigit() and len(size) < 10):
            raise EditorError(f"a board's size is its side in tiles, such as 8, not '{size}'")
        title = title.encode("cp1252", "ignore").decode("cp1252")
        return Board.empty(int(size or _DEFAULT_SIDE), title[:255], self.codes)

    def summary(self, document: Board) -> str:
        return document.summary

    def problems(self, document: Board, path: Path, progress: Progress) -> Iterable[Problem]:
        return problems(document)

    def differences(self, old: Board, new: Board) -> list[str]:
        from .changes.diff import differences

        return differences(old, new)

    def merge_rules(self) -> MergeRules[Board]:
        return _BoardMergeRules(self.codes)


class _BoardMergeRules(MergeRules[Board]):
    def __init__(self, codes: bytes) -> None:
        self._codes = codes

    def merger(self, name: str, *documents: Board) -> FileMerge | None:
        from .changes.merge.board import merge_board

        return partial(merge_board, codes=self._codes)


FORMAT = BoardFormat
