"""What to ask the user next, and when. The app consults it whenever no dialog is open."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from tui_editor.core.editor.jobs import Action
from tui_editor.core.editor.opening import greeting, offer
from tui_editor.core.editor.picker import picker
from tui_editor.core.editor.questions import ask_about_outside_changes
from tui_editor.core.editor.replies import Request
from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.workspace import Workspace

_INTERRUPT_AFTER = 1.5  # seconds without a key, so that typing can't answer a question unread


class Agenda:
    def __init__(self, workspace: Workspace, come_back_in: Callable[[float], None]) -> None:
        """`come_back_in` has the app consult it again after so many seconds."""
        self._workspace = workspace
        self._come_back_in = come_back_in
        self._requests: deque[Request] = deque()  # from commands, in the order that they asked
        self._asked_about: list[str] = []  # the outside changes that the user has been shown
        self._greeted: set[AnyTab] = set()
        self._last_key = 0.0

    def add(self, request: Request) -> None:
        self._requests.append(request)

    def note_key(self) -> None:
        self._last_key = time.monotonic()

    def next_action(self) -> Action | None:
        """What to run first, since it may have something to say about the current tab."""
        workspace, tab = self._workspace, self._workspace.current
        if tab is None or self._requests:
            return None
        if tab not in self._greeted:
            self._greeted.add(tab)
            return partial(greeting, workspace)
        if tab in workspace.recorder.left_work and self._may_interrupt():
            workspace.recorder.left_work.discard(tab)
            return partial(offer, workspace)
        return None

    def next_request(self) -> Request | None:
        tab = self._workspace.current
        changed_outside = list(tab.draft.outside.files) if tab else []
        if self._requests:
            self._asked_about = changed_outside
            return self._requests.popleft()
        if tab is None:
            return picker(self._workspace)
        is_news = bool(changed_outside) and changed_outside != self._asked_about
        if is_news and not self._may_interrupt():
            return None
        self._asked_about = changed_outside
        return ask_about_outside_changes(tab) if is_news else None

    def _may_interrupt(self) -> bool:
        """Whether the keys have paused. If not, we come back when they may have."""
        wait = self._last_key + _INTERRUPT_AFTER - time.monotonic()
        if wait > 0:
            self._come_back_in(wait)
        return wait <= 0
