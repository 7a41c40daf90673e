"""`tui-editor preview`: an animation, playing read-only."""

from dataclasses import replace
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError
from tui_editor.core.catalog import new_workspace

from .open import run_editor
from .opening import AREA, Area, open_at
from .output import PATH, SCREEN


@click.command()
@click.argument("path", type=PATH)
@click.option("--screen", type=SCREEN, metavar="N", help="The screen to play.")
@click.option("--object", "object_", metavar="NAME", help="Play one object, with its frames.")
@AREA
def preview(path: Path, screen: int | None, object_: str | None, area: Area | None) -> None:
    """Play a map, a stage's screen or one of its objects, read-only."""
    workspace = new_workspace()
    tab = open_at(workspace, path, screen=screen, object=object_, area=area)
    if "tick" not in workspace.table:
        raise EditorError(f"{path}: a {tab.draft.format.name} has no animation to preview")
    tab.draft = replace(tab.draft, is_read_only=True)
    workspace.execute("play")
    run_editor(workspace)
