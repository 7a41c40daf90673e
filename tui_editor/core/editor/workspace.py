"""The open documents, and the one `execute` that every command runs through."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from tui_editor.core.base.blob import anchored, differing
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import shortened, suggestion
from tui_editor.core.graphics.theme import THEMES
from tui_editor.core.settings import Settings, settings_path

from .command import Command, MissingArgument, quoted
from .history import Step, versions
from .keymap import Keymap
from .kind import Kind
from .replies import Menu, Prompt, Reply
from .side_effects import SideEffects
from .tab import Tab

if TYPE_CHECKING:
    from tui_editor.core.documents.storage.recovery.recorder import Keeper

MAX_COUNT = 9999
AnyTab = Tab[Any, Any]
AnyKind = Kind[Any, Any]


class Catalog(Protocol):
    """The kinds of document, which this layer may not import."""

    settings: Settings

    def kinds(self) -> Sequence[AnyKind]: ...

    def kind(self, name: str) -> AnyKind: ...

    def locate(self, path: Path) -> tuple[AnyKind, Path, str] | None:
        """A path's kind, its document's root, and the command line that goes to that part."""

    def documents_in(self, folder: Path) -> list[Path]: ...

    def close(self) -> None: ...


class Workspace:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.theme = THEMES[catalog.settings.theme]
        self.look = catalog.settings.look()
        self.tabs: list[AnyTab] = []
        self.current: AnyTab | None = None
        self.window: Point = (80, 24)
        self.folder = Path()  # where the picker looks
        self.clipboard: object = None
        self.pasted_text = ""  # the last that the terminal pasted
        self.last_edit: tuple[str, int] | None = None  # for `.`; a command may set its own
        self.finished = False
        self.wants_repaint = False
        # The editor sets these. Without it, nothing is asked and saving waits for the end.
        self.keeper: Keeper | None = None
        self.later: Callable[[Callable[[], Reply]], None] | None = None  # from any thread
        self.side_effects = SideEffects()  # of a script
        self.key_complaints: list[str] = []
        self._tables: dict[AnyKind | None, dict[str, Command]] = {}
        self._keymaps: dict[AnyKind | None, Keymap] = {}

    @property
    def interactive(self) -> bool:
        return self.later is not None

    @property
    def tab(self) -> AnyTab:
        if self.current is None:
            raise EditorError("no document is open")
        return self.current

    # Documents

    def read(self, path: Path) -> tuple[AnyTab, str]:
        """A document from disk, not yet among the tabs, and the line that goes to `path`."""
        found = self.catalog.locate(path)
        if found is None:
            cause = "a folder with no stage.toml" if path.is_dir() else "no such file or folder"
            raise FormatError(f"{path}: {cause}")
        kind, root, goto = found
        files = kind.scan(root)
        try:
            return Tab(self, kind, root, kind.read(files), files), goto
        except FormatError as error:
            raise FormatError(f"{root}{'/' if root.is_dir() else ': '}{error}") from None

    def open(self, path: Path) -> AnyTab:
        """Open a document, or switch to it if it is open."""
        if tab := self.tab_at(path):
            return self.show(tab)
        tab, goto = self.read(path)
        tab = self.show(self.tab_at(tab.path) or tab)
        if goto:
            try:
                self.execute(goto)
            except EditorError as error:
                raise FormatError(f"{path}: {error}") from None
        return tab

    def create(self, kind: AnyKind, path: Path, size: str | None = None) -> AnyTab:
        """Start a document. Nothing is written until it is saved."""
        self.require_free(path)
        title = path.stem.replace("_", " ").replace("-", " ")
        return self.show(Tab(self, kind, path, kind.blank(title[:1].upper() + title[1:], size), {}))

    def require_free(self, path: Path) -> None:
        is_empty_folder = path.is_dir() and not any(path.iterdir())
        if self.tab_at(path) or (os.path.lexists(path) and not is_empty_folder):
            raise EditorError(f"{path}: already exists; choose another name")

    def tab_at(self, path: Path) -> AnyTab | None:
        real = os.path.realpath(path)
        return next((tab for tab in self.tabs if os.path.realpath(tab.path) == real), None)

    def show(self, tab: AnyTab) -> AnyTab:
        if tab not in self.tabs:
            tab.path = self.lasting(tab.path)
            self.tabs.append(tab)
        self.current = tab
        return tab

    def lasting(self, path: Path) -> Path:
        """A document's path. The editor outlives its working folder, which git may replace."""
        return Path(anchored(path)) if self.interactive else path

    def close(self, tab: AnyTab) -> None:
        at = self.tabs.index(tab)
        del self.tabs[at]
        self.current = self.tabs[max(0, at - 1)] if self.tabs else None

    # Commands

    @cached_property
    def _shared_commands(self) -> list[Command]:
        from .commands import conflicts, files, rescue, session

        modules = (session, conflicts, files, rescue)
        return [command for module in modules for command in module.commands]

    def commands(self, kind: AnyKind | None) -> dict[str, Command]:
        """The table for a kind of document; for None, the commands that need no document."""
        if kind not in self._tables:
            shared = [command for command in self._shared_commands if kind or not command.needs_tab]
            every = [*(kind.commands() if kind else ()), *shared]
            self._tables[kind] = {command.name: command for command in every}
        return self._tables[kind]

    @property
    def table(self) -> dict[str, Command]:
        return self.commands(self.current.kind if self.current else None)

    def keys(self) -> dict[str, str]:
        """The command line of each key, as things stand."""
        tab = self.current
        kind = tab.kind if tab else None
        if kind not in self._keymaps:
            self._keymaps[kind] = self._keymap(kind)
        return self._keymaps[kind].active(tab.kind.modes(tab.view) if tab else ())

    def _keymap(self, kind: AnyKind | None) -> Keymap:
        if not self.catalog.settings.keys:
            return Keymap(self.commands(kind).values())
        # The user's keys are checked against every kind, which costs importing them all.
        tables = (self.commands(each).values() for each in self.catalog.kinds())
        keymap = Keymap(dict.fromkeys(command for table in tables for command in table))
        faults = keymap.rebind(self.catalog.settings.keys)
        self.key_complaints = [f"{fault} ({settings_path()})" for fault in faults]
        return keymap

    def lookup(self, line: str) -> tuple[Command, str]:
        """A line's command, and the text of its arguments."""
        name, arguments = [*line.split(maxsplit=1), "", ""][:2]
        if command := self.table.get(name.lower()):
            return command, arguments
        for command in self.table.values():
            if meant := command.aliases.get(name.lower()):
                return command, f"{meant.removeprefix(command.name)} {arguments}"
        raise EditorError(f"unknown command '{shortened(name)}'{suggestion(name, self.table)}")

    def execute(self, line: str, count: int = 1) -> Reply:
        """Run a command line as one undo step. If it fails, nothing has changed."""
        line = line.strip().removeprefix(":").lstrip()
        if counted := re.match(r"([0-9]{1,9})\s*(?=[^\s0-9])", line):
            count, line = int(counted[1]), line[counted.end() :]
        if not line:
            return None
        if not 1 <= count <= MAX_COUNT:
            raise EditorError(f"a count is 1 to {MAX_COUNT:,}")
        command, text = self.lookup(line)
        try:
            arguments, flags = command.parse(text)
        except MissingArgument as missing:
            if not self.interactive:
                raise
            return self._ask_for(missing, command, line)
        if self.current:
            self.current.count = count
        if not command.needs_tab:
            return command.function(self, *arguments, **flags)
        tab, before, last_edit = self.tab, self.tab.document, self.last_edit
        reply = self.edit(tab, line, lambda: command.function(tab, *arguments, **flags))
        if tab.document is not before and self.last_edit is last_edit:
            self.last_edit = (line, count) if command.repeats else None
        return reply

    def edit(self, tab: AnyTab, label: str, change: Callable[[], Reply]) -> Reply:
        """Run something that may change a tab: record it, or revert it if it fails."""
        before, saved, tab.stroke = tab.state, tab.saved, None
        names: list[str] = []
        try:
            reply = change()
            if tab.document is not before.document:
                names = differing(tab.kind.files(before.document), tab.files())
            changed = bool(names) or tab.disputes != before.disputes
            if not changed and tab.document is not before.document:
                tab.document = before.document
                if isinstance(reply, str) and tab.recovered == before.recovered:
                    reply = None if tab.stroke else "That changes nothing"
            if changed and tab.read_only:
                raise EditorError(f"{tab.name} is open read-only")
            tab.view = tab.kind.settled(tab)
        except BaseException:
            tab.state = before
            raise
        if changed:
            label = reply[:1].lower() + reply[1:] if isinstance(reply, str) else label
            before = before._replace(view=tab.kind.view_for_undo(tab, before))
            taken = () if tab.saved is saved else names
            start = tab.moment(before, names, versions(saved, taken))
            end = tab.moment(tab.state, names, versions(tab.saved, taken))
            tab.history.record(Step(label, start, end, tab.stroke))
        return reply

    def _ask_for(self, missing: MissingArgument, command: Command, line: str) -> Reply:
        options = missing.parameter.options
        if not options or not options.title:
            return Prompt(line + " ")
        choices = [
            choice._replace(line=f"{line} {quoted(choice.line)}")
            for choice in options.find(self.tab if command.needs_tab else self, "")
        ]
        if not choices:
            return Prompt(f"{options.otherwise or line} ")
        return Menu(f"{options.title} · {line} …", choices)
