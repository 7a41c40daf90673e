"""Notices changes that others make to the open documents' files, and to those they depend on.

It compares directory listings rather than asking for notifications, which never come for
changes made on another machine of a network file system. It rests in proportion to the work.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tui_editor.core.base.blob import Files
from tui_editor.core.base.dependencies import News
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.documents.merge.kept_conflicts import conflicts_stamp

from .jobs import Action
from .replies import Response
from .tab import AnyTab
from .workspace import Workspace

_LEAST_REST, _MOST_REST = 0.5, 5.0  # seconds
_REST_PER_WORK = 500


class Watcher:
    def __init__(self, workspace: Workspace, later: Callable[[Action], None]) -> None:
        """`later` runs an action on the main thread, when the editor is ready for a change."""
        self._workspace, self._later = workspace, later
        self._seen: dict[AnyTab, object] = {}

    def start(self) -> None:
        self._workspace.jobs.start("watcher", self._watch)

    def _watch(self, progress: Progress) -> None:
        rest = _LEAST_REST
        while True:
            progress.rest(rest)
            began = time.thread_time()
            tabs = list(self._workspace.tabs)
            self._seen = {tab: self._look_at(tab) for tab in tabs}
            stale = {tab: tab.dependencies.stale() for tab in tabs}
            work = time.thread_time() - began
            rest = min(_MOST_REST, max(_LEAST_REST, work * _REST_PER_WORK))
            for tab, needs in stale.items():
                if news := tab.dependencies.reload(needs):
                    self._later(partial(_redraw, tab, news))

    def _look_at(self, tab: AnyTab) -> object:
        """Returns the stamps of its files and its conflicts, to compare at the next look."""
        draft = tab.draft
        try:
            disk = draft.scan()
        except EditorError:
            return None  # a save will say why
        stamps = _stamps(disk), conflicts_stamp(draft.path)
        as_opened = None if draft.saved_conflicted_files else (_stamps(draft.saved), None)
        if stamps != self._seen.get(tab, as_opened):
            self._later(partial(self._take_in, tab))
        return stamps

    def _take_in(self, tab: AnyTab) -> Response:
        if tab not in self._workspace.tabs:
            return None
        known = [file.versions for file in tab.draft.conflicted_files]
        message = tab.catch_up()  # which lists the files again: a save may have come since
        if any(file.versions not in known for file in tab.draft.conflicted_files):
            count = plural(len(list(tab.draft.conflicts())), "merge conflict")
            return f"{tab.draft.name} has {count}; choose with :conflict"
        return message


def _redraw(tab: AnyTab, news: Sequence[News]) -> Response:
    tab.dependencies.generation += 1
    tab.settle()
    if damaged := [each.error for each in news if each.what == "damaged"]:
        return f"Not reloaded: {damaged[0]}"
    if gone := [each.path for each in news if each.what == "went"]:
        return f"{_named(gone)} went from the disk"
    if changed := [each.path for each in news if each.what == "changed"]:
        return f"Reloaded {_named(changed)}, changed on disk"
    return f"Found {_named([each.path for each in news])}"


def _named(paths: Sequence[Path]) -> str:
    first, *others = dict.fromkeys(paths)
    name = f"the files in {first.name}/" if first.is_dir() else first.name
    return f"{name} and {len(others)} more" if others else name


def _stamps(files: Files) -> dict[str, object]:
    return {name: blob.stamp for name, blob in files.items()}
