"""Printing documents as pictures: in colour on a terminal, and as plain text in a pipe."""

import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.storage.draft import Draft
from tui_editor.core.editor.editor import Shown
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.terminal.colour import Capabilities
from tui_editor.core.graphics.terminal.pen import printed

from .output import say

if TYPE_CHECKING:  # `show` has no use for what `diff` reads
    from tui_editor.core.documents.single_file import DocumentPart

_GUTTER = 3  # columns between two pictures


def print_document(workspace: Workspace) -> None:
    """The part of the current document that is in view."""
    columns, rows = shutil.get_terminal_size()
    shown = _shown(workspace, (columns, max(4, rows - 2)))
    say(shown.heading)
    click.echo(printed(Fitter().fit(shown.picture), _capabilities(workspace)))
    if _is_plain(workspace) and shown.details:
        say(*shown.details)


def print_side_by_side(pairs: Sequence[Sequence[DocumentPart | None]]) -> None:
    """Each pair is before and after."""
    workspace = new_workspace()
    columns, rows = shutil.get_terminal_size()
    size = (max(8, (columns - _GUTTER) // 2), max(4, rows - 3))
    for before, after in pairs:
        if before is None and after is None:
            continue
        left = _headed(workspace, "Before", before, size)
        right = _headed(workspace, "After", after, size)
        whole = (left.width + _GUTTER + right.width, max(left.height, right.height))
        both = Grid.blank(whole, workspace.shared.theme.paper)
        both.blit(left, 0, 0)
        both.blit(right, left.width + _GUTTER, 0)
        click.echo("\n" + printed(both, _capabilities(workspace)))


def _headed(workspace: Workspace, label: str, part: DocumentPart | None, size: Point) -> Grid:
    """A part's picture under a line that names it."""
    heading, picture = "no file", Grid([], 0)
    if part:
        workspace.show(workspace.new_tab(Draft.of(part.format, part.path, part.document, {})))
        workspace.execute(part.goto)
        try:
            shown = _shown(workspace, size)
            heading, picture = shown.heading, Fitter().fit(shown.picture)
        except FormatError:
            heading = "damaged"
    theme, (width, _) = workspace.shared.theme, size
    grid = Grid.blank((max(width, picture.width), picture.height + 1), theme.paper)
    grid.write(0, 0, [(f"{label}: {heading}", theme.ink)], theme.paper)
    grid.blit(picture, 0, 1)
    return grid


def _shown(workspace: Workspace, size: Point) -> Shown:
    tab = workspace.tab
    return tab.renderer.shown(tab.context(), size, _is_plain(workspace))


def _is_plain(workspace: Workspace) -> bool:
    return _capabilities(workspace).depth == "none"


def _capabilities(workspace: Workspace) -> Capabilities:
    capabilities = workspace.shared.capabilities
    return capabilities if sys.stdout.isatty() else capabilities._replace(depth="none")
