"""The functions of the public Python API. `tui_editor.core` exports them."""

import contextlib
import dataclasses
import os
from pathlib import Path
from typing import TYPE_CHECKING, cast

from .base.blob import Files, anchored, differing, overlaid, read_bytes
from .base.errors import EditorError, FormatError
from .base.progress import Progress
from .base.text import listed
from .bricks.model.board import Board
from .catalog import load_kinds, new_workspace
from .documents.format import AnyFormat
from .documents.kinds import Kinds
from .documents.origin import Origin
from .documents.storage.draft import AnyDraft, Draft
from .documents.storage.relocating import relocated
from .documents.storage.saving import ChangedOutside
from .documents.storage.saving import save as save_drafts
from .documents.storage.write_locks import write_locks
from .stage.formats.folder import LEVEL_LIMIT

if TYPE_CHECKING:
    from .map_api import Map
    from .stage.document import Stage
    from .stage.model.screen import Screen
    from .stage.walking.reach import Reach, Start

PathLike = str | os.PathLike[str]


def load_board(path: PathLike) -> Board:
    return cast(Board, _load(path, "board").document)


def load_map(path: PathLike) -> Map:
    """Open a Tiled map. Its tilesets, templates and pictures are read when they are first used."""
    from .map_api import loaded_map

    return loaded_map(_load(path, "map"))


def load_stage(path: PathLike) -> Stage:
    """Open a stage. Its screens and art are read when they are first used."""
    return cast("Stage", _load(path, "stage").document)


def load_level(path: PathLike) -> Screen:
    """Load one level file as an engine does: a missing or wrong Key is a FormatError."""
    from .stage.formats.level_file import decode_for_engine

    data = read_bytes(Path(path), LEVEL_LIMIT)
    try:
        return decode_for_engine(data)
    except FormatError as error:
        raise error.within(path) from None


def reach(stage: Stage, start: Start = None) -> Reach:
    """What a stage's walker can get to from a thing's name, or from a screen with X and Y."""
    from .stage.walking.reach import reach_from

    return reach_from(stage, start, Progress())


def save(document: object, path: PathLike, *, replace: bool = False) -> None:
    """Save a document at a path, writing only the files that differ.

    What others have changed there since it was loaded stays, and if both changed one file, it
    refuses. It also refuses to go over a file that isn't of its kind, or over another stage
    with screens that this one lacks. `replace` makes the path hold this document, whatever
    was there.
    """
    document = getattr(document, "document", document)  # a map is given out in a wrapper
    kinds = load_kinds()
    format_ = _format_of(kinds, document, path)
    path = Path(path)
    if not format_.is_storable(document):
        kind = format_.name
        raise EditorError(f"{path}: this {kind}'s fields don't make a {kind} file; nothing saved")
    origin = getattr(document, "origin", Origin())
    known = {} if origin.known is None else origin.known
    files = format_.files(document)
    if (moved := relocated(format_, files, origin.home or path, path)) is not files:
        files = overlaid({}, moved)
        document = format_.read(files)
    with write_locks([path]):
        place = next((place for place in known if _is_same_place(place, path)), None)
        if place and not replace:
            base = known[place]
        else:
            base = _replaceable(format_, path, files)
            if not replace:
                _require_nothing_lost(kinds, format_, path, base, files)
        draft = Draft.of(format_, path, document, base)
        try:
            (update,) = save_drafts([draft]).updates
        except ChangedOutside as error:
            raise EditorError(
                f"{error.path}: changed on disk since it was loaded; nothing saved. "
                "Load it again, or pass replace=True to overwrite it"
            ) from None
    saved = overlaid(base, {name: update.draft.saved.get(name) for name in draft.edited})
    known[place or os.path.realpath(path)] = saved


def _format_of(kinds: Kinds, document: object, path: PathLike) -> AnyFormat:
    own_name = type(document).__name__.lower()  # its likely kind, which spares importing the rest
    for format_ in map(kinds.format, sorted(kinds.names, key=lambda kind: kind not in own_name)):
        if isinstance(document, format_.document_type):
            return format_
    expected = listed([f"a {each.name.title()}" for each in kinds.formats()], "or")
    raise EditorError(f"{path}: expected {expected}, not a {type(document).__name__}")


def _is_same_place(real: str, path: Path) -> bool:
    with contextlib.suppress(OSError):
        return os.path.samefile(real, path)
    return real == os.path.realpath(path)


def _replaceable(format_: AnyFormat, path: Path, files: Files) -> Files:
    """The files at a path that a document from somewhere else would go over, or remove."""
    found = format_.scan(path)
    return {name: blob for name, blob in found.items() if name in files or format_.owns(name)}


def _require_nothing_lost(
    kinds: Kinds, format_: AnyFormat, path: Path, found: Files, files: Files
) -> None:
    kind = format_.name
    if "" in found and not kinds.locator(kind).is_document(path) and path.stat().st_size:
        raise EditorError(f"{path}: not a {kind}; pass replace=True to overwrite it")
    if format_.main_file not in found and (foreign := found.keys() & differing(found, files)):
        raise EditorError(
            f"{path / min(foreign)}: no part of a {kind}; pass replace=True to overwrite it"
        )
    if extra := found.keys() - files.keys():
        raise EditorError(
            f"{path}: has {min(extra)}, which this {kind} lacks; pass replace=True to remove it"
        )


def edit(path: PathLike, *lines: str) -> list[str]:
    """Run editor commands on a document, and save all of them or none. Returns their messages."""
    from .editor.script import ScriptLine, edit_by_script

    steps = [ScriptLine(line, line) for line in lines]
    return edit_by_script(new_workspace, Path(path), steps, dry_run=False)


def _load(path: PathLike, kind: str) -> AnyDraft:
    draft, _ = load_kinds().read(Path(path))
    if draft.format.name != kind:
        raise EditorError(f"{path}: this is a {draft.format.name}, not a {kind}")
    home = Path(anchored(draft.path))
    origin = Origin({os.path.realpath(home): draft.saved}, home)
    return dataclasses.replace(draft, path=home, document=draft.document._replace(origin=origin))
