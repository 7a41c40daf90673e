"""Follows the foreground job: gives each one its type-ahead, and says when to show its progress."""

import asyncio
from collections.abc import Callable

from textual import events

from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.workspace import Workspace

from .gestures import Gestures
from .job_words import PROGRESS_EVERY
from .type_ahead import TypeAhead


class Foreground:
    def __init__(
        self,
        workspace: Workspace,
        gestures: Gestures,
        loop: asyncio.AbstractEventLoop,
        redraw: Callable[[], None],
    ) -> None:
        self.type_ahead: TypeAhead | None = None  # while a job runs
        self._workspace = workspace
        self._gestures = gestures
        self._loop = loop
        self._redraw = redraw
        self._shows_progress = False

    @property
    def is_busy(self) -> bool:
        return self.type_ahead is not None

    @property
    def stand_in(self) -> AnyTab | None:
        """What to draw in place of the current tab."""
        return self.type_ahead.stand_in if self.type_ahead else None

    def report(self) -> str:
        """What to say of the job, if it has taken long or keeps keys waiting."""
        if self.type_ahead and (self._shows_progress or self.type_ahead.waiting):
            return self.type_ahead.report()
        return ""

    def follow(self) -> list[events.Event]:
        """Note a job's start or end. Returns what was typed during one that has ended."""
        job, earlier = self._workspace.jobs.foreground, self.type_ahead
        if earlier and earlier.job is job:
            return []
        self.type_ahead = None
        self._shows_progress = False
        if job:
            self.type_ahead = TypeAhead(job, self._workspace, self._gestures)
            self._loop.call_later(PROGRESS_EVERY, self._show_progress, self.type_ahead)
        return earlier.events_to_run() if earlier else []

    def _show_progress(self, type_ahead: TypeAhead) -> None:
        if type_ahead is self.type_ahead:
            self._shows_progress = True
            self._redraw()
            self._loop.call_later(PROGRESS_EVERY, self._show_progress, type_ahead)
