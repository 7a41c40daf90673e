"""How to recognise a board on disk: by its content, under any name."""

from pathlib import Path

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import FormatError

from .formats.board_file import FILE_LIMIT, decode_board


def is_document(path: Path) -> bool:
    """A file named like a board counts even when damaged, so that the damage is reported."""
    if path.suffix.lower() == ".bricks":
        return path.is_file()
    try:
        return decode_board(read_bytes(path, FILE_LIMIT)).side > 0
    except FormatError:
        return False


def locate(path: Path) -> tuple[Path, str] | None:
    return (path, "") if is_document(path) else None
