"""The whole window as cells: the canvas and panel, the bars around them, and a message."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from tui_editor.core.base.memo import last_result
from tui_editor.core.base.text import capitalised, printable
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.editor.command import quoted
from tui_editor.core.editor.context import PANEL_WIDTH, AnyContext
from tui_editor.core.editor.editor import Status
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.cells import (
    BOLD,
    REVERSE,
    Cell,
    Grid,
    Row,
    Span,
    fitted,
    span_cells,
    text_cells,
    text_width,
)
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.theme import Theme

_MESSAGE_LINES = 4
_BOTTOM_BARS = 2  # the status line and the hints
_JOINED_ROWS = 4096
_IMAGES_LANE = "images"


class Notice(NamedTuple):
    """A message as the window shows it."""

    text: str
    is_error: bool = False


class _Button(NamedTuple):
    cells: Sequence[Cell]
    line: str  # what a click runs


class Window:
    """Draws a workspace time after time. A row that hasn't changed is the very same object."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._fitter = Fitter()
        self._top_bar = last_result(_top_bar)
        self._hints_bar = last_result(_hints_bar)
        self._joined = lru_cache(_JOINED_ROWS)(_joined)

    def draw(self, message: Notice | None = None, stand_in: AnyTab | None = None) -> Grid:
        """`stand_in` is drawn in place of the current tab."""
        workspace = self._workspace
        theme, tab = workspace.shared.theme, stand_in or workspace.current
        width, bottom = workspace.shared.window  # of the room for messages
        if tab:
            context = tab.context()
            grid = self._editing(tab, context)
            width, bottom = context.canvas[0], bottom - _BOTTOM_BARS
        else:
            grid = _welcome(workspace)
        if failure := workspace.recorder.failure:  # for as long as it is true
            warning = Notice(f"Unsaved work can't be kept for recovery: {failure}", is_error=True)
            _draw_lines(grid, _message_lines(warning, theme, width), first_row=1)
        if message:
            lines = _message_lines(message, theme, width)
            _draw_lines(grid, lines, first_row=max(0, bottom - len(lines)))
        return grid

    def load_images(self) -> None:
        """At a pause in the keys: start a job for any that the canvas had to go without."""
        jobs = self._workspace.jobs
        if not jobs.is_running(_IMAGES_LANE) and (work := self._fitter.loading()):
            jobs.start(_IMAGES_LANE, work, then=lambda _: None)  # any result redraws the window

    def _editing(self, tab: AnyTab, context: AnyContext) -> Grid:
        theme, status = context.theme, tab.renderer.status(context)
        width, height = context.window
        canvas = self._fitter.fit(tab.renderer.canvas(context), context.capabilities)
        rows = canvas.rows
        if context.is_panel_shown:
            panel = tab.renderer.panel(context, (PANEL_WIDTH, len(rows)))
            rows = list(map(self._joined, rows, panel.grid.rows, strict=False))
        all_rows = [
            self._top_bar(_tabs(self._workspace), status.heading, width, theme),
            *rows,
            _status_bar(tab.draft, status, width, theme),
            self._hints_bar(tab.keys(), status.hints, width, theme),
        ]
        return Grid(all_rows[-height:], width, canvas.viewports_at(0, 1 + height - len(all_rows)))


def clicked_line(workspace: Workspace, x: int, y: int) -> str:
    """What a click outside the canvas runs: a tab, a hint, or a row of the panel."""
    tab = workspace.tab
    context = tab.context()
    width, height = context.window
    if y == 0:
        return _line_at(_tabs(workspace), x)
    if y == height - 1:
        *left, right = _hints(tab.keys(), tab.renderer.status(context).hints, width, context.theme)
        return right.line if x >= width - len(right.cells) else _line_at(left, x)
    if context.is_panel_shown and y <= context.canvas[1]:
        return tab.renderer.panel(context, (PANEL_WIDTH, context.canvas[1])).clicks.get(y - 1, "")
    return ""


def _line_at(buttons: Sequence[_Button], x: int) -> str:
    lines = [button.line for button in buttons for _ in button.cells]
    return lines[x] if x < len(lines) else ""


def _cells(buttons: Sequence[_Button]) -> list[Cell]:
    return [cell for button in buttons for cell in button.cells]


def _joined(left: Row, right: Row) -> Row:
    return Row(left + right)


def _top_bar(tabs: list[_Button], heading: Sequence[Span], width: int, theme: Theme) -> Row:
    return _bar(_cells(tabs), span_cells(heading, theme.panel), width, theme.panel)


def _status_bar(draft: AnyDraft, status: Status, width: int, theme: Theme) -> Row:
    mode = text_cells(f" {status.mode.upper()} ", *theme.highlight(theme.selection))
    spans = [
        (f" {draft.name}", theme.ink | BOLD),
        (_state(draft), theme.warning),
        (f"  {status.position:<6}  ", theme.ink),
        (status.under_cursor, theme.ink),
    ]
    left = [*mode, *span_cells(spans, theme.bar)]
    return _bar(left, span_cells([status.note], theme.bar), width, theme.bar)


def _state(draft: AnyDraft) -> str:
    if draft.is_read_only:
        return " read-only"
    unsaved = " [+]" if draft.is_unsaved else ""
    if draft.missing:
        return f"{unsaved} gone from disk"
    if draft.outside.files:
        return f"{unsaved} changed on disk"
    return f"{unsaved} conflicts" if draft.conflicted_files else unsaved


def _tabs(workspace: Workspace) -> list[_Button]:
    theme, (width, _) = workspace.shared.theme, workspace.shared.window
    buttons: list[_Button] = []
    for tab in workspace.tabs:
        is_marked = len(workspace.tabs) > 1 and tab.draft.is_unsaved
        label = f" {tab.draft.name} + " if is_marked else f" {tab.draft.name} "
        if tab is workspace.current:
            if len(_cells(buttons)) > width // 3:  # keep the current one in view
                buttons = [_Button(text_cells(" … ", theme.dim, theme.panel), "documents")]
            buttons.append(_Button(text_cells(label, *theme.highlight(theme.accent)), ""))
        else:
            line = f"open {quoted(tab.draft.path)}"
            buttons.append(_Button(text_cells(label, theme.dim, theme.panel), line))
    return buttons


def _bar(left: list[Cell], right: list[Cell], width: int, paper: int) -> Row:
    """Where the two sides don't both fit, the right keeps up to half."""
    right = fitted(right, max(width // 2, width - len(left) - 2) - 1)
    left = fitted(left, width - len(right) - 2)
    blank = [(" ", paper, paper)]
    gap = blank * (width - len(left) - len(right) - 1)
    return Row((left + gap + right + blank)[:width])


def _hints(
    keys: Mapping[str, str], hints: Sequence[tuple[str, str]], width: int, theme: Theme
) -> list[_Button]:
    """The hints that fit, and last of all the one for help."""

    def button(line: str, label: str) -> _Button:
        key = next(iter(keys_for(keys, line)), "")
        spans: list[Span] = [(f" {key}", theme.accent | BOLD), (f" {label} ", theme.dim)]
        return _Button(span_cells(spans, theme.paper) if key else [], line)

    buttons = [button("help", "help")]
    for hint in (*hints, ("command-line", "command"), ("palette", "all commands")):
        more = button(*hint)
        if len(_cells([*buttons, more])) <= width:
            buttons.insert(-1, more)
    return buttons


def _hints_bar(
    keys: Mapping[str, str], hints: Sequence[tuple[str, str]], width: int, theme: Theme
) -> Row:
    *left, right = _hints(keys, hints, width, theme)
    return _bar(_cells(left)[:-1], list(right.cells[:-1]), width, theme.paper)


def _welcome(workspace: Workspace) -> Grid:
    theme = workspace.shared.theme
    window = Grid.blank(workspace.shared.window, theme.paper)
    name = text_cells(" tui-editor ", *theme.highlight(theme.accent))
    about = text_cells(
        "  Tiled maps, sliding-block puzzles and animated stages", theme.ink, theme.paper
    )
    window.put(1, 0, name + about)
    return window


def _draw_lines(window: Grid, lines: Sequence[Sequence[Cell]], first_row: int) -> None:
    for y, line in enumerate(lines, start=first_row):
        window.put(1, y, line)


def _message_lines(message: Notice, theme: Theme, room: int) -> list[Sequence[Cell]]:
    text = printable(message.text[:1000])
    if text.split(" ")[0].isalpha():
        text = capitalised(text)
    columns = max(4, (room - 4) * len(text) // max(1, text_width(text)))
    lines = wrap(text, columns, max_lines=_MESSAGE_LINES, placeholder="…")
    # Reversed, so that it stands out from the picture without colour too.
    style = theme.highlight(theme.bad) if message.is_error else (theme.bar | REVERSE, theme.ink)
    widest = max(map(text_width, lines), default=0)
    return [text_cells(f" {line}{' ' * (widest - text_width(line))} ", *style) for line in lines]
