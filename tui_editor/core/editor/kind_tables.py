"""Each kind's editor and its command table, with the user's own keys applied."""

from collections.abc import Callable, Sequence

from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.settings.user_settings import settings_path

from .command import Command, Scope
from .command_table import CommandTable
from .editor import AnyEditor


class KindTables:
    """Each kind has its own table and keymap, so that two kinds' modes never meet."""

    def __init__(self, kinds: Kinds, common: Callable[[], Sequence[Command]]) -> None:
        self._kinds = kinds
        self._common = common
        self._tables: dict[str, CommandTable] = {}
        self.without_document = CommandTable(
            lambda: [command for command in common() if command.scope is Scope.WORKSPACE]
        )

    def editor(self, kind: str) -> AnyEditor:
        editor: AnyEditor = self._kinds.part(kind, "editor.editor", "EDITOR")
        return editor

    def of(self, kind: str) -> CommandTable:
        if kind not in self._tables:
            self._tables[kind] = CommandTable(
                lambda: [*self.editor(kind).commands(), *self._common()]
            )
        return self._tables[kind]

    def apply_user_keys(self) -> list[str]:
        """Returns what is wrong with them. Checking them costs importing every kind."""
        if not (user_keys := self._kinds.settings.keys):
            return []
        tables = [self.of(kind) for kind in self._kinds.names]
        known = [command for table in tables for command in table.commands.values()]
        faults = []
        all_first = sorted(user_keys, key=lambda mode: mode != "all")  # so that a mode overrides it
        for mode in all_first:
            keymaps = [table.keymap for table in tables if mode in table.keymap.modes]
            if not keymaps:
                modes = {name for table in tables for name in table.keymap.modes}
                faults.append(f"keys.{mode}: unknown mode; use {', '.join(sorted(modes))}")
            for keymap in keymaps:
                found = keymap.rebind(mode, user_keys[mode], known)
                faults += [f"keys.{mode}.{fault}" for fault in found]
        return [f"{fault} ({settings_path()})" for fault in dict.fromkeys(faults)]
