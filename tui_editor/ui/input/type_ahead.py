"""Input that arrives while a foreground job runs.

All of it is kept, and runs in order once the job has ended, so it means just what it would have
meant had the job taken no time. Meanwhile, keys that only look about are rehearsed on a stand-in
for the tab, which is what the window shows. From the first key that does more, they only wait.
"""

import copy

from textual import events

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.jobs import RunningJob
from tui_editor.core.editor.workspace import Workspace

from .gestures import Gestures, key_name
from .job_words import job_report

_KEYS_SHOWN = 12


class TypeAhead:
    def __init__(self, job: RunningJob, workspace: Workspace, gestures: Gestures) -> None:
        self.job = job
        self.stand_in = workspace.current and workspace.current.stand_in()
        self.rehearsed: list[events.Event] = []
        self.waiting: list[events.Event] = []
        self._count: list[events.Event] = []  # digits, which go with the key that follows them
        self._keys = workspace.keys()
        self._gestures = copy.copy(gestures)

    def take(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and self._keys.get(key_name(event)) == "cancel":
            self._cancel()
        elif self.waiting or not self._rehearse(event):
            self.waiting += [*self._count, event]
            self._count = []
        elif self._gestures.count:
            self._count.append(event)
        else:
            self.rehearsed += [*self._count, event]
            self._count = []

    def events_to_run(self) -> list[events.Event]:
        return self.rehearsed + self.waiting + self._count

    def _cancel(self) -> None:
        """The keys that waited for the job are dropped, even if it is too far on to stop."""
        self.job.progress.cancel()
        self.waiting, self._count = [], []
        self._gestures.count = 0

    def report(self) -> str:
        if not self.waiting:
            return job_report(self.job, self._keys)
        names = [_name(event) for event in self.waiting[-_KEYS_SHOWN:]]
        earlier = "… " if len(self.waiting) > _KEYS_SHOWN else ""
        return job_report(self.job, self._keys, f"then {earlier}{' '.join(names)}")

    def _rehearse(self, event: events.Event) -> bool:
        if not (self.stand_in and isinstance(event, events.Key)):
            return False
        try:
            return self.stand_in.rehearse(*self._gestures.line_for(event, self.stand_in))
        except EditorError:
            return False


def _name(event: events.Event) -> str:
    if isinstance(event, events.Key):
        return key_name(event)
    return "paste" if isinstance(event, events.Paste) else "mouse"
