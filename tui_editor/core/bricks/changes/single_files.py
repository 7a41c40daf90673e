"""A board as `diff`, `merge` and git meet it."""

from tui_editor.core.bricks.formats.board_file import MAGIC
from tui_editor.core.bricks.location import LOCATOR, SUFFIX
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.documents.single_file import DocumentFile


class BoardFile(DocumentFile):
    about = "a board"
    locator = LOCATOR
    suffix = SUFFIX
    starts = (MAGIC,)

    def listing(self, document: Board) -> list[str]:
        from .diff import listing

        return listing(document)


SINGLE_FILES = (BoardFile,)
