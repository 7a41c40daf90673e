"""Says how far a job has got that the user asked for, and that doesn't hold the keys back."""

import asyncio
from collections.abc import Callable

from tui_editor.core.editor.workspace import Workspace

from .job_words import PROGRESS_EVERY, job_report


class Background:
    def __init__(
        self, workspace: Workspace, loop: asyncio.AbstractEventLoop, redraw: Callable[[], None]
    ) -> None:
        self._workspace = workspace
        self._loop = loop
        self._redraw = redraw
        self._timer: asyncio.TimerHandle | None = None
        self._shown = ""

    def report(self) -> str:
        job = self._workspace.jobs.in_background
        return job_report(job, self._workspace.keys()) if job else ""

    def follow(self) -> None:
        """Note a job's start."""
        if self._workspace.jobs.in_background and not self._timer:
            self._timer = self._loop.call_later(PROGRESS_EVERY, self._show_progress)

    def _show_progress(self) -> None:
        self._timer = None
        if (report := self.report()) != self._shown:
            self._shown = report
            self._redraw()
        self.follow()
