"""The whole window as cells: the canvas and panel, the bars around them, and a message."""

from collections.abc import Callable, Mapping, Sequence
from operator import add
from textwrap import wrap
from typing import NamedTuple

from ..core.base.cells import BOLD, Cell, Grid, Span, fitted, span_cells, text_cells, text_width
from ..core.base.memo import by_identity, last_result
from ..core.base.text import printable
from ..core.base.theme import Theme
from ..core.editing.keymap import keys_for
from ..core.editing.tab import PANEL_WIDTH
from ..core.editing.workspace import AnyTab, Workspace

_ALWAYS_HINTED = (("command-line", "command"), ("help", "help"))
_MESSAGE_LINES = 4
# The same two halves give the very same row, which the painter then recognises.
_joined: Callable[[list[Cell], list[Cell]], list[Cell]] = by_identity(add)


class Message(NamedTuple):
    text: str
    is_error: bool = False


def draw_desk(workspace: Workspace, message: Message | None) -> Grid:
    (width, height), theme, tab = workspace.window, workspace.theme, workspace.current
    desk = _editing(tab) if tab else _welcome(workspace)
    if message:
        room = tab.canvas[0] if tab else width
        _draw_message(desk, message, theme, room, height - (3 if tab else 1))
    return desk


def _editing(tab: AnyTab) -> Grid:
    workspace, theme, status = tab.workspace, tab.theme, tab.kind.status(tab)
    width, height = workspace.window
    rows = tab.kind.draw(tab).rows
    if tab.panel_shown:
        panel = tab.kind.panel(tab, (PANEL_WIDTH, len(rows)))
        rows = list(map(_joined, rows, panel.rows))
    name = [(f" {tab.name}", theme.ink | BOLD), (_state(tab), theme.warning)]
    mode = text_cells(f" {status.mode.upper()} ", *theme.highlight(theme.selection))
    where = [(f"  {status.position:<7} ", theme.ink), (status.under_cursor, theme.ink)]
    left = [*mode, *span_cells(name + where, theme.bar)]
    bars = [
        _bar(left, span_cells([status.note], theme.bar), width, theme.bar),
        _hints(workspace.keys(), status.hints, width, theme),
    ]
    top = _bar(_tabs(workspace), span_cells(status.heading, theme.panel), width, theme.panel)
    return Grid([top, *rows, *bars][-height:], width)


def _state(tab: AnyTab) -> str:
    if tab.read_only:
        return " read-only"
    trouble = " changed on disk" if tab.clashes else " conflicts" if tab.disputes else ""
    return " [+]" * tab.unsaved + trouble


def _tabs(workspace: Workspace) -> list[Cell]:
    theme, cells = workspace.theme, list[Cell]()
    for tab in workspace.tabs:
        label = f" {tab.name}{' +' * (tab.unsaved and len(workspace.tabs) > 1)} "
        if tab is workspace.current:
            if len(cells) > workspace.window[0] // 3:  # keep the current one in view
                cells = list(text_cells(" … ", theme.dim, theme.panel))
            cells += text_cells(label, *theme.highlight(theme.accent))
        else:
            cells += text_cells(label, theme.dim, theme.panel)
    return cells


def _bar(left: list[Cell], right: list[Cell], width: int, paper: int) -> list[Cell]:
    """Where the two sides don't both fit, the right keeps up to half."""
    right = fitted(right, max(width // 2, width - len(left) - 2) - 1)
    left = fitted(left, width - len(right) - 2)
    blank = [(" ", paper, paper)]
    return (left + blank * (width - len(left) - len(right) - 1) + right + blank)[:width]


@last_result
def _hints(
    keys: Mapping[str, str], hints: Sequence[tuple[str, str]], width: int, theme: Theme
) -> list[Cell]:
    def cells(line: str, label: str) -> list[Cell]:
        key = next(iter(keys_for(keys, line)), "")
        spans: list[Span] = [(f" {key}", theme.accent | BOLD), (f" {label} ", theme.dim)]
        return span_cells(spans, theme.paper) if key else []

    right, left = cells(*_ALWAYS_HINTED[-1])[:-1], list[Cell]()
    for hint in (*hints, *_ALWAYS_HINTED[:-1]):
        if len(left + (more := cells(*hint))) + len(right) + 2 <= width:
            left += more
    return _bar(left, right, width, theme.paper)


def _welcome(workspace: Workspace) -> Grid:
    theme, desk = workspace.theme, Grid.blank(workspace.window, workspace.theme.paper)
    spans = [(" tui-editor ", theme.accent | BOLD), (" boards and stages, by keyboard", theme.dim)]
    desk.write(1, 0, spans, theme.paper)
    return desk


def _draw_message(desk: Grid, message: Message, theme: Theme, room: int, last_row: int) -> None:
    text = printable(message.text[:1000])
    text = text[:1].upper() + text[1:] if text.split(" ")[0].isalpha() else text
    columns = max(4, (room - 4) * len(text) // max(1, text_width(text)))
    lines = wrap(text, columns, max_lines=_MESSAGE_LINES, placeholder="…")
    pen = theme.highlight(theme.bad) if message.is_error else (theme.ink, theme.bar)
    widest = max(map(text_width, lines), default=0)
    for y, line in enumerate(lines, start=max(0, last_row + 1 - len(lines))):
        desk.put(1, y, text_cells(f" {line}{' ' * (widest - text_width(line))} ", *pen))
