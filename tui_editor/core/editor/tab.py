"""An open document: its value, its view, its history, and what the disk holds of it."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from tui_editor.core.base.blob import Files, differing, overlaid, same
from tui_editor.core.base.errors import EditorError, Problem
from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.conflicts import (
    Dispute,
    read_disputes,
    rebased,
    without_conflict_files,
)
from tui_editor.core.documents.merging import Conflict, FileMerge
from tui_editor.core.graphics.theme import Theme

from .history import History, Moment, State, Step, Versions, versions
from .kind import D, Kind, V

if TYPE_CHECKING:
    from .workspace import Workspace

PANEL_WIDTH = 28
BAR_ROWS = 3  # the heading, the status line and the hints


class Tab(Generic[D, V]):
    """Commands assign `document` and `view`; the workspace records or reverts what they did."""

    def __init__(
        self, workspace: "Workspace", kind: Kind[D, V], path: Path, document: D, saved: Files
    ) -> None:
        self.workspace = workspace
        self.kind = kind
        self.path = path
        self.document = document
        self.view = kind.first_view(document)
        self.saved: Files = without_conflict_files(saved)  # as it was read, or last saved
        self.disputes = self.saved_disputes = self.disputes_in(saved)
        self.clashes: Versions = {}  # the files changed both here and outside, as they are there
        self.shown_clashes: Versions = {}  # those that the user was asked about
        self.entangled: list[str] = []  # files edited only here, which depend on those
        self.missing = frozenset[str]()  # files that went when the document left the disk
        self.recovered = frozenset[str]()  # the records of kept work that is in the document now
        self.offered = frozenset[str]()  # those that the user has been told of
        self.history = History[D, V](lambda view: kind.revisited(view, None))
        self.stroke: object = None  # set by each command that is part of a stroke or a drag
        self.count = 1  # typed before the running command
        self.read_only = False
        self.revived = False  # opened from a recovery record, which the user has yet to accept
        self.is_salvaged = False  # revived with only the files that the record held
        self.written: Tab[D, V] | None = None  # in a script, the tab as at its last `write`
        self.panel: bool | None = None  # None leaves it to the kind
        self._compared: tuple[object, object, list[str]] = (None, None, [])

    @property
    def name(self) -> str:
        return self.path.name if self.path.name not in ("", "..") else self.path.resolve().name

    @property
    def theme(self) -> Theme:
        return self.workspace.theme

    @property
    def panel_shown(self) -> bool:
        window = self.workspace.window
        wanted = self.kind.wants_panel(self, window) if self.panel is None else self.panel
        return wanted and window[0] >= 2 * PANEL_WIDTH

    @property
    def canvas(self) -> Point:
        """The size in cells that the document is drawn at."""
        width, height = self.workspace.window
        return max(1, width - PANEL_WIDTH * self.panel_shown), max(1, height - BAR_ROWS)

    @property
    def state(self) -> State[D, V]:
        return State(self.document, self.view, self.disputes, self.recovered)

    @state.setter
    def state(self, state: State[D, V]) -> None:
        self.document, self.view, self.disputes, self.recovered = state

    def files(self) -> Files:
        return self.kind.files(self.document)

    def changes(self) -> list[str]:
        """The names of the files that a save would write or remove."""
        return sorted(self.missing.union(self.edits())) if self.missing else self.edits()

    def edits(self) -> list[str]:
        """The names of the files that were changed here."""
        document, saved, names = self._compared
        if document is not self.document or saved is not self.saved:
            names = differing(self.saved, self.files())
            self._compared = (self.document, self.saved, names)
        return names

    @property
    def unsaved(self) -> bool:
        return bool(self.changes()) or self.disputes != self.saved_disputes

    def load(self, files: Files) -> None:
        """Replace the document with one made of these files."""
        self.document = self.kind.read(files)
        self.view = self.kind.revisited(self.view, None)
        self.view = self.kind.settled(self)

    def merger(self, name: str) -> FileMerge | None:
        return self.kind.merger(self.document, name)

    def disputes_in(self, disk: Files) -> tuple[Dispute, ...]:
        return read_disputes(self.path, disk, self.merger, self.kind.doubt_in_git)

    def conflicts(self) -> Iterator[tuple[Dispute, int, Conflict]]:
        for dispute in self.disputes:
            for index, conflict in dispute.unsettled(self.merger(dispute.name)):
                yield dispute, index, conflict

    def problems(self) -> list[Problem]:
        """The findings of `check`, the worst first."""
        found = [
            Problem(
                "error",
                f"{dispute.name} {conflict.place}".strip(),
                f"merge conflict: ours {conflict.ours}, theirs {conflict.theirs}",
                f"choose with 'resolve ours {number}' or 'resolve theirs {number}'",
                f"conflict {number}",
            )
            for number, (dispute, _, conflict) in enumerate(self.conflicts(), start=1)
        ]
        found += self.kind.problems(self.document)
        return sorted(found, key=lambda problem: "ewn".index(problem.severity[0]))

    def moment(self, state: State[D, V], changed: Collection[str], saved: Versions) -> Moment[D, V]:
        """One end of the step that changed these files."""
        return Moment(*state, versions(self.kind.files(state.document), changed), saved)

    def travel(self, step: Step[D, V], *, back: bool) -> None:
        """Undo or redo a step, and keep whatever came from outside since."""
        start, end = (step.after, step.before) if back else (step.before, step.after)
        before = self.state
        try:
            if any(d.name in start.files and d not in start.disputes for d in self.disputes):
                raise EditorError("that is in conflict with a change from outside")
            if self.document is start.document and end.document is not None:
                self.document = end.document
            else:
                self._apply(start, end, self.history.replaced_since(step))
        except EditorError as error:
            self.state = before
            raise EditorError(f"can't go past '{step.label}': {error}") from None
        self.view = self.kind.revisited(before.view, end.view)
        self.disputes = rebased(self.disputes, start.disputes, end.disputes)
        self.recovered = self.recovered - start.recovered | end.recovered
        if end.saved:  # the two sides clash again, so that a save asks before it overwrites
            self.saved = overlaid(self.saved, end.saved)

    def _apply(self, start: Moment[D, V], end: Moment[D, V], replaced: Versions) -> None:
        """Make a step's change in a document that isn't the one it was made in."""
        files, document = self.files(), self.document
        then = files if end.saved else overlaid(files, replaced)
        base, target = (overlaid(then, versions(at.files, at.files)) for at in (start, end))
        if replaced and not end.saved:
            target, disputes, notes = self.kind.merged(self.merger, base, files, target)
            # Where they made the very same edit, taking ours back would take theirs.
            shared = replaced.keys() & differing(files, target)
            if disputes or notes or any(same(replaced[n], target.get(n)) for n in shared):
                raise EditorError("that has since changed on disk")
        self.document = self.kind.read(target)
        if replaced:
            self.kind.require_complete(document, self.document)
