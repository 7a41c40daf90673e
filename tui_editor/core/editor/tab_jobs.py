"""Runs a tab's commands to their end, through any job that they reply with.

A job is stale once its tab has closed, or has moved on from what the job is about. Its result is
then dropped, and a stale job that is still running is cancelled at the next pause in the keys.
"""

from collections.abc import Callable
from typing import NamedTuple

from tui_editor.core.base.progress import Progress

from .context import AnyContext
from .jobs import Jobs
from .replies import FOREGROUND, AnyJob, Edited, Job, Menu, Reply, Response
from .tab import AnyTab


class _Started(NamedTuple):
    job: AnyJob
    tab: AnyTab
    document: object

    @property
    def is_stale(self) -> bool:
        if self.job.is_stale:
            return self.job.is_stale(self.tab.context())
        return self.tab.draft.document is not self.document


class TabJobs:
    def __init__(self, jobs: Jobs, current: Callable[[], AnyTab | None]) -> None:
        self._jobs = jobs
        self._current = current
        self._started: dict[str, _Started] = {}  # by lane

    def run(
        self,
        tab: AnyTab,
        label: str,
        command: Callable[[AnyContext], Reply],
        count: int = 1,
        on_reply: Callable[[Reply], None] = lambda _: None,
    ) -> Response:
        """`on_reply` hears of the command's reply, and later of its job's."""
        if self._jobs.post is None:
            reply = tab.run(label, lambda context: _at_once(command, context), count)
        else:
            reply = tab.run(label, command, count)
        on_reply(reply)
        if isinstance(reply, Job):
            return self._start(reply, tab, label, on_reply)
        return reply.message if isinstance(reply, Edited) else reply

    def follow(self, tab: AnyTab) -> None:
        """At a pause in the keys: cancel what is stale, and start the tab's idle work."""
        for lane, started in list(self._started.items()):
            if started.is_stale:
                self._cancel(lane)
        if job := tab.editor.idle_job(tab.context()):
            started_there = self._started.get(job.lane)
            if not started_there or started_there.tab is not tab:
                self._start(job, tab, job.title, lambda _: None)

    def cancel_all(self, tab: AnyTab) -> None:
        for lane, started in list(self._started.items()):
            if started.tab is tab:
                self._cancel(lane)

    def cancel_requested(self) -> bool:
        """Cancel the jobs that the user asked for, and not idle work. Returns whether any ran."""
        lanes = [lane for lane, started in self._started.items() if started.job.title]
        for lane in lanes:
            self._cancel(lane)
        return bool(lanes)

    def _start(
        self, job: AnyJob, tab: AnyTab, label: str, on_reply: Callable[[Reply], None]
    ) -> Response:
        started = _Started(job, tab, tab.draft.document)

        def then(result: object) -> Response:
            self._started.pop(job.lane, None)
            if started.is_stale:
                return None
            response = self.run(tab, label, lambda context: job.then(context, result), 1, on_reply)
            if isinstance(response, Menu) and tab is not self._current():
                return f"{tab.draft.name}: {response.title}"  # its lines would run in another tab
            return response

        if job.lane == FOREGROUND:  # nothing can change the tab under that one
            return self._jobs.in_foreground(job.title, job.work, then)
        self._started[job.lane] = started
        self._jobs.start(job.lane, job.work, then, job.title)
        return f"{job.title}…"

    def _cancel(self, lane: str) -> None:
        del self._started[lane]
        self._jobs.cancel(lane)


def _at_once(command: Callable[[AnyContext], Reply], context: AnyContext) -> Reply:
    reply = command(context)
    while isinstance(reply, Job):
        reply = reply.then(context, reply.work(Progress()))
    return reply
