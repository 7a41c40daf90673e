"""Each kind's editor and its command table, with the user's own keys applied."""

from collections.abc import Callable, Iterable, Iterator, Sequence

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
        self._rebound: set[str] = set()  # the kinds that have the user's keys
        self._told: set[str] = set()  # the faults in those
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

    def apply_user_keys(self, open_kinds: Iterable[str]) -> list[str]:
        """To these kinds, and to those whose modes they name. Returns any new faults in them.

        Every other kind waits until it is opened, since its commands are slow to import.
        """
        user_keys, open_kinds = self._kinds.settings.keys, list(open_kinds)
        if not user_keys or (self._rebound and self._rebound.issuperset(open_kinds)):
            return []
        faults = []
        owners = {mode: self._kind_with(mode, open_kinds) for mode in user_keys}
        for mode in (mode for mode, kind in owners.items() if kind is None):
            modes = {name for kind in self._kinds.names for name in self.of(kind).keymap.modes}
            faults.append(f"keys.{mode}: unknown mode; use {', '.join(sorted(modes))}")
        for kind in [*open_kinds, *filter(None, owners.values())]:
            if kind not in self._rebound:
                self._rebound.add(kind)
                faults += self._rebind(kind)
        new = [fault for fault in dict.fromkeys(faults) if fault not in self._told]
        self._told.update(new)
        return [f"{fault} ({settings_path()})" for fault in new]

    def _kind_with(self, mode: str, likely: Sequence[str]) -> str | None:
        names = self._kinds.names
        in_order = [*likely, *(kind for kind in names if mode.startswith(kind)), *names]
        return next((kind for kind in in_order if mode in self.of(kind).keymap.modes), None)

    def _rebind(self, kind: str) -> Iterator[str]:
        keymap, user_keys = self.of(kind).keymap, self._kinds.settings.keys

        def known() -> Iterator[Command]:
            for each in dict.fromkeys([kind, *self._kinds.names]):
                yield from self.of(each).commands.values()

        all_first = sorted(user_keys, key=lambda mode: mode != "all")  # so that a mode overrides it
        for mode in all_first:
            if mode in keymap.modes:
                for fault in keymap.rebind(mode, user_keys[mode], known):
                    yield f"keys.{mode}.{fault}"
