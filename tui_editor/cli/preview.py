from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError

from .open import run_editor
from .opening import open_at
from .output import PATH, SCREEN


@click.command()
@click.argument("stage", type=PATH)
@click.option("--screen", type=SCREEN, metavar="N", help="The screen to play.")
@click.option("--object", "object_", metavar="NAME", help="Play one object, with its frames.")
def preview(stage: Path, screen: int | None, object_: str | None) -> None:
    """Play a screen or one object, read-only."""
    tab = open_at(stage, screen=screen, object=object_)
    if "tick" not in tab.workspace.table:
        raise EditorError(f"{stage}: a {tab.kind.name} has no animation to preview")
    tab.read_only = True
    tab.workspace.execute("play")
    run_editor(tab.workspace)
