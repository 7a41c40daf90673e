"""Opening documents for the subcommands."""

from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import quoted
from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.workspace import Workspace

Area = tuple[int, int, int, int]
AREA = click.option("--area", type=int, nargs=4, metavar="X Y W H", help="A map's part, in tiles.")


def open_at(workspace: Workspace, path: Path, **parts: object) -> AnyTab:
    """Open a document and go to a part of it. Each option is the editor command of its name."""
    tab = workspace.open(path)
    for name, value in parts.items():
        if value is not None:
            if name not in workspace.table:
                raise EditorError(f"{path}: --{name} doesn't apply to a {tab.draft.format.name}")
            words = value if isinstance(value, tuple) else [value]
            workspace.execute(" ".join([name, *map(quoted, words)]))
    return tab
