"""How to recognise a board on disk: by its content, under any name."""

import os
from pathlib import Path

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.locator import Locator

SUFFIX = ".bricks"


class BoardLocator(Locator):
    about = "a sliding-block puzzle"

    def is_document(self, path: Path) -> bool:
        if not os.path.isfile(path):
            return False
        if path.suffix.lower() == SUFFIX:
            return True
        from .formats.board_file import FILE_LIMIT, decode_board

        try:
            return decode_board(read_bytes(path, FILE_LIMIT)).side > 0
        except FormatError:
            return False


LOCATOR = BoardLocator()
