"""What a kind's commands and its renderer are given."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, Protocol, Self

from tui_editor.core.base.blob import Files
from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.memo import Memo
from tui_editor.core.documents.storage.draft import Draft

from .command_table import CommandTable
from .shared import Service, Shared

PANEL_WIDTH = 28
BAR_ROWS = 3  # the heading, the status line and the hints


class View(Protocol):
    """How a document is being looked at: cursor, selection, zoom. Immutable, and never saved."""

    @property
    def key_modes(self) -> Sequence[str]:
        """The key maps that apply, the most particular first."""

    def wants_panel(self, window: Point) -> bool:
        """Whether the side panel shows, when the user hasn't said."""

    def deselected(self) -> Self: ...

    def revisiting(self, earlier: Self) -> Self:
        """Taken back to where an edit was made, for undo and redo."""


class Context[D, V: View]:
    """A working copy of one tab, for one command or one drawing.

    A command changes things only by assigning `document`, `view`, `panel`, `clipboard` or
    `settings`. The workspace keeps what it assigned if it returns, and nothing if it raises.
    """

    def __init__(
        self,
        draft: Draft[D],
        view: V,
        panel: bool | None,
        shared: Shared,
        table: CommandTable,
        memo: Memo,
        dependencies: Dependencies,
        count: int,
    ) -> None:
        self.document = draft.document
        self.view = view
        self.panel = panel  # whether the side panel is wanted; None leaves it to the view
        self.clipboard = shared.clipboard
        self.settings = shared.settings

        self.count = count  # typed before the command
        self.path: Path = draft.path
        self.saved: Files = draft.saved
        self.is_read_only = draft.is_read_only
        self.window = shared.window
        self.theme = shared.theme
        self.capabilities = shared.capabilities
        self.pasted_text = shared.pasted_text
        self.mouse_dot = shared.mouse_dot
        self.is_interactive = shared.is_interactive
        self.memo = memo
        self.dependencies = dependencies  # what is read through it is reloaded when it changes
        self._derived: dict[object, Any] = {}
        self._derived_from: tuple[object, ...] = (None, None, None)
        self._shared = shared
        self._table = table

    @property
    def is_panel_shown(self) -> bool:
        wanted = self.view.wants_panel(self.window) if self.panel is None else self.panel
        return wanted and self.window[0] >= 2 * PANEL_WIDTH

    @property
    def canvas(self) -> Point:
        """The size in cells that the document is drawn at."""
        width, height = self.window
        if self.is_panel_shown:
            width -= PANEL_WIDTH
        return max(1, width), max(1, height - BAR_ROWS)

    def keys(self) -> dict[str, str]:
        """The command line of each key, in this view."""
        return self._table.keymap.active(self.view.key_modes)

    def service[S: Service](self, make: Callable[[], S]) -> S:
        return self._shared.service(make)


AnyContext = Context[Any, Any]


def derived[C: AnyContext, T](work_out: Callable[[C], T]) -> Callable[[C], T]:
    """For a property that each key asks for many times. It is kept until a command assigns."""

    @wraps(work_out)
    def kept(context: C) -> T:
        document, view, panel = context._derived_from
        if document is not context.document or view is not context.view or panel != context.panel:
            context._derived = {}
            context._derived_from = context.document, context.view, context.panel
        if work_out not in context._derived:
            context._derived[work_out] = work_out(context)
        value: T = context._derived[work_out]
        return value

    return kept
