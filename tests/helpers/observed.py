"""The editor, with one more key, which it answers once it has drawn all that came before.

The answer is a window title. It gives a test something to wait for where no text would do.
"""

import asyncio
import itertools
import runpy
from pathlib import Path

from textual import events

from tui_editor.__main__ import run
from tui_editor.ui.app import EditorApp

# This is run as a program, from any folder, so `tests` can't be imported.
all_drawn = runpy.run_path(str(Path(__file__).with_name("drawing.py")))["all_drawn"]

_numbers = itertools.count(1)
_answers = set()
_on_event = EditorApp.on_event


async def answer(app):
    await all_drawn(app)
    app.driver.device.send(b"\x1b]2;%d\x1b\\" % next(_numbers))


async def on_event(app, event):
    if isinstance(event, events.Key) and event.key == "ctrl+f12":
        _answers.add(asyncio.create_task(answer(app)))
    else:
        await _on_event(app, event)


if __name__ == "__main__":
    EditorApp.on_event = on_event
    run()
