"""Keys, the mouse and pastes, as command lines."""

import sys

from textual import events

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.command_table import MAX_COUNT
from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.workspace import Workspace
from tui_editor.ui.terminal.meanings import GARBLED
from tui_editor.ui.window import clicked_line

_LEFT_BUTTON = 1
_LONGEST_REPEAT_DELAY = 0.75  # seconds; X11's is 0.66, and a link adds its jitter
_WHEELS = {  # which way each pans, plain and with shift
    events.MouseScrollUp: ("up", "left"),
    events.MouseScrollDown: ("down", "right"),
    events.MouseScrollLeft: ("left", "left"),
    events.MouseScrollRight: ("right", "right"),
}


def key_name(key: events.Key) -> str:
    """As the keymap spells it: the character, or a name such as `ctrl+s`."""
    if key.is_printable and key.character and key.key != "space":
        return key.character
    return key.key


def intact(typed: str) -> str:
    """What was typed, unless the terminal and the locale disagree about a letter of it."""
    if GARBLED in typed:
        raise EditorError(
            f"the terminal sent a letter that isn't {sys.stdin.encoding.upper()}, so nothing was "
            "done; set LANG to the terminal's encoding, or the terminal to this one"
        )
    return typed


class Gestures:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.count = 0  # typed so far, as in `5l`
        self._dragging = False
        self._last_key: events.Key | None = None

    def line_for(self, event: events.Event, tab: AnyTab | None) -> tuple[str, int]:
        """The command line that an event means in a tab, if any, and its count."""
        count, self.count = self.count, 0
        if isinstance(event, events.Key):
            line = self._key(intact(key_name(event)), count, tab)
            if (
                self._may_be_repeat(event)
                and tab
                and tab.editor.ignores_repeats(tab.context(), line)
            ):
                line = ""
            return line, count or 1
        if isinstance(event, events.MouseEvent):
            return self._mouse(event), 1
        if isinstance(event, events.Paste):
            if "paste-text" not in self.workspace.table:
                raise EditorError("pasted text has no use here")
            self.workspace.shared.pasted_text = intact(event.text)
            return "paste-text", 1
        return "", 1

    def _may_be_repeat(self, key: events.Key) -> bool:
        """A terminal doesn't say whether a key was held or pressed again."""
        last, self._last_key = self._last_key, key
        return bool(last and last.key == key.key and key.time - last.time < _LONGEST_REPEAT_DELAY)

    def _key(self, key: str, count: int, tab: AnyTab | None) -> str:
        if key in set("123456789") or (key == "0" and count):
            self.count = min(MAX_COUNT, count * 10 + int(key))
            return ""
        return (tab or self.workspace).keys().get(key, "")

    def _mouse(self, event: events.MouseEvent) -> str:
        width, height = self.workspace.tab.context().canvas
        if type(event) in _WHEELS:
            return _wheel(event)
        shared = self.workspace.shared
        shared.mouse_dot = _dot_in_cell(event, shared.capabilities.cell_dots)
        x, y = int(event.screen_x), int(event.screen_y) - 1  # the canvas is below the heading
        if isinstance(event, events.MouseDown):
            is_on_canvas = x < width and 0 <= y < height
            self._dragging = False
            if event.button != _LEFT_BUTTON:
                return ""
            if not is_on_canvas:
                return clicked_line(self.workspace, x, y + 1)
            if event.ctrl or event.shift:
                return f"mouse add {x} {y}"
            self._dragging = True
            return f"mouse press {x} {y}"
        if not self._dragging:
            return ""
        if isinstance(event, events.MouseUp):
            self._dragging = False
            return f"mouse release {x} {y}"
        return f"mouse drag {x} {y}"


def _dot_in_cell(event: events.MouseEvent, cell_dots: Point) -> Point | None:
    """A place that is known only to the cell is a whole number."""
    across, down = event.pointer_screen_x % 1, event.pointer_screen_y % 1
    return (int(across * cell_dots[0]), int(down * cell_dots[1])) if across else None


def _wheel(event: events.MouseEvent) -> str:
    plain, shifted = _WHEELS[type(event)]
    if event.ctrl:
        return "zoom in" if plain == "up" else "zoom out"
    return f"pan {shifted if event.shift else plain}"
