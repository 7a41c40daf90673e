from pathlib import Path

import click

from ..core.editing.samples import copy_samples
from .output import PATH, tell


@click.command()
@click.argument("folder", type=PATH)
def samples(folder: Path) -> None:
    """Copy the sample boards and stages into a folder."""
    copy_samples(folder)
    tell(f"Copied the samples; open them with: tui-editor {folder}")
