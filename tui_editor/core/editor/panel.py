"""The side panel, which each kind fills with lines of text."""

from functools import cached_property, lru_cache

from tui_editor.core.base.geometry import Point, clamp
from tui_editor.core.graphics.cells import BOLD, Cell, Grid, Row, Span, fitted, span_cells
from tui_editor.core.graphics.theme import Theme


class Panel:
    """Lines of text, from the top down. What doesn't fit is dropped."""

    def __init__(self, size: Point, theme: Theme) -> None:
        self.theme = theme
        width, self._height = size
        self.width = width - 2  # inside a margin on each side
        self._rows: list[Row] = []
        self.clicks: dict[int, str] = {}  # the command line that a click on a row runs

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

    def line(self, *spans: Span, lead: tuple[Cell, ...] = (), click: str = "") -> None:
        """`lead` is cells to put before the text."""
        self.clicks[len(self._rows)] = click
        self._rows.append(_row(lead, spans, self.width, self.theme.panel))

    def page(self, total: int, focus: int) -> range:
        """The indexes of a list that fit in the rest of the panel, a page at a time."""
        room = max(1, self.room)
        page_start = focus - focus % room
        first = clamp(page_start, 0, max(0, total - room))
        return range(first, min(total, first + room))

    def above(self, other: Panel) -> Panel:
        """The two as one, with a blank line between them."""
        both = Panel((self.width + 2, self._height), self.theme)
        both._rows, both.clicks = self._rows.copy(), self.clicks.copy()
        both.line()
        both.clicks |= {len(both._rows) + row: line for row, line in other.clicks.items()}
        both._rows += other._rows
        return both

    @cached_property
    def grid(self) -> Grid:
        blank = _row((), (), self.width, self.theme.panel)
        return Grid(self._rows[: self._height] + [blank] * self.room, self.width + 2)


@lru_cache(maxsize=4096)
def _row(lead: tuple[Cell, ...], spans: tuple[Span, ...], width: int, paper: int) -> Row:
    cells = fitted([*lead, *span_cells(spans, paper)], width)
    blank = [(" ", paper, paper)]
    return Row(blank + cells + blank * (width + 1 - len(cells)))
