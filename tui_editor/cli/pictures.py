"""Printing documents as pictures: in colour on a terminal, and as plain text in a pipe."""

import os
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
from tui_editor.core.graphics.survey.answers import UNKNOWN_SIZE
from tui_editor.core.graphics.terminal.pen import printed

from .output import say, tell

if TYPE_CHECKING:  # `show` has no use for what `diff` reads
    from tui_editor.core.documents.single_file import DocumentPart

_GUTTER = 3  # columns between two pictures


def print_document(workspace: Workspace) -> None:
    """The part of the current document that is in view."""
    columns, rows = shutil.get_terminal_size()
    printer = _Printer(workspace)
    shown, grid = printer.drawn((columns, max(4, rows - 2)))
    say(shown.heading)
    printer.print(grid)
    if printer.is_plain and shown.details:
        say(*shown.details)


def print_side_by_side(pairs: Sequence[Sequence[DocumentPart | None]]) -> None:
    """Each pair is before and after."""
    workspace = new_workspace()
    printer = _Printer(workspace)
    columns, rows = shutil.get_terminal_size()
    theme, width = workspace.shared.theme, max(8, (columns - _GUTTER) // 2)
    size = (width, max(4, rows - 3))
    for before, after in pairs:
        if before is None and after is None:
            continue
        old_heading, left = printer.drawn_part(before, size)
        new_heading, right = printer.drawn_part(after, size)
        headings = wrap(f"Before: {old_heading}", width), wrap(f"After: {new_heading}", width)
        top, middle = max(map(len, headings)), max(width, left.width) + _GUTTER
        whole = (middle + max(width, right.width), top + max(left.height, right.height))
        both = Grid.blank(whole, theme.paper)
        for x, heading, picture in zip((0, middle), headings, (left, right), strict=True):
            for y, line in enumerate(heading):
                both.write(x, y, [(line, theme.ink)], theme.paper)
            both.blit(picture, x, top)
        click.echo()
        printer.print(both)


class _Printer:
    """The terminal is asked what it can show only once there is a picture that could gain by it."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._shared = shared = workspace.shared
        if not sys.stdout.isatty():
            shared.adapt(settings=shared.settings._replace(colours="none"))
        self.is_plain = shared.capabilities.depth == "none"
        self._may_ask = not self.is_plain

    def drawn(self, size: Point) -> tuple[Shown, Grid]:
        """The current document."""
        tab = self._workspace.tab
        shown = tab.renderer.shown(tab.context(), size, self.is_plain)
        if shown.picture.has_pixels and self._may_ask:
            self._may_ask = False
            self._ask(size)
            return self.drawn(size)
        return shown, Fitter().fit(shown.picture, self._shared.capabilities)

    def drawn_part(self, part: DocumentPart | None, size: Point) -> tuple[str, Grid]:
        """Its heading and picture."""
        if not part:
            return "no file", Grid([], 0)
        workspace = self._workspace
        workspace.show(workspace.new_tab(Draft.of(part.format, part.path, part.document, {})))
        workspace.execute(part.goto)
        try:
            shown, grid = self.drawn(size)
            return shown.heading, grid
        except FormatError:
            return "damaged", Grid([], 0)

    def print(self, grid: Grid) -> None:
        capabilities, largest_sixel = self._shared.capabilities, self._shared.answers.largest_sixel
        images = b""
        if grid.viewports:
            from tui_editor.core.graphics.protocols.printing import printed_images

            images = printed_images(grid, capabilities, largest_sixel)
        click.echo(printed(grid, capabilities) + "\n" + images.decode(), nl=False)

    def _ask(self, size: Point) -> None:
        from .asking import ask_terminal

        answers = ask_terminal(sys.stdout)
        if answers.pane:  # tmux doesn't know of images, so they wouldn't scroll with its text
            pane = answers.pane._replace(corner=None, hindrance="tmux can't scroll images")
            answers = answers._replace(pane=pane)
        if not _fits_window(size):  # then the cursor can't go back to where an image belongs
            answers = answers._replace(stated_cell=UNKNOWN_SIZE, device_cell=UNKNOWN_SIZE)
        self._shared.adapt(answers=answers)
        if refusal := self._shared.picture_choice.refusal:
            tell(f"tui-editor: {refusal}")


def _fits_window(size: Point) -> bool:
    """COLUMNS and LINES may ask for more than there is."""
    columns, rows = os.get_terminal_size(sys.stdout.fileno())
    return size[0] <= columns and size[1] < rows
