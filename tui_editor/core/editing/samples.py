"""The sample boards and stages that ship with the editor."""

import os
from pathlib import Path

from ..base.errors import EditorError
from ..base.writer import write_files


def samples_folder() -> Path:
    package = Path(__file__).parents[2]
    installed = package / "sample_levels"
    return installed if installed.is_dir() else package.parent / "sample_levels"  # a checkout


def copy_samples(folder: Path) -> None:
    """Copy the samples into a folder, unless that would overwrite anything."""
    source = samples_folder()
    for entry in sorted(source.iterdir()):
        if os.path.lexists(folder / entry.name):
            raise EditorError(f"{folder / entry.name}: already exists; choose another folder")
    files = filter(Path.is_file, source.rglob("*"))
    write_files({folder / file.relative_to(source): file.read_bytes() for file in files})
