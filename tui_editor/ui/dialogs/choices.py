"""A list to choose from. Only the rows in view are drawn, so its length costs nothing."""

from collections.abc import Callable, Sequence

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui_editor.core.base.geometry import clamp
from tui_editor.core.graphics.cells import BOLD, Span, fitted, span_cells
from tui_editor.core.graphics.theme import Theme
from tui_editor.ui.terminal.strips import strip_of

_STEPS = {"up": -1, "shift+tab": -1, "ctrl+p": -1, "down": 1, "tab": 1, "ctrl+n": 1}
_PAGES = {"pageup": -1, "pagedown": 1}


class Choices(ScrollView, can_focus=False):
    """Each row stands for a command line. A row with none, such as a heading, can't be chosen."""

    DEFAULT_CSS = """
    Choices {
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        scrollbar-color: $ed-line;
        scrollbar-background: $ed-panel;
    }
    """

    class Clicked(Message):
        def __init__(self, line: str) -> None:
            super().__init__()
            self.line = line

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.lines: Sequence[str] = ()
        self.highlighted: int | None = None
        self._theme = theme
        self._spans_of: Callable[[int], Sequence[Span]] = lambda _: ()

    @property
    def line(self) -> str | None:
        return None if self.highlighted is None else self.lines[self.highlighted]

    def fill(
        self,
        lines: Sequence[str],
        spans_of: Callable[[int], Sequence[Span]],
        *,
        highlight: bool = True,
    ) -> None:
        self.lines, self._spans_of = lines, spans_of
        self.highlighted = self._choosable(0, 1) if highlight else None
        self.virtual_size = Size(0, len(lines))
        self.scroll_y = self.scroll_target_y = 0
        self.refresh()

    def steer(self, key: str) -> bool:
        """Move the highlight, if that is what the key does."""
        if step := _STEPS.get(key):
            if self.highlighted is not None:
                start = self.highlighted + step
            else:
                start = 0 if step > 0 else len(self.lines) - 1
            self._highlight(self._choosable(start, step))
        elif way := _PAGES.get(key):
            goal = (self.highlighted or 0) + way * self.size.height
            self._highlight(self._choosable(clamp(goal, 0, len(self.lines) - 1), 1))
        return key in _STEPS or key in _PAGES

    def _choosable(self, start: int, step: int) -> int | None:
        """The first such row from `start` on, going round at the ends."""
        for passed in range(len(self.lines)):
            row = (start + step * passed) % len(self.lines)
            if self.lines[row]:
                return row
        return None

    def _highlight(self, row: int | None) -> None:
        if row is not None:
            self.refresh_line(self.highlighted or 0)
            self.highlighted = row
            self.refresh_line(row)
            # The row above comes too, since it may be a heading.
            top = clamp(int(self.scroll_y), row + 1 - self.size.height, row - 1)
            self.scroll_to(y=top, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        row, width = y + int(self.scroll_y), self.scrollable_content_region.width
        spans = self._spans_of(row) if row < len(self.lines) else ()
        paper = self._theme.panel
        cells = fitted(span_cells(spans, paper), width)
        cells += [(" ", paper, paper)] * (width - len(cells))
        if row == self.highlighted:
            ink, paper = self._theme.highlight(self._theme.accent)
            cells = [(glyph, ink & ~BOLD, paper) for glyph, _, _ in cells]
        return strip_of(cells)

    def on_click(self, event: events.Click) -> None:
        row = event.y + int(self.scroll_y)
        if row < len(self.lines) and self.lines[row]:
            self.post_message(self.Clicked(self.lines[row]))
