"""The real app with no terminal, driven by keys."""

import asyncio
import time

from textual import events

from tests.helpers.terminal import KEYS, PATIENCE
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.opening import open_path
from tui_editor.core.settings import load_settings
from tui_editor.ui.app import EditorApp
from tui_editor.ui.terminal.keyboard import Keyboard


class Editor:
    def __init__(self, *paths, size=(80, 24), solver=False):
        self.workspace = new_workspace(load_settings()._replace(live_solver=solver))
        self._runner, self._size, self._paths = asyncio.Runner(), size, paths

    def __enter__(self):
        async def start():
            replies = [open_path(self.workspace, path) for path in self._paths]
            if self.workspace.tabs:
                self.workspace.show(self.workspace.tabs[0])
            self.app = EditorApp(self.workspace, next(filter(None, replies), None))
            self._running = self.app.run_test(size=self._size)
            self._pilot = await self._running.__aenter__()

        self._runner.run(start())
        return self.press()

    def __exit__(self, *_):
        if self._running:
            running, self._running = self._running, None
            self.app.put_away()
            self._runner.run(running.__aexit__(None, None, None))
            self._runner.close()

    def press(self, *keys):
        """Send the bytes of names from KEYS, or of any other text, all in one burst."""
        keyboard = Keyboard()
        for key in keys:
            for event in (*keyboard.feed(KEYS.get(key, key).encode()), *keyboard.time_out()):
                self.app.post_message(event)
        self._runner.run(self._catch_up())
        return self

    def command(self, *lines):
        return self.press(*(f":{line}\r" for line in lines))

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        return self.press()

    def drag(self, *cells):
        """Press the mouse at the first cell of the window, and release it at the last."""
        (x, y), (last_x, last_y) = cells[0], cells[-1]
        moves = (f"\x1b[<32;{i + 1};{j + 1}M" for i, j in cells[1:])
        return self.press(
            f"\x1b[<0;{x + 1};{y + 1}M", *moves, f"\x1b[<0;{last_x + 1};{last_y + 1}m"
        )

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (condition() if callable(condition) else condition in self.text):
            assert time.monotonic() < deadline, f"{condition!r} didn't come:\n{self.text}"
            self._runner.run(asyncio.sleep(0.03))
        return self

    async def _catch_up(self):
        done = asyncio.Event()
        self.workspace.jobs.later(done.set)
        while not done.is_set() and self.app.is_running:
            await asyncio.sleep(0.001)
        if self.app._exception:
            raise self.app._exception
        await asyncio.sleep(0)

    @property
    def text(self):
        async def rendered():
            await self._pilot.pause()
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

        return self._runner.run(rendered())

    @property
    def message(self):
        return self.app.message.text if self.app.message else ""

    @property
    def tab(self):
        return self.workspace.tab

    @property
    def document(self):
        return self.tab.draft.document
