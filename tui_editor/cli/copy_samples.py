from pathlib import Path

import click

from ..core.editing.samples import copy_samples
from .output import PATH, tell


@click.command("copy-samples")
@click.argument("folder", type=PATH)
def copy_samples_(folder: Path) -> None:
    """Copy the sample boards and stages into a folder."""
    copy_samples(folder)
    tell(f"Copied the samples; open them with: tui-editor {folder}")
