import shutil
import sys
from pathlib import Path

import click

from tui_editor.core.base.errors import FormatError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.pen import printed

from .opening import open_at
from .output import PATH, SCREEN, say, say_json


@click.command()
@click.argument("path", type=PATH)
@click.option("--screen", type=SCREEN, metavar="N", help="Which screen of a stage.")
@click.option("--tick", type=click.IntRange(0), metavar="T", help="The moment to show.")
@click.option("--json", "as_json", is_flag=True, help="Print data instead of a picture.")
def show(path: Path, screen: int | None, tick: int | None, as_json: bool) -> None:
    """Print a board or a screen. It is in colour on a terminal, and plain text in a pipe."""
    workspace = new_workspace()
    tab = open_at(workspace, path, screen=screen, tick=tick)
    capabilities = (
        workspace.shared.capabilities
        if sys.stdout.isatty()
        else workspace.shared.capabilities._replace(depth="none")
    )
    columns, rows = shutil.get_terminal_size()
    try:
        if as_json:
            return say_json({"kind": tab.draft.format.name, **tab.editor.described(tab.context())})
        shown = tab.renderer.shown(
            tab.context(), (columns, max(4, rows - 2)), capabilities.depth == "none"
        )
    except FormatError as error:
        raise FormatError(f"{tab.draft.path}/{error}") from None
    say(shown.heading)
    click.echo(printed(Fitter().fit(shown.picture), capabilities))
    if capabilities.depth == "none" and shown.details:
        say(*shown.details)
    return None
