"""What a save does to a stage, besides writing it."""

from collections.abc import Collection
from pathlib import Path

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.git.running import git
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.census import Census
from tui_editor.core.stage.formats.folder import MANIFEST, MANIFEST_LIMIT, level_name
from tui_editor.core.stage.formats.manifest_file import decode_manifest

from .format_number import with_right_format

_EMPTY = Census(stored_key=0, objects=0, boxes=0)


def finished(
    stage: Stage, root: Path, saved: Files, changed: Collection[str], progress: Progress
) -> Stage:
    """The stage with right Keys and format, and no empty level file that git would list as new."""
    if MANIFEST in changed and len(stage.manifest_file.data) > MANIFEST_LIMIT:
        raise EditorError(f"{root / MANIFEST}: over the limit of {MANIFEST_LIMIT:,} bytes")
    files = stage.files()
    emptied = set()
    for number in NUMBERS:
        name = level_name(number)
        if name in changed and name in files and stage.census(number) == _EMPTY:
            emptied.add(name)
    if emptied and (new := emptied & _untracked(root)):
        stage = stage.with_files(dict.fromkeys(new))
    for number in progress.each(stage.used_screens()):
        if stage.needs_key(number):
            stage = stage.with_screen(number, stage.screen(number))
    if MANIFEST in changed and _stored_format(saved) > stage.manifest.format:
        return with_right_format(stage)  # undo brought back an older stage.toml
    return with_right_format(stage, (number for number in NUMBERS if level_name(number) in changed))


def _stored_format(saved: Files) -> int:
    try:
        return saved[MANIFEST].decoded("manifest", decode_manifest).format
    except KeyError, FormatError:
        return 0


def _untracked(root: Path) -> set[str]:
    """A tracked file stays, since git merges a changed file by meaning and a deleted one not."""
    try:
        found = git("ls-files", "-z", "--others", "--exclude-standard", folder=root)
    except EditorError:
        return set()
    return set(found.lower().split("\0"))
