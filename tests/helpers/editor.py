"""The real app in this process, on a pty: keys go in as bytes, and the screen comes out as bytes.

Its event loop runs only while a method here waits, so between calls a test may look at anything.
"""

import asyncio
import contextvars
import sys
import time
from contextlib import redirect_stderr, redirect_stdout

from tests.helpers.drawing import all_drawn
from tests.helpers.emulator import Emulator
from tests.helpers.terminal import KEYS, PATIENCE
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.opening import open_path
from tui_editor.core.settings.user_settings import load_settings
from tui_editor.ui.run import new_app, new_loop
from tui_editor.ui.terminal.sequences import PASTE_END, PASTE_START

# Escape as kitty sends it, which needs no pause to tell it from the start of a sequence.
_KEYS = KEYS | {"escape": "\x1b[27u"}


class RunningEditor:
    def __init__(self, *paths, size=(80, 24), solver=False, shows=None, cell_size=(9, 18)):
        self.workspace = new_workspace(load_settings()._replace(live_solver=solver))
        replies = [open_path(self.workspace, path) for path in paths]
        if self.workspace.tabs:
            self.workspace.show(self.workspace.tabs[0])
        self.loop = new_loop()
        self.terminal = Emulator(size, self.loop, shows, cell_size)
        first = next(filter(None, replies), None)
        self.app = new_app(self.workspace, first, self.terminal.editors_end, self.loop)
        self._context = None  # Textual finds the running app in it

    def __enter__(self):
        async def ready(_):
            self._context = contextvars.copy_context()

        self._running = self.loop.create_task(self.app.run_async(auto_pilot=ready))
        self._wait(lambda: self._context is not None)
        self._wait(self._has_heard_replies)
        return self.press()

    def _has_heard_replies(self):
        return self.workspace.shared.answers.features or not self.terminal.replies

    def __exit__(self, *_):
        """End as if cut off: unsaved work is kept."""
        if self.loop.is_closed():
            return
        try:
            self.app.put_away()
            self._context.run(self.app.exit)
            self._wait(self._running.done)
        finally:
            self.terminal.close()
            self.loop.close()

    # Input

    def send(self, *keys):
        """Send names from KEYS, or any other text, in one burst. A job may still be running."""
        self.terminal.send("".join(_KEYS.get(key, key) for key in keys).encode())
        keyboard = self.app.driver.keyboard
        self._wait(lambda: self.terminal.is_all_read and keyboard.patience is None)
        return self._wait_for_turn(self.app.call_later)

    def press(self, *keys):
        """Send keys, and wait until they and any foreground job that they started are done."""
        return self.send(*keys)._wait_for_turn(self.workspace.jobs.later)

    def command(self, *lines):
        return self.press(*(f":{line}\r" for line in lines))

    def paste(self, text):
        return self.press(PASTE_START + text + PASTE_END)

    def drag(self, *cells):
        """Press the mouse at the first cell of the window, and release it at the last."""
        first, *others = places = [f"{x + 1};{y + 1}" for x, y in cells]
        moves = [f"\x1b[<32;{place}M" for place in others]
        return self.press(f"\x1b[<0;{first}M", *moves, f"\x1b[<0;{places[-1]}m")

    def resize(self, size):
        self.terminal.resize(size)
        self._context.run(self.app.driver.resized)
        return self.press()

    # Waiting

    def until(self, condition):
        """Run the editor until some text shows, or a function is true."""
        deadline = time.monotonic() + PATIENCE
        while not (condition() if callable(condition) else condition in self.text):
            assert time.monotonic() < deadline, f"{condition!r} didn't come:\n{self.text}"
            self._run(asyncio.sleep(0.02))
        return self

    def _wait_for_turn(self, enqueue):
        turns = []
        enqueue(lambda: turns.append(None))
        self._wait(lambda: turns)
        return self

    def _wait(self, condition):
        async def polling():
            await asyncio.sleep(0)
            while not (condition() or self._running.done()):
                await asyncio.sleep(0.001)

        self._run(polling())

    def _run(self, coroutine):
        context = self._context and self._context.copy()
        task = self.loop.create_task(asyncio.wait_for(coroutine, PATIENCE), context=context)
        # Textual takes both streams for as long as it runs, and the test needs them back.
        with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
            self.loop.run_until_complete(task)
        if failure := self.app.failure:
            self.app.failure = None
            raise failure

    # What there is to see

    @property
    def cells(self):
        """The terminal's, once all that is due has been drawn. It doesn't wait for a job."""
        self._run(all_drawn(self.app))
        return self.terminal.cells

    @property
    def image(self):
        """The terminal's real pixels, once all that is due has been drawn."""
        self._run(all_drawn(self.app))
        return self.terminal.image

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row) for row in self.cells)

    @property
    def message(self):
        return self.app.message.text if self.app.message else ""

    @property
    def tab(self):
        return self.workspace.tab

    @property
    def document(self):
        return self.tab.draft.document
