"""`tui-editor new`: a blank document."""

from pathlib import Path

import click

from tui_editor.core.catalog import KINDS, new_workspace
from tui_editor.core.documents.starting import NewOptions
from tui_editor.core.documents.storage.saving import save

from .output import PATH, tell


@click.command()
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("path", type=PATH)
@click.option(
    "--size",
    help="A board's side in tiles (8), a screen's pixels (320x180), or a map's tiles (40x24).",
)
@click.option("--tileset", type=PATH, metavar="FILE", help="A map's picture, .tsx or .tsj.")
@click.option(
    "--tile",
    metavar="WxH[+MARGIN+SPACING]",
    help="A tile's pixels. Without it, they are guessed from the picture.",
)
def new(kind: str, path: Path, size: str | None, tileset: Path | None, tile: str | None) -> None:
    """Start a board, a map or a stage. Never overwrites.

    A map is JSON if PATH ends in .tmj or .json, and otherwise TMX.
    """
    workspace = new_workspace()
    format_ = workspace.kinds.format(kind)
    draft = workspace.create(format_, path, NewOptions(size, tileset, tile)).draft
    save([draft])
    tell(f"Started {path}: {format_.summary(draft.document)}" if tileset else f"Started {path}")
