"""A kind of document as the editor sees it: its commands, its view and its picture."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.starting import NewOptions
from tui_editor.core.graphics.cells import Span

from .command import Command
from .context import AnyContext, Context, View
from .panel import Panel
from .replies import AnyJob, Request

if TYPE_CHECKING:  # a script draws nothing
    from tui_editor.core.graphics.picture import Picture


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
    picture: Picture
    details: Sequence[str]


class Renderer[C: AnyContext](ABC):
    """Draws one tab. Each tab has its own, which keeps whatever makes the next frame cheap.

    Decoded images and frames of cells are kept by whichever canvas shows the pictures.
    """

    @abstractmethod
    def canvas(self, context: C) -> Picture:
        """The document with its editing marks, at `context.canvas`."""

    @abstractmethod
    def panel(self, context: C, size: Point) -> Panel: ...

    @abstractmethod
    def status(self, context: C) -> Status: ...

    @abstractmethod
    def shown(self, context: C, size: Point, plain: bool) -> Shown:
        """The part in view, without editing marks. `plain` is for a reader with no colour."""

    @abstractmethod
    def thumbnail(self, context: C, size: Point, seconds: float) -> Picture: ...


class Editor[D, V: View, C: AnyContext](ABC):
    """For a document, its view and its context. All state is in each tab's view and renderer.

    `show` needs no commands and `edit` no renderer, so each is best imported when it is asked for.
    """

    context_type: type[AnyContext] = Context  # a kind's commands may be given a subclass

    @abstractmethod
    def commands(self) -> Iterable[Command]: ...

    @abstractmethod
    def renderer(self) -> Renderer[C]: ...

    def question_for_new(self, path: Path, options: NewOptions) -> Request | None:
        """What to ask next before a document is started. Each answer is a longer `new` line."""
        return None

    @abstractmethod
    def first_view(self, document: D) -> V: ...

    @abstractmethod
    def settled(self, context: C) -> V:
        """The view made valid for the document, and scrolled to its cursor."""

    def view_for_undo(self, before: C, after: C) -> V:
        """Where undoing an edit should go."""
        view: V = before.view
        return view

    def weight_of_edit(self, before: D, after: D) -> int | None:
        """About how many bytes of memory the two don't share.

        For a kind that is slow to read: undo can then keep many more whole documents.
        """
        return None

    @abstractmethod
    def described(self, context: C) -> dict[str, object]:
        """The part in view, for `show --json`."""

    @abstractmethod
    def pace(self, context: C) -> float:
        """Ticks a second while something plays, else 0."""

    @abstractmethod
    def advanced(self, context: C, ticks: int) -> V:
        """The view so many ticks later."""

    def is_steered(self, context: C) -> bool:
        """Whether keys steer what plays, so that it matters at which tick each one comes."""
        return False

    def ignores_repeats(self, context: C, line: str) -> bool:
        """Whether a key that is held down should run this line only once."""
        return False

    def idle_job(self, context: C) -> AnyJob | None:
        """Background work to start at a pause in the keys, if its lane is free."""
        return None


AnyEditor = Editor[Any, Any, Any]
