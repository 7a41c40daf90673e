"""The one queue for work that mustn't hold up a key. No other module starts a thread.

- A job's `work` runs on a thread of its own, and reads only values that never change. Its `then`
  gets the result on the main thread, in its turn among the keys.
- Each lane runs one job. Starting another there cancels the first.
- A job that was cancelled is stale: its result is dropped, even if it was already on its way.
- The foreground lane is for work that later keys depend on, such as an edit or a save. While it
  is busy, other jobs' results wait, and the UI holds back the keys. It is cancelled through
  its `progress`, so that its work can say whether that came in time.
- With no editor to deliver results to, as in a script, a foreground job simply runs at once.
"""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from tui_editor.core.base.progress import Cancelled, Progress

from .replies import FOREGROUND, Response

Action = Callable[[], Response]

_MOMENT = 0.008  # seconds; most saves take less, and no frame then comes before their result


class RunningJob:
    def __init__(self, lane: str, title: str, then: Callable[[Any], Response] | None) -> None:
        self.lane = lane
        self.title = title
        self.progress = Progress()
        self.was_cancelled = False  # and the work has stopped short
        self._then = then
        self._result: object = None
        self._error: BaseException | None = None
        self._ended = threading.Event()

    def run(self, work: Callable[[Progress], object]) -> None:
        try:
            self._result = work(self.progress)
        except Cancelled:
            self.was_cancelled = True
        except BaseException as error:  # raised again on the main thread
            self._error = error
        self._ended.set()

    def ends_within(self, seconds: float) -> bool:
        return self._ended.wait(seconds)

    def finish(self) -> Response:
        """Wait for the work, and act on its result."""
        self._ended.wait()
        if self._error:
            raise self._error
        if self.was_cancelled:
            return "Cancelled; nothing has changed"
        return self._then(self._result) if self._then else None

    @property
    def has_news(self) -> bool:
        """Whether the main thread needs to hear that the work has ended."""
        return bool(self._then or self._error)


class Jobs:
    def __init__(self) -> None:
        # The editor sets this to queue an action for the main thread, from any thread.
        self.post: Callable[[Action], None] | None = None
        self._lanes: dict[str, RunningJob] = {}
        self._waiting: list[Action] = []  # for the foreground to be free

    @property
    def foreground(self) -> RunningJob | None:
        return self._lanes.get(FOREGROUND)

    @property
    def in_background(self) -> RunningJob | None:
        """One that the user asked for, and that the keys don't wait for."""
        jobs = (job for job in self._lanes.values() if job.title and job.lane != FOREGROUND)
        return next(jobs, None)

    def is_running(self, lane: str) -> bool:
        """Whether a job with a `then` has yet to deliver its result."""
        return lane in self._lanes

    def start[T](
        self,
        lane: str,
        work: Callable[[Progress], T],
        then: Callable[[T], Response] | None = None,
        title: str = "",
    ) -> RunningJob:
        self.cancel(lane)
        job = self._lanes[lane] = RunningJob(lane, title, then)
        threading.Thread(target=self._run, args=(job, work), name=lane, daemon=True).start()
        return job

    def in_foreground[T](
        self, title: str, work: Callable[[Progress], T], then: Callable[[T], Response]
    ) -> Response:
        """What `then` says, if the job ends at once. Otherwise the editor gets that later."""
        if self.post is None:
            return then(work(Progress()))
        job = self.start(FOREGROUND, work, then, title)
        return self._finish(job) if job.ends_within(_MOMENT) else None

    def cancel(self, lane: str) -> None:
        if job := self._lanes.pop(lane, None):
            job.progress.cancel()

    def later(self, action: Action) -> None:
        """From any thread: run an action on the main one, once the foreground is free."""
        if self.post:
            self.post(partial(self._run_or_keep, action))

    def close(self) -> None:
        """Let a save or an edit that is under way end, and drop the rest."""
        self.post = None
        for lane in self._lanes.keys() - {FOREGROUND}:
            self.cancel(lane)
        if job := self.foreground:
            self._finish(job)

    def _run(self, job: RunningJob, work: Callable[[Progress], object]) -> None:
        job.run(work)
        if not job.has_news:
            return
        if job.lane != FOREGROUND:
            self.later(partial(self._finish, job))
        elif post := self.post:
            post(partial(self._finish, job))

    def _run_or_keep(self, action: Action) -> Response:
        if self.foreground:
            self._waiting.append(action)
            return None
        return action()

    def _finish(self, job: RunningJob) -> Response:
        if self._lanes.get(job.lane) is not job:
            return None
        del self._lanes[job.lane]
        waiting, self._waiting = self._waiting, []
        for action in waiting:
            self.later(action)
        return job.finish()
