"""`tui-editor open`: the editor itself."""

import gc
import sys
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.opening import open_path
from tui_editor.core.editor.replies import Response
from tui_editor.core.editor.workspace import Workspace

from .output import PATH, tell


@click.command("open")
@click.argument("paths", nargs=-1, type=PATH)
def open_(paths: tuple[Path, ...]) -> None:
    """Open the editor. This is what happens when no command is named."""
    workspace = new_workspace()
    replies = [open_path(workspace, path) for path in paths or [Path()]]
    if workspace.tabs:
        workspace.show(workspace.tabs[0])
    run_editor(workspace, next(filter(None, replies), None))


def run_editor(workspace: Workspace, first: Response = None) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise EditorError(
            "the editor needs a terminal (try ssh -t); 'show' and 'edit' work without"
        )
    gc.disable()  # until the editor is up: importing Textual makes no garbage to find
    try:
        from tui_editor.ui.run import run
    except ModuleNotFoundError as error:
        if error.name not in ("termios", "fcntl"):
            raise
        raise EditorError(
            "the editor needs a Unix terminal, such as WSL's; the other commands work here"
        ) from None

    status, messages = run(workspace, first)
    for message in messages:
        tell(message)
    sys.exit(status)
