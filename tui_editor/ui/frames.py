"""When the window is drawn: in answer to keys and jobs, and tick by tick while something plays."""

import asyncio
import math
from collections.abc import Callable

from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.workspace import Workspace

from .clock import Clock
from .input.foreground import Foreground
from .terminal.app import TerminalApp
from .window import Notice, Window

_PAUSE = 0.12  # seconds without a redraw, before background work such as solving starts
_LONGEST_UNSEEN = 0.5  # seconds; what keys steer then waits for the terminal


class Frames:
    def __init__(
        self,
        app: TerminalApp,
        workspace: Workspace,
        foreground: Foreground,
        message: Callable[[], Notice | None],
    ) -> None:
        self._app = app
        self._loop = app.driver.loop
        self._presenter = app.driver.presenter
        self._workspace = workspace
        self._foreground = foreground
        self._message = message
        self.window = Window(workspace)
        self._clock = Clock(self._loop, self._play)
        self._fitted_to: tuple[Point, Point] | None = None  # what the tabs' views are valid for
        self._due_redraw: asyncio.Handle | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._unseen_ticks = 0  # of what keys steer, since the last frame that had room

    @property
    def is_redraw_due(self) -> bool:
        return self._due_redraw is not None

    def draw_first(self) -> None:
        self._fit_tabs()
        self._draw(urgent=True)

    def redraw_soon(self) -> None:
        """Keys that arrive together share one drawing."""
        if not self._due_redraw:
            self._due_redraw = self._loop.call_soon(self.redraw)

    def redraw(self) -> None:
        if self._due_redraw:
            self._due_redraw.cancel()
            self._due_redraw = None
        workspace = self._workspace
        if workspace.finished or not self._app.is_running:
            return
        if self._fitted_to != self._measures:
            self._fit_tabs()
        if workspace.wants_repaint:
            workspace.wants_repaint = False
            self._presenter.forget()
        self._draw(urgent=True)
        self._after_answering()

    def stop(self) -> None:
        self._clock.run_at(0)

    @property
    def _measures(self) -> tuple[Point, Point]:
        """The window's cells, and the dots of each."""
        return self._app.driver.size, self._workspace.shared.capabilities.cell_dots

    def _fit_tabs(self) -> None:
        self._workspace.shared.window = self._app.driver.size
        self._fitted_to = self._measures
        for tab in self._workspace.tabs:
            tab.settle()
        if stand_in := self._foreground.stand_in:
            stand_in.settle()

    def _draw(self, *, urgent: bool) -> None:
        grid = self.window.draw(self._message(), self._foreground.stand_in)
        self._app.present(grid, self._workspace.shared.capabilities, urgent=urgent)

    def _after_answering(self) -> None:
        """What a key mustn't wait for."""
        self._workspace.recorder.note(self._workspace.tabs)
        self._clock.run_at(self._pace())
        if self._pause:
            self._pause.cancel()
        self._pause = self._loop.call_later(_PAUSE, self._use_pause)

    def _use_pause(self) -> None:
        if self._workspace.current and not self._foreground.is_busy:
            self._workspace.tab_jobs.follow(self._workspace.current)
            self.window.load_images()

    def _pace(self) -> float:
        """A dialog has the keys, so what they steer waits for it."""
        if not (tab := self._workspace.current):
            return 0
        context = tab.context()
        return (
            0 if self._app.overlay and tab.editor.is_steered(context) else tab.editor.pace(context)
        )

    def _play(self, ticks: int) -> bool:
        """A frame that can't be sent at once isn't drawn. The next one makes up for its ticks."""
        if not (pace := self._pace()):
            return False
        tab = self._workspace.tab
        if tab.editor.is_steered(tab.context()):
            self._play_steered(ticks, most_unseen=math.ceil(pace * _LONGEST_UNSEEN))
            return True
        if self._foreground.is_busy or not self._presenter.ready:
            return False
        tab.advance(ticks)
        self._draw(urgent=False)
        self._clock.run_at(self._pace())
        return True

    def _play_steered(self, ticks: int, most_unseen: int) -> None:
        """No tick is put off, or a key would act on ticks that had passed before it came."""
        if self._foreground.is_busy:
            return
        if (ticks := min(ticks, most_unseen - self._unseen_ticks)) > 0:
            self._workspace.tab.advance(ticks)
            self._unseen_ticks += ticks
        if self._presenter.ready:
            self._unseen_ticks = 0
            self._draw(urgent=False)
