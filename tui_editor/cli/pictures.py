"""Printing documents as pictures: in colour on a terminal, and as plain text in a pipe."""

import shutil
import sys
from collections.abc import Sequence
from textwrap import wrap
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
from tui_editor.core.graphics.terminal.capabilities import Capabilities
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
    theme, width = workspace.shared.theme, max(8, (columns - _GUTTER) // 2)
    size = (width, max(4, rows - 3))
    for before, after in pairs:
        if before is None and after is None:
            continue
        old_heading, left = _drawn(workspace, before, size)
        new_heading, right = _drawn(workspace, after, size)
        headings = wrap(f"Before: {old_heading}", width), wrap(f"After: {new_heading}", width)
        top, middle = max(map(len, headings)), max(width, left.width) + _GUTTER
        whole = (middle + max(width, right.width), top + max(left.height, right.height))
        both = Grid.blank(whole, theme.paper)
        for x, heading, picture in zip((0, middle), headings, (left, right), strict=True):
            for y, line in enumerate(heading):
                both.write(x, y, [(line, theme.ink)], theme.paper)
            both.blit(picture, x, top)
        click.echo("\n" + printed(both, _capabilities(workspace)))


def _drawn(workspace: Workspace, part: DocumentPart | None, size: Point) -> tuple[str, Grid]:
    """A part's heading and picture."""
    if not part:
        return "no file", Grid([], 0)
    workspace.show(workspace.new_tab(Draft.of(part.format, part.path, part.document, {})))
    workspace.execute(part.goto)
    try:
        shown = _shown(workspace, size)
        return shown.heading, Fitter().fit(shown.picture)
    except FormatError:
        return "damaged", Grid([], 0)


def _shown(workspace: Workspace, size: Point) -> Shown:
    tab = workspace.tab
    return tab.renderer.shown(tab.context(), size, _is_plain(workspace))


def _is_plain(workspace: Workspace) -> bool:
    return _capabilities(workspace).depth == "none"


def _capabilities(workspace: Workspace) -> Capabilities:
    capabilities = workspace.shared.capabilities
    return capabilities if sys.stdout.isatty() else capabilities._replace(depth="none")
