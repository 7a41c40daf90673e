"""The sample boards, maps and stages that ship with the editor."""

import os
from pathlib import Path

from tui_editor.core.base.errors import EditorError


def samples_folder() -> Path:
    package = Path(__file__).parents[2]
    installed = package / "sample_levels"
    return installed if installed.is_dir() else package.parent / "sample_levels"  # a checkout


def sample_copies(folder: Path) -> dict[Path, bytes]:
    """The files of a copy of the samples in a folder, unless it would overwrite anything."""
    source = samples_folder()
    for entry in sorted(source.iterdir()):
        if os.path.lexists(folder / entry.name):
            raise EditorError(f"{folder / entry.name}: already exists; choose another folder")
    files = filter(Path.is_file, source.rglob("*"))
    return {folder / file.relative_to(source): file.read_bytes() for file in files}
