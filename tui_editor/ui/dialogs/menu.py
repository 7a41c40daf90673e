"""A list to search and choose from, with a live preview where the choices have one."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tui_editor.core.base.geometry import clamp
from tui_editor.core.base.text import printable
from tui_editor.core.editor.replies import Choice, Menu
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import BOLD, Grid, Span, padded, text_width
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.theme import Theme
from tui_editor.ui.terminal.app import TerminalApp

from .dialog import Dialog
from .field import Field
from .grid_view import GridView
from .search import matching

_MEASURED = 200  # rows, for the widths of the columns
_NARROWEST, _WIDEST = 54, 110
_NARROWEST_BESIDE_PREVIEW = 22
_HEIGHT_WITH_PREVIEW = 30
_FRAME = 4  # across, the border and padding; down, the border and the search field
_ROW_MARGINS = 12  # the frame, the scroll bar and the gaps between columns
_FOOT, _LEAST_ROWS_FOR_FOOT = 3, 13
_PREVIEWS_A_SECOND = 10


class _Columns(NamedTuple):
    label: int
    detail: int
    aside: int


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
        if self._has_previews:
            yield Horizontal(self.choices, self.preview)
        else:
            yield Horizontal(self.choices)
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
        label = _widest(choice.label for choice in choices)
        aside = _widest(choice.aside for choice in choices)
        detail = _widest(choice.detail for choice in choices)
        whole_row = label + detail + aside + _ROW_MARGINS

        if self._has_previews:
            width, height = min(columns, _WIDEST), _HEIGHT_WITH_PREVIEW
        else:
            width = min(columns, clamp(whole_row, _NARROWEST, _WIDEST))
            height = len(choices) + _FRAME
        # The foot spells out a detail for which the list has no room.
        is_detail_cut = detail > 0 and (self._has_previews or whole_row > width)
        self.detail.display = is_detail_cut and rows >= _LEAST_ROWS_FOR_FOOT
        if self.detail.display and not self._has_previews:
            height += _FOOT
        if not self.workspace.tabs:
            width, height = columns - 2, rows
        self.styles.width = max(width, 1)
        self.styles.height = max(min(height, rows - 2), _FRAME + 1)

        list_width = width - _FRAME
        if self._has_previews:
            wanted = max(label + aside + _ROW_MARGINS // 2, _NARROWEST_BESIDE_PREVIEW)
            list_width = min(wanted, list_width // 2)
        self.choices.styles.width = self._list_width = max(1, list_width)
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
        query = self.field.value.strip()
        found = matching(self.menu.choices, query)
        is_listed = found and found[0].label.casefold() == query.casefold()
        if self.menu.novel and query and not is_listed:
            found = [*found, self.menu.novel(query)]
        self._shown = found
        closing = "close" if self.workspace.tabs else "quit"
        hint = "↑↓ move · enter choose" if found else "nothing matches"
        self.border_subtitle = Content(f"{hint} · esc {closing}")
        columns, theme = self._columns(found), self.workspace.shared.theme
        lines = [choice.line for choice in found]
        self.choices.fill(lines, lambda row: _row(found[row], columns, theme))
        self._show_current()

    def _columns(self, found: Sequence[Choice]) -> _Columns:
        width = self._list_width - 1  # less the scroll bar
        measured = found[:_MEASURED]
        # In a numbered list, the last aside is the longest.
        aside = min(_widest(choice.aside for choice in (*measured, *found[-1:])), width // 3)
        room = width - aside - 3  # less the gaps
        label = _widest(choice.label for choice in measured if choice.line)
        shows_details = not self._has_previews and any(choice.detail for choice in measured)
        if not shows_details or label == width:
            return _Columns(label=room, detail=0, aside=aside)
        label = min(label + 1, room, width // 2)
        return _Columns(label=label, detail=room - label, aside=aside)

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
            capabilities = self.workspace.shared.capabilities
            room = Camera.on_canvas(size, cell_dots=capabilities.cell_dots)
            picture = choice.preview(room, time.monotonic() - self._opened)
            grid.centre(self._fitter.fit(picture, capabilities))
        self.preview.show(grid)


def _widest(texts: Iterable[str]) -> int:
    return max(map(text_width, texts), default=0)


def _row(choice: Choice, columns: _Columns, theme: Theme) -> list[Span]:
    if not choice.line:
        return [(choice.label, theme.selection | BOLD)]
    gap = " " * (columns.aside - text_width(choice.aside))
    return [
        (" " + padded(choice.label, columns.label), theme.ink),
        (padded(" " + choice.detail, columns.detail) + " ", theme.dim),
        (padded(gap + choice.aside, columns.aside), theme.accent),
    ]
