"""The side panel's look, which both kinds fill."""

from ..base.cells import BOLD, Cell, Grid, Span, fitted, span_cells
from ..base.geometry import Point, clamp
from ..base.theme import Theme


class Panel:
    """Lines of text, from the top down. What doesn't fit is dropped."""

    def __init__(self, size: Point, theme: Theme) -> None:
        self.theme = theme
        self.width, self._height = size[0] - 2, size[1]
        self._rows: list[list[Cell]] = []

    @property
    def room(self) -> int:
        return self._height - len(self._rows)

    def heading(self, text: str, aside: str = "") -> None:
        if self._rows:
            self.line()
        gap = " " * max(1, self.width - len(text) - len(aside))
        self.line((text, self.theme.accent | BOLD), (gap + aside, self.theme.dim))

    def field(self, name: str, value: str) -> None:
        self.line((f"{name:<8}", self.theme.dim), (value, self.theme.ink))

    def line(self, *spans: Span) -> None:
        self.cells(span_cells(spans, self.theme.panel))

    def cells(self, cells: list[Cell]) -> None:
        blank = (" ", self.theme.panel, self.theme.panel)
        cells = fitted(cells, self.width)
        self._rows.append([blank, *cells, *[blank] * (self.width + 1 - len(cells))])

    def window(self, total: int, focus: int) -> range:
        """The indexes of a list that fit in the rest of the panel, a page at a time."""
        room = max(1, self.room)
        first = clamp(focus // room * room, 0, max(0, total - room))
        return range(first, min(total, first + room))

    def grid(self) -> Grid:
        blank = Grid.blank((self.width + 2, self.room), self.theme.panel)
        return Grid(self._rows[: self._height] + blank.rows, self.width + 2)
