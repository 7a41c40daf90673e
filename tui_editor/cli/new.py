"""`tui-editor new`: a blank document."""

from pathlib import Path

import click

from tui_editor.core.catalog import KINDS, new_workspace
from tui_editor.core.documents.storage.saving import save

from .output import PATH, tell


@click.command()
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("path", type=PATH)
@click.option("--size", help="A board's side in tiles (8), or a screen's pixels (320x180).")
def new(kind: str, path: Path, size: str | None) -> None:
    """Start a board or a stage. Never overwrites."""
    workspace = new_workspace()
    save([workspace.create(workspace.kinds.format(kind), path, size).draft])
    tell(f"Started {path}")
