"""`tui-editor table`: a screen's animation table."""

from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.stage.document import Stage

from .output import PATH, SCREEN, say, say_json, tell


@click.command()
@click.argument("stage", type=PATH)
@click.option("--screen", type=SCREEN, metavar="N", help="The screen whose table to print.")
@click.option("--tick", type=click.IntRange(0), default=0, metavar="T", help="The first tick.")
@click.option("--ticks", type=click.IntRange(1), default=1, metavar="COUNT", help="How many.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON a tick.")
def table(stage: Path, screen: int | None, tick: int, ticks: int, as_json: bool) -> None:
    """Print a screen's animation table: type, x, y and phase."""
    workspace = new_workspace()
    tab = workspace.open(stage)
    if not isinstance(tab.draft.document, Stage):
        raise EditorError(f"{stage}: a {tab.draft.format.name} has no animation table")
    try:
        rows = tab.draft.document.enter(screen or tab.view.screen, tick)
    except FormatError as error:
        raise FormatError(f"{tab.draft.path}/{error}") from None
    for sprite in rows.directory.values():
        if sprite.problem:
            tell(f"{stage}: {sprite.problem}; its phase stays 0")
    for _ in range(ticks):
        if as_json:
            say_json({"tick": rows.tick, "key": rows.key, "rows": rows.rows})
        else:
            say(*rows.lines())
        rows.step()
