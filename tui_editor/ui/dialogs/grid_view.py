"""A widget that shows a grid of cells."""

from textual.strip import Strip
from textual.widget import Widget

from tui_editor.core.graphics.cells import Grid
from tui_editor.ui.terminal.strips import strip_of


class GridView(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._grid = Grid((), 0)

    def show(self, grid: Grid) -> None:
        if grid.rows != self._grid.rows:
            self._grid = grid
            self.refresh()

    def render_line(self, y: int) -> Strip:
        if y >= self._grid.height:
            return Strip.blank(self.size.width, self.rich_style)
        return strip_of(self._grid.rows[y]).adjust_cell_length(self.size.width, self.rich_style)
