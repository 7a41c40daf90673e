"""A widget that shows a grid of cells."""

from typing import cast

from textual.strip import Strip
from textual.widget import Widget

from tui_editor.core.graphics.cells import Grid
from tui_editor.ui.terminal.app import TerminalApp
from tui_editor.ui.terminal.strips import strip_of


class GridView(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._grid = Grid((), 0)

    def show(self, grid: Grid) -> None:
        if grid.rows != self._grid.rows:
            self.refresh()
        earlier, self._grid = self._grid, grid
        if grid.viewports or earlier.viewports:
            cast(TerminalApp, self.app).show_pixels(self, grid)

    def render_line(self, y: int) -> Strip:
        if y >= self._grid.height:
            return Strip.blank(self.size.width, self.rich_style)
        return strip_of(self._grid.rows[y]).adjust_cell_length(self.size.width, self.rich_style)
