"""The whole window as cells: the canvas and panel, the bars around them, and a message."""

from collections.abc import Callable, Mapping, Sequence
from operator import add
from textwrap import wrap
from typing import NamedTuple

from tui_editor.core.base.memo import by_identity, last_result
from tui_editor.core.base.text import printable
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.editor.command import quoted
from tui_editor.core.editor.context import PANEL_WIDTH, AnyContext
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.cells import (
    BOLD,
    REVERSE,
    Cell,
    Grid,
    Span,
    fitted,
    span_cells,
    text_cells,
    text_width,
)
from tui_editor.core.graphics.theme import Theme

_MESSAGE_LINES = 4
# The same two halves give the very same row, which the painter then recognises.
_joined: Callable[[list[Cell], list[Cell]], list[Cell]] = by_identity(add)


class Message(NamedTuple):
    text: str
    is_error: bool = False


class _Button(NamedTuple):
    cells: Sequence[Cell]
    line: str  # what a click runs


def draw_window(
    workspace: Workspace, message: Message | None, stand_in: AnyTab | None = None
) -> Grid:
    """`stand_in` is drawn in place of the current tab."""
    theme, tab = workspace.shared.theme, stand_in or workspace.current
    room, height = workspace.shared.window
    if tab:
        context = tab.context()
        window, room = _editing(workspace, tab, context), context.canvas[0]
    else:
        window = _welcome(workspace)
    if failure := workspace.recorder.failure:  # for as long as it is true
        warning = Message(f"Unsaved work can't be kept for recovery: {failure}", is_error=True)
        _draw_lines(window, _message_lines(warning, theme, room), first_row=1)
    if message:
        lines = _message_lines(message, theme, room)
        _draw_lines(window, lines, first_row=max(0, height - (2 if tab else 0) - len(lines)))
    return window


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


def _editing(workspace: Workspace, tab: AnyTab, context: AnyContext) -> Grid:
    theme, status = context.theme, tab.renderer.status(context)
    width, height = context.window
    rows = tab.renderer.canvas(context).rows
    if context.is_panel_shown:
        panel = tab.renderer.panel(context, (PANEL_WIDTH, len(rows)))
        rows = list(map(_joined, rows, panel.grid.rows))
    name = [(f" {tab.draft.name}", theme.ink | BOLD), (_state(tab.draft), theme.warning)]
    mode = text_cells(f" {status.mode.upper()} ", *theme.highlight(theme.selection))
    where = [(f"  {status.position:<7} ", theme.ink), (status.under_cursor, theme.ink)]
    left = [*mode, *span_cells(name + where, theme.bar)]
    bars = [
        _bar(left, span_cells([status.note], theme.bar), width, theme.bar),
        _hints_bar(tab.keys(), status.hints, width, theme),
    ]
    top = _top_bar(_tabs(workspace), status.heading, width, theme)
    return Grid([top, *rows, *bars][-height:], width)


@last_result
def _top_bar(tabs: list[_Button], heading: Sequence[Span], width: int, theme: Theme) -> list[Cell]:
    return _bar(_cells(tabs), span_cells(heading, theme.panel), width, theme.panel)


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
    theme, buttons = workspace.shared.theme, list[_Button]()
    for tab in workspace.tabs:
        is_marked = len(workspace.tabs) > 1 and tab.draft.is_unsaved
        label = f" {tab.draft.name} + " if is_marked else f" {tab.draft.name} "
        if tab is workspace.current:
            if (
                len(_cells(buttons)) > workspace.shared.window[0] // 3
            ):  # keep the current one in view
                buttons = [_Button(text_cells(" … ", theme.dim, theme.panel), "documents")]
            buttons.append(_Button(text_cells(label, *theme.highlight(theme.accent)), ""))
        else:
            line = f"open {quoted(tab.draft.path)}"
            buttons.append(_Button(text_cells(label, theme.dim, theme.panel), line))
    return buttons


def _bar(left: list[Cell], right: list[Cell], width: int, paper: int) -> list[Cell]:
    """Where the two sides don't both fit, the right keeps up to half."""
    right = fitted(right, max(width // 2, width - len(left) - 2) - 1)
    left = fitted(left, width - len(right) - 2)
    blank = [(" ", paper, paper)]
    return (left + blank * (width - len(left) - len(right) - 1) + right + blank)[:width]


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
        if len(_cells([*buttons, more := button(*hint)])) <= width:
            buttons.insert(-1, more)
    return buttons


@last_result
def _hints_bar(
    keys: Mapping[str, str], hints: Sequence[tuple[str, str]], width: int, theme: Theme
) -> list[Cell]:
    *left, right = _hints(keys, hints, width, theme)
    return _bar(_cells(left)[:-1], list(right.cells[:-1]), width, theme.paper)


def _welcome(workspace: Workspace) -> Grid:
    theme, window = (
        workspace.shared.theme,
        Grid.blank(workspace.shared.window, workspace.shared.theme.paper),
    )
    name = text_cells(" tui-editor ", *theme.highlight(theme.accent))
    about = text_cells("  Sliding-block puzzles and animated stages", theme.ink, theme.paper)
    window.put(1, 0, name + about)
    return window


def _draw_lines(window: Grid, lines: Sequence[Sequence[Cell]], first_row: int) -> None:
    for y, line in enumerate(lines, start=first_row):
        window.put(1, y, line)


def _message_lines(message: Message, theme: Theme, room: int) -> list[Sequence[Cell]]:
    text = printable(message.text[:1000])
    text = text[:1].upper() + text[1:] if text.split(" ")[0].isalpha() else text
    columns = max(4, (room - 4) * len(text) // max(1, text_width(text)))
    lines = wrap(text, columns, max_lines=_MESSAGE_LINES, placeholder="…")
    # Reversed, so that it stands out from the picture without colour too.
    pen = theme.highlight(theme.bad) if message.is_error else (theme.bar | REVERSE, theme.ink)
    widest = max(map(text_width, lines), default=0)
    return [text_cells(f" {line}{' ' * (widest - text_width(line))} ", *pen) for line in lines]
