"""The open documents, and the one `execute` that every command runs through."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tui_editor.core.base.blob import anchored
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import capitalised
from tui_editor.core.documents.format import AnyFormat
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.starting import NewOptions
from tui_editor.core.documents.storage.draft import AnyDraft, Draft

from .command import Command, MissingArgument, Scope, Typed, quoted, split_words
from .command_table import CommandTable, Invocation, split_count
from .context import AnyContext
from .jobs import Jobs
from .kind_tables import KindTables
from .replies import Choice, Edited, Job, Menu, Prompt, Reply, Response
from .shared import Shared
from .side_effects import SideEffects
from .tab import AnyTab, Tab
from .tab_jobs import TabJobs

if TYPE_CHECKING:
    from .recorder import Recorder


class Workspace:
    def __init__(self, kinds: Kinds, common_commands: Callable[[], Sequence[Command]]) -> None:
        self.kinds = kinds
        self.tables = KindTables(kinds, common_commands)
        self.shared = Shared(kinds.settings)
        self.jobs = Jobs()
        self.tab_jobs = TabJobs(self.jobs, lambda: self.current)
        self.side_effects = SideEffects()  # of a script

        self.tabs: list[AnyTab] = []
        self.current: AnyTab | None = None
        self.folder = Path()  # where the picker looks
        self.last_edit: tuple[str, int] | None = None  # a line and its count, for `.`
        self.wants_repaint = False
        self.finished = False

    @cached_property
    def recorder(self) -> Recorder:
        from .recorder import Recorder  # `show` has no use for recovery, which takes 3 ms to import

        return Recorder(self.jobs)

    @property
    def tab(self) -> AnyTab:
        if self.current is None:
            raise EditorError("no document is open")
        return self.current

    # Documents

    def new_tab(self, draft: AnyDraft) -> AnyTab:
        """A tab that isn't yet among the open ones."""
        kind = draft.format.name
        return Tab(draft, self.tables.editor(kind), self.tables.of(kind), self.shared)

    def open(self, path: Path) -> AnyTab:
        """Open a document, or switch to it if it is open."""
        if tab := self.tab_at(path):
            return self.show(tab)
        draft, goto = self.kinds.read(path)
        tab = self.show(self.tab_at(draft.path) or self.new_tab(draft))
        try:
            self.execute(goto)
        except EditorError as error:
            raise FormatError(f"{path}: {error}") from None
        return tab

    def create(self, format_: AnyFormat, path: Path, options: NewOptions) -> AnyTab:
        """Start a document. Nothing is written until it is saved."""
        self.require_free(path)
        for name, value in options._asdict().items():
            if value is not None and name not in format_.new_options:
                raise EditorError(f"a new {format_.name} takes no {name}")
        title = path.stem.replace("_", " ").replace("-", " ")
        document = format_.started(path, capitalised(title), options)
        return self.show(self.new_tab(Draft.of(format_, path, document, {})))

    def require_free(self, path: Path) -> None:
        is_empty_folder = path.is_dir() and not any(path.iterdir())
        if self.tab_at(path) or (os.path.lexists(path) and not is_empty_folder):
            raise EditorError(f"{path}: already exists; choose another name")

    def tab_at(self, path: Path) -> AnyTab | None:
        real = os.path.realpath(path)
        return next((tab for tab in self.tabs if os.path.realpath(tab.draft.path) == real), None)

    def show(self, tab: AnyTab) -> AnyTab:
        if tab not in self.tabs:
            tab.draft = self.lasting(tab.draft)
            self.tabs.append(tab)
        self.current = tab
        return tab

    def lasting(self, draft: AnyDraft) -> AnyDraft:
        """With a path that outlives the editor's working folder, which git may replace."""
        if not self.shared.is_interactive:
            return draft
        return replace(draft, path=Path(anchored(draft.path)))

    def close(self, tab: AnyTab) -> None:
        index = self.tabs.index(tab)
        del self.tabs[index]
        self.tab_jobs.cancel_all(tab)
        self.current = self.tabs[max(0, index - 1)] if self.tabs else None

    def put_away(self) -> None:
        """End the jobs, and keep any unsaved work for the next editor."""
        try:
            with suppress(EditorError, OSError):  # there is nobody left to tell
                self.jobs.close()
        finally:
            self.recorder.close(self.tabs)
            self.shared.close()

    # Commands

    @property
    def table(self) -> CommandTable:
        return self.current.table if self.current else self.tables.without_document

    def keys(self) -> dict[str, str]:
        """The command line of each key, as things stand."""
        return self.current.keys() if self.current else self.table.keymap.active(())

    def apply_user_keys(self) -> list[str]:
        """To any kind that has been opened since the last time. Returns what is wrong with them."""
        return self.tables.apply_user_keys(tab.draft.format.name for tab in self.tabs)

    def context_for(self, command: Command) -> AnyContext | WorkspaceContext:
        if command.scope is Scope.DOCUMENT:
            return self.tab.context()
        return WorkspaceContext(self, count=1)

    def execute(self, line: str, count: int = 1) -> Response:
        """Run a command line as one undo step. If it fails, nothing has changed."""
        line, count = split_count(line, count)
        if not line:
            return None
        try:
            call = self.table.parse(line, count)
        except MissingArgument as missing:
            if not self.shared.is_interactive:
                raise
            return self._ask_for(missing, line)
        if call.command.scope is Scope.DOCUMENT:
            return self._edit(self.tab, call)
        reply = call.run(WorkspaceContext(self, count))
        assert not isinstance(reply, Edited | Job), "only a document's commands reply so"
        return reply

    def _edit(self, tab: AnyTab, call: Invocation) -> Response:
        before = tab.draft.document

        def note_for_repeat(reply: Reply) -> None:
            if tab.draft.document is before:
                return
            if isinstance(reply, Edited) and reply.repeat:
                self.last_edit = (reply.repeat, 1)
            elif call.command.repeats:
                self.last_edit = (call.line, call.times)
            else:
                self.last_edit = None

        return self.tab_jobs.run(tab, call.line, call.run, call.times, note_for_repeat)

    def _ask_for(self, missing: MissingArgument, line: str) -> Response:
        suggestions = missing.parameter.suggestions
        if not suggestions or not suggestions.title:
            return Prompt(line + " ")
        typed = Typed.after(split_words(line)[1:])
        choices = [
            choice._replace(line=f"{line} {quoted(choice.line)}")
            for choice in suggestions.find(self.context_for(missing.command), typed)
        ]
        if not choices:
            return Prompt(f"{suggestions.otherwise or line} ")

        def novel(word: str) -> Choice:
            return Choice(word, suggestions.novel, f"{line} --new {quoted(word)}", aside="new")

        return Menu(
            f"{suggestions.title} · {line} …", choices, novel if suggestions.novel else None
        )


class WorkspaceContext:
    """What a command is given when it reaches beyond one document and its view."""

    def __init__(self, workspace: Workspace, count: int) -> None:
        self.workspace = workspace
        self.count = count  # typed before the command

    @property
    def tab(self) -> AnyTab:
        return self.workspace.tab
