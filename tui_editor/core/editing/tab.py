"""An open document: its value, its view, its history, and what the disk holds of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from ..base.blob import Files, differing
from ..base.errors import EditorError, FormatError, Problem
from ..base.geometry import Point
from ..base.theme import Theme
from .disputes import Dispute, merge_files, read_disputes, rebased, without_conflict_files
from .history import History, State, Step
from .kind import D, Kind, V
from .merging import Conflict, FileMerge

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
        self.disputes = self.saved_disputes = read_disputes(path, saved)
        self.clashes: list[str] = []  # files changed both here and outside
        self.history = History[D, V]()
        self.stroke: object = None  # set by each command that is part of a stroke or a drag
        self.count = 1  # typed before the running command
        self.read_only = False
        self.revived = False  # opened from a recovery record, which the user has yet to accept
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
        return State(self.document, self.view, self.disputes)

    def files(self) -> Files:
        return self.kind.files(self.document)

    def changes(self) -> list[str]:
        """The names of the files that a save would write or remove."""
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

    def travel(self, step: Step[D, V], *, back: bool) -> None:
        """Undo or redo a step, and keep whatever came from outside since."""
        start, end = (step.after, step.before) if back else (step.before, step.after)
        if self.document is start.document:
            self.document = end.document
            self.view = self.kind.revisited(self.view, end.view)
        else:
            base, target = self.kind.files(start.document), self.kind.files(end.document)
            try:
                files, disputes = merge_files(self.merger, base, self.files(), target)
                if not disputes:
                    self.view = self.kind.revisited(self.view, end.view)
                    self.load(files)
            except FormatError as error:
                raise EditorError(f"can't go past '{step.label}': {error}") from None
            if disputes:
                raise EditorError(f"can't go past '{step.label}': that has since changed on disk")
        self.disputes = rebased(self.disputes, start.disputes, end.disputes)
