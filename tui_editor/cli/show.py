"""`tui-editor show`: a document as a picture, or as data."""

from pathlib import Path

import click

from tui_editor.core.base.errors import FormatError
from tui_editor.core.catalog import new_workspace

from .opening import AREA, Area, open_at
from .output import PATH, SCREEN, say_json
from .pictures import print_document


@click.command()
@click.argument("path", type=PATH)
@click.option("--screen", type=SCREEN, metavar="N", help="Which screen of a stage.")
@AREA
@click.option("--tick", type=click.IntRange(0), metavar="T", help="The moment; ms in a map.")
@click.option("--json", "as_json", is_flag=True, help="Print data instead of a picture.")
def show(
    path: Path, screen: int | None, area: Area | None, tick: int | None, as_json: bool
) -> None:
    """Print a board, a map or a screen: in colour on a terminal, and as plain text in a pipe."""
    workspace = new_workspace()
    tab = open_at(workspace, path, screen=screen, area=area, tick=tick)
    try:
        if as_json:
            say_json({"kind": tab.draft.format.name, **tab.editor.described(tab.context())})
        else:
            print_document(workspace)
    except FormatError as error:
        raise workspace.kinds.placed(error, tab.draft.format, tab.draft.path) from None
