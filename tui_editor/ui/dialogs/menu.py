"""A list to search and choose from, with a live preview where the choices have one."""

import time
from collections.abc import Sequence
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.fuzzy import FuzzySearch
from textual.widgets import Static

from tui_editor.core.base.text import printable
from tui_editor.core.editor.replies import Choice, Menu
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.cells import BOLD, Grid, Span, padded, text_width
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.theme import Theme
from tui_editor.ui.terminal.app import TerminalApp

from .dialog import Dialog
from .field import Field
from .grid_view import GridView

_MEASURED = 200  # rows, for the widths of the columns
_WIDEST = 110
_PREVIEWS_A_SECOND = 10


class MenuDialog(Dialog):
    DEFAULT_CSS = """
    MenuDialog { padding: 0 1; }
    MenuDialog > Horizontal { height: 1fr; margin-top: 1; }
    MenuDialog Choices { height: 100%; }
    MenuDialog GridView { width: 1fr; height: 100%; margin-left: 1; }
    MenuDialog > Static { height: 3; border-top: solid $ed-bar; }
    """
    is_menu = True

    def __init__(self, menu: Menu, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.menu = menu
        self.field = Field(placeholder="type to search")
        self.preview = GridView()
        self.detail = Static()
        self.border_title = Content(printable(menu.title))
        self._shown: Sequence[Choice] = ()
        self._fitter = Fitter()
        self._has_previews = any(choice.preview for choice in menu.choices)
        self._opened = time.monotonic()
        self._window = (0, 0)
        self._list_width = 0
        self._fit()

    def compose(self) -> ComposeResult:
        yield self.field
        yield Horizontal(self.choices, *([self.preview] if self._has_previews else []))
        yield self.detail

    def on_mount(self) -> None:
        if self._has_previews:
            self.set_interval(1 / _PREVIEWS_A_SECOND, self._animate_preview)

    def on_resize(self) -> None:
        self._fit()
        self.call_after_refresh(self._show_current)

    def _fit(self) -> None:
        if self._window == self.workspace.shared.window:
            return
        columns, rows = self._window = self.workspace.shared.window
        choices = self.menu.choices[:_MEASURED]
        label = max((text_width(choice.label) for choice in choices), default=0)
        aside = max((text_width(choice.aside) for choice in choices), default=0)
        detail = max((text_width(choice.detail) for choice in choices), default=0)
        whole = label + detail + aside + 12
        width = min(columns, _WIDEST if self._has_previews else max(54, min(_WIDEST, whole)))
        # The foot spells out a detail for which the list has no room.
        self.detail.display = bool(detail) and rows > 12 and (self._has_previews or whole > width)
        height = 30 if self._has_previews else len(choices) + 4 + 3 * self.detail.display
        if not self.workspace.tabs:
            width, height = columns - 2, rows
        self.styles.width, self.styles.height = max(width, 1), max(min(height, rows - 2), 5)
        beside = min(max(label + aside + 6, 22), (width - 4) // 2)
        self._list_width = max(1, beside if self._has_previews else width - 4)
        self.choices.styles.width = self._list_width
        self._search()

    async def press(self, key: str, event: events.Event) -> str | None:
        if key == "enter":
            return self.choices.line
        if self.choices.steer(key):
            self._show_current()
        elif await self.field.take(event):
            self._search()
        return None

    def _search(self) -> None:
        found = self._shown = matching(self.menu.choices, self.field.value.strip())
        closing = "close" if self.workspace.tabs else "quit"
        hint = "↑↓ move · enter choose" if found else "nothing matches"
        self.border_subtitle = Content(f"{hint} · esc {closing}")
        width, measured = self._list_width - 1, found[:_MEASURED]  # less the scroll bar
        aside = max((text_width(c.aside) for c in (*measured, *found[-1:])), default=0)
        aside = min(aside, width // 3)
        label = max((text_width(c.label) for c in measured if c.line), default=0)
        if self._has_previews or not any(choice.detail for choice in measured):
            label = width
        label = min(label + 1, width - aside - 3, width if label == width else width // 2)
        theme, lines = self.workspace.shared.theme, [choice.line for choice in found]
        self.choices.fill(lines, lambda row: _row(found[row], label, aside, width, theme))
        self._show_current()

    def _current(self) -> Choice | None:
        return None if self.choices.highlighted is None else self._shown[self.choices.highlighted]

    def _show_current(self) -> None:
        choice = self._current()
        self.detail.update(Content(printable(choice.detail) if choice else ""), layout=False)
        self._draw_preview()

    def _animate_preview(self) -> None:
        if cast(TerminalApp, self.app).driver.presenter.ready:
            self._draw_preview()

    def _draw_preview(self) -> None:
        choice, size = self._current(), self.preview.size
        grid = Grid.blank(size, self.workspace.shared.theme.panel)
        if choice and choice.preview and size.area:
            picture = choice.preview((size.width, size.height), time.monotonic() - self._opened)
            grid.centre(self._fitter.fit(picture))
        self.preview.show(grid)


def _row(choice: Choice, label: int, aside: int, width: int, theme: Theme) -> list[Span]:
    if not choice.line:
        return [(choice.label, theme.selection | BOLD)]
    gap = " " * (aside - text_width(choice.aside))
    return [
        (" " + padded(choice.label, label), theme.ink),
        (padded(" " + choice.detail, width - label - aside - 3) + " ", theme.dim),
        (padded(gap + choice.aside, aside), theme.accent),
    ]


def matching(choices: Sequence[Choice], query: str) -> Sequence[Choice]:
    """The best first: the label itself, its start, its letters in order, then the other words."""
    if not query:
        return choices
    query, fuzzy = query.casefold(), FuzzySearch()

    def score(choice: Choice) -> float:
        label = choice.label.casefold()
        if label.startswith(query):
            return 3 if label == query else 2
        # Scoring every way in which a long query fits can take seconds.
        letters = fuzzy.match(query, label[:40])[0] if len(query) < 9 else query in label
        if letters:
            return 2 - 1 / (1 + letters)
        text = f"{label} {choice.detail} {choice.aside}".casefold()
        return 0.5 * all(word in text for word in query.split())

    scored = [(score(choice), choice) for choice in choices if choice.line]
    return [choice for points, choice in sorted(scored, key=lambda pair: -pair[0]) if points]
