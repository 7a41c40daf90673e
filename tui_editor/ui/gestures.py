"""Keys, the mouse and pastes, as command lines."""

import sys

from textual import events

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.replies import Reply
from tui_editor.core.editor.workspace import MAX_COUNT, Workspace

from .terminal.meanings import GARBLED
from .window import clicked_line

_WHEELS = {
    events.MouseScrollUp: ("up", "left"),
    events.MouseScrollDown: ("down", "right"),
    events.MouseScrollLeft: ("left", "left"),
    events.MouseScrollRight: ("right", "right"),
}


def key_name(key: events.Key) -> str:
    """As the keymap spells it: the character, or a name such as `ctrl+s`."""
    return key.character if key.is_printable and key.character and key.key != "space" else key.key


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

    def act(self, event: events.Event) -> Reply:
        count, self.count = self.count, 0
        if isinstance(event, events.Key):
            return self._key(intact(key_name(event)), count)
        if isinstance(event, events.MouseEvent):
            return self._mouse(event)
        if isinstance(event, events.Paste):
            if "paste-text" not in self.workspace.table:
                raise EditorError("pasted text has no use here")
            self.workspace.pasted_text = intact(event.text)
            return self.workspace.execute("paste-text")
        return None

    def _key(self, key: str, count: int) -> Reply:
        if key in set("123456789") or (key == "0" and count):
            self.count = min(MAX_COUNT, count * 10 + int(key))
            return None
        return self.workspace.execute(self.workspace.keys().get(key, ""), count or 1)

    def _mouse(self, event: events.MouseEvent) -> Reply:
        tab, x, y = self.workspace.tab, int(event.screen_x), int(event.screen_y) - 1
        if ways := _WHEELS.get(type(event)):
            zoom = "zoom in" if ways[0] == "up" else "zoom out"
            return self.workspace.execute(zoom if event.ctrl else f"pan {ways[event.shift]}")
        if isinstance(event, events.MouseDown):
            self._dragging = event.button == 1 and x < tab.canvas[0] and 0 <= y < tab.canvas[1]
            if event.button == 1 and not self._dragging:
                return self.workspace.execute(clicked_line(tab, x, y + 1))
            action = "add" if event.ctrl or event.shift else "press"
        else:
            action = "release" if isinstance(event, events.MouseUp) else "drag"
        if not self._dragging:
            return None
        self._dragging = action in ("press", "drag")
        return self.workspace.execute(f"mouse {action} {x} {y}")
