"""`tui-editor copy-samples`: the samples, in a folder of the user's."""

from pathlib import Path

import click

from tui_editor.core.base.writer import write_files
from tui_editor.core.editor.samples import sample_copies

from .output import PATH, tell


@click.command("copy-samples")
@click.argument("folder", type=PATH)
def copy_samples(folder: Path) -> None:
    """Copy the sample boards, maps and stages into a folder."""
    write_files(sample_copies(folder))
    tell(f"Copied the samples; open them with: tui-editor {folder}")
