"""The functions of the public Python API. `tui_editor.core` exports them."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, cast

from .base.blob import read_bytes
from .base.errors import EditorError, FormatError
from .bricks.model import Board
from .catalog import new_workspace
from .editing.saving import save as save_tabs
from .editing.script import run_script
from .editing.tab import Tab
from .stage.folder import LEVEL_LIMIT

if TYPE_CHECKING:
    from .stage.level import Screen
    from .stage.model import Stage

PathLike = str | os.PathLike[str]


def load_board(path: PathLike) -> Board:
    return cast(Board, _load(path, "board"))


def load_stage(path: PathLike) -> "Stage":
    """Open a stage. Its screens and art are read when they are first used."""
    return cast("Stage", _load(path, "stage"))


def load_level(path: PathLike) -> "Screen":
    """Load one level file as an engine does: a missing or wrong Key is a FormatError."""
    from .stage.level import decode_for_engine

    data = read_bytes(Path(path), LEVEL_LIMIT)
    try:
        return decode_for_engine(data)
    except FormatError as error:
        raise error.within(path) from None


def save(document: "Board | Stage", path: PathLike) -> None:
    """Make the path hold this document, writing only the files that differ."""
    workspace = new_workspace()
    kind = workspace.catalog.kind("board" if isinstance(document, Board) else "stage")
    on_disk = kind.scan(Path(path))
    # A file that the document doesn't have is not ours to remove.
    known = {name: on_disk[name] for name in kind.files(document) if name in on_disk}
    save_tabs([Tab(workspace, kind, Path(path), document, known)])


def edit(path: PathLike, *lines: str) -> list[str]:
    """Run editor commands on a document, and save all of them or none. Returns their messages."""
    workspace = new_workspace()
    workspace.open(Path(path))
    messages = run_script(workspace, [(line, line) for line in lines])
    save_tabs(workspace.tabs)
    return messages


def _load(path: PathLike, kind: str) -> object:
    tab, _ = new_workspace().read(Path(path))
    if tab.kind.name != kind:
        raise EditorError(f"{path}: this is a {tab.kind.name}, not a {kind}")
    return tab.document
