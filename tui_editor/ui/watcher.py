"""Notices changes that others make to the open documents' files.

It compares directory listings rather than asking for notifications, which never come for
changes made on another machine of a network file system. It rests in proportion to the work.
"""

import threading
import time
from collections.abc import Callable
from functools import partial

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conflicts import disputes_stamp
from tui_editor.core.documents.storage.outside import take_in
from tui_editor.core.editor.replies import Reply
from tui_editor.core.editor.workspace import AnyTab, Workspace

_LEAST_REST, _MOST_REST, _REST_PER_WORK = 0.5, 5.0, 500


class Watcher:
    def __init__(self, workspace: Workspace, later: Callable[[Callable[[], Reply]], None]) -> None:
        self._workspace, self._later = workspace, later
        self._stopped = threading.Event()
        self._seen: dict[AnyTab, object] = {}
        threading.Thread(target=self._run, name="watcher", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        rest = _LEAST_REST
        while not self._stopped.wait(rest):
            began = time.thread_time()
            self._seen = {tab: self._look_at(tab) for tab in list(self._workspace.tabs)}
            rest = min(_MOST_REST, max(_LEAST_REST, (time.thread_time() - began) * _REST_PER_WORK))

    def _look_at(self, tab: AnyTab) -> object:
        saved, had_disputes = tab.saved, bool(tab.saved_disputes)
        try:
            disk = tab.kind.scan(tab.path)
        except EditorError:
            return None  # a save will say why
        stamps = _stamps(disk), disputes_stamp(tab.path)
        as_opened = None if had_disputes else (_stamps(saved), None)
        if stamps != self._seen.get(tab, as_opened):
            self._later(partial(self._take_in, tab))
        return stamps

    def _take_in(self, tab: AnyTab) -> Reply:
        if tab not in self._workspace.tabs:
            return None
        known = [dispute.versions for dispute in tab.disputes]
        message = take_in(tab, tab.kind.scan(tab.path))  # listed again: a save may have come since
        if any(dispute.versions not in known for dispute in tab.disputes):
            count = plural(len(list(tab.conflicts())), "merge conflict")
            return f"{tab.name} has {count}; choose with :conflict"
        return message


def _stamps(files: Files) -> dict[str, object]:
    return {name: blob.stamp for name, blob in files.items()}
