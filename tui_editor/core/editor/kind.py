"""What a kind of document supplies. Shared code never asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import Problem
from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.conflicts import MergedFiles, Mergers, merge_files
from tui_editor.core.documents.merging import Conflict, FileMerge
from tui_editor.core.graphics.cells import Grid, Span
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.settings import Settings

from .command import Command
from .panel import Panel

if TYPE_CHECKING:
    from .history import State
    from .tab import Tab

D = TypeVar("D")  # the document: an immutable value
V = TypeVar("V")  # the view: the cursor, selection and zoom, also immutable, and never saved


class Status(NamedTuple):
    """What the bars around the canvas say."""

    heading: Sequence[Span]  # top right: the title, or the screen, chapter and Key
    mode: str
    position: str
    under_cursor: str
    note: Span  # bottom right: the solver's verdict, or the zoom and tick
    hints: Sequence[tuple[str, str]]  # command lines and their labels, the most useful first


class Shown(NamedTuple):
    """A document for `show`."""

    heading: str
    picture: Grid
    details: Sequence[str]


class Kind(ABC, Generic[D, V]):
    name: str
    about: str  # what one is, for the picker
    new_name: str  # offered for a new document
    main_file: str  # the name, among its files, of the one without which there is no document
    core_files: Sequence[str]  # that one first, then any that a merge needs to understand another

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    # Files

    @abstractmethod
    def scan(self, path: Path) -> Files:
        """The files on disk now, unread."""

    @abstractmethod
    def read(self, files: Files) -> D:
        """Raises FormatError if the files can't be opened."""

    @abstractmethod
    def files(self, document: D) -> Files: ...

    @abstractmethod
    def blank(self, title: str, size: str | None) -> D:
        """A new document; `size` is as the user typed it."""

    def finished(self, tab: "Tab[D, V]") -> D:
        """The document as a save should store it."""
        return tab.document

    def require_complete(self, before: D, after: D) -> None:
        """Refuse an undo that takes away something that a change from outside relies on."""

    # Reports

    @abstractmethod
    def summary(self, document: D) -> str:
        """A few words for the picker."""

    @abstractmethod
    def problems(self, document: D) -> Iterable[Problem]: ...

    @abstractmethod
    def differences(self, old: D, new: D) -> list[str]:
        """What changed, in a designer's words."""

    @abstractmethod
    def merger(self, document: D, name: str) -> FileMerge | None:
        """How to merge one of the document's files, if it can be."""

    def merged(self, mergers: Mergers, base: Files, ours: Files, theirs: Files) -> MergedFiles:
        """The three-way merge of whole documents."""
        return MergedFiles(*merge_files(mergers, base, ours, theirs), [])

    def are_entangled(self, base: Files, ours: Files, theirs: Files) -> bool:
        """Whether taking their files one at a time could go wrong, even those we didn't change."""
        return False

    def doubt_in_git(
        self, file: Path, base: bytes | None, ours: bytes, theirs: bytes
    ) -> Conflict | None:
        """Why a file that git is merging can't be merged alone, if its history shows that."""
        return None

    @abstractmethod
    def conversions(self) -> ModuleType:
        """The module that lists this kind's IMPORTERS and EXPORTERS."""

    @abstractmethod
    def shown(self, tab: "Tab[D, V]", size: Point, plain: bool) -> Shown:
        """The part in view, without editing marks. `plain` is for a reader with no colour."""

    @abstractmethod
    def described(self, tab: "Tab[D, V]") -> dict[str, object]:
        """The part in view, for `show --json`."""

    @abstractmethod
    def thumbnail(self, document: D, size: Point, theme: Theme, seconds: float) -> Grid: ...

    # Editing

    @abstractmethod
    def commands(self) -> Iterable[Command]: ...

    @abstractmethod
    def first_view(self, document: D) -> V: ...

    @abstractmethod
    def settled(self, tab: "Tab[D, V]") -> V:
        """The view made valid for the document, and scrolled to its cursor."""

    @abstractmethod
    def revisited(self, view: V, earlier: V | None) -> V:
        """The view taken back to where it was, or (for None) only with nothing selected."""

    def view_for_undo(self, tab: "Tab[D, V]", before: "State[D, V]") -> V:
        """Where undoing the edit just made should go."""
        return before.view

    @abstractmethod
    def modes(self, view: V) -> Sequence[str]:
        """The key maps that apply, the most particular first."""

    @abstractmethod
    def draw(self, tab: "Tab[D, V]") -> Grid:
        """The canvas, at `tab.canvas`. The caller may draw on it."""

    @abstractmethod
    def panel(self, tab: "Tab[D, V]", size: Point) -> Panel: ...

    @abstractmethod
    def wants_panel(self, tab: "Tab[D, V]", window: Point) -> bool:
        """Whether the side panel shows, when the user hasn't said."""

    @abstractmethod
    def status(self, tab: "Tab[D, V]") -> Status: ...

    @abstractmethod
    def pace(self, tab: "Tab[D, V]") -> float:
        """Ticks a second while something plays, else 0."""

    @abstractmethod
    def advance(self, tab: "Tab[D, V]", ticks: int) -> None: ...

    def follow(self, tab: "Tab[D, V]") -> None:
        """Start any background work. The editor calls this at each pause in the keys."""

    def close(self) -> None:
        """Stop any background work."""
