"""`tui-editor git-setup`: make git diff and merge this clone's levels by their meaning."""

import click

from tui_editor.core.catalog import kinds_for_git
from tui_editor.core.documents.drivers.setup import served_documents, set_up_git

from .output import say


@click.command("git-setup")
def git_setup() -> None:
    """Make git diff and merge levels by their meaning.

    Run it once in each clone. Running it again is safe, and is needed after moving tui-editor.
    """
    kinds = kinds_for_git()
    top = set_up_git(kinds)
    say(f"Git now diffs and merges {served_documents(kinds)} in {top} with tui-editor")
