"""The functions of the public Python API. `tui_editor.core` exports them."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, cast

from .base.blob import read_bytes
from .base.errors import EditorError, FormatError
from .bricks.location import is_document as is_board
from .bricks.model import Board
from .catalog import new_workspace
from .editing.saving import save as save_tabs
from .editing.script import run_script
from .editing.tab import Tab
from .stage.folder import LEVEL_LIMIT, is_own_name

if TYPE_CHECKING:
    from .stage.level import Screen
    from .stage.model import Stage

PathLike = str | os.PathLike[str]

# The stamps of the files that `save` wrote, so that saving an earlier value takes them back.
_saved_here: set[object] = set()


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


def save(document: "Board | Stage", path: PathLike, *, replace: bool = False) -> None:
    """Save a document at a path, writing only the files that differ.

    Without `replace`, it refuses to go over a file that isn't a board, or over a stage with
    screens that this one lacks, and it leaves be what others changed in files that you didn't.
    """
    workspace, path = new_workspace(), Path(path)
    kind = workspace.catalog.kind("board" if isinstance(document, Board) else "stage")
    files, on_disk = kind.files(document), kind.scan(path)
    # Any other file that the document doesn't have is not ours to remove.
    known = {name: blob for name, blob in on_disk.items() if name in files or is_own_name(name)}
    if not replace:
        others = [name for name, blob in known.items() if blob.stamp not in _saved_here]
        if "" in others and not is_board(path) and path.stat().st_size:
            raise EditorError(f"{path}: not a board; pass replace=True to overwrite it")
        if extra := sorted(set(others) - files.keys()):
            raise EditorError(
                f"{path}: has {extra[0]}, which this stage lacks; pass replace=True to remove it"
            )
        known |= {name: files[name] for name in others if files[name].path == known[name].path}
    tab = Tab(workspace, kind, path, document, known)
    changed = tab.changes()
    save_tabs([tab])
    _saved_here.update(blob.stamp for name, blob in kind.scan(path).items() if name in changed)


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
