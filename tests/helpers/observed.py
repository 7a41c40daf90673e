"""The editor, with one more key, which it answers once it has drawn all that came before.

The answer is a window title. It gives a test something to wait for where no text would do.
"""

import asyncio
import itertools

from textual import events
from textual.pilot import Pilot

from tui_editor.__main__ import run
from tui_editor.ui import run as _sets_up_textual  # noqa: F401
from tui_editor.ui.app import EditorApp

_PENDING = ("_layout_required", "_repaint_required", "_scroll_required", "message_queue_size")
_numbers, _answers, _on_event = itertools.count(1), set(), EditorApp.on_event


def is_drawing(app):
    widgets = app.screen.walk_children(with_self=True)
    return (
        app._due_redraw
        or app.presenter._unsent
        or app.screen._dirty_widgets
        or any(getattr(widget, name) for widget in widgets for name in _PENDING)
    )


async def answer(app):
    await Pilot(app).pause(0)
    while is_drawing(app):
        await Pilot(app).pause(0.001)
    app._driver.send(b"\x1b]2;%d\x1b\\" % next(_numbers))


async def on_event(app, event):
    if isinstance(event, events.Key) and event.key == "ctrl+f12":
        _answers.add(asyncio.create_task(answer(app)))
    else:
        await _on_event(app, event)


if __name__ == "__main__":
    EditorApp.on_event = on_event
    run()
