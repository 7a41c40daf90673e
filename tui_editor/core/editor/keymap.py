"""Which command line each key runs: the table's defaults, then the user's settings."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import suggestion

from .command import Command, MissingArgument
from .later_keys import gives_way

_NAMED = (
    "space|enter|escape|tab|backspace|delete|insert|home|end|pageup|pagedown|up|down|left|right"
)
_KEY = re.compile(rf"(?:ctrl\+)?(?:shift\+)?(?:{_NAMED}|f[0-9]{{1,2}})|ctrl\+[a-z]|\S")
_ARRIVE_AS = {"ctrl+i": "tab", "ctrl+m": "enter", "ctrl+h": "backspace"}
_ARROWS = {"left": "←", "down": "↓", "up": "↑", "right": "→"}
ALL_ARROWS = "".join(_ARROWS.values())
# A whole set of four directions, or else of two, is shown as one key.
_DIRECTION_GROUPS = {
    ALL_ARROWS: set(_ARROWS),
    f"shift+{ALL_ARROWS}": {f"shift+{arrow}" for arrow in _ARROWS},
    f"ctrl+{ALL_ARROWS}": {f"ctrl+{arrow}" for arrow in _ARROWS},
    "hjkl": set("hjkl"),
    "HJKL": set("HJKL"),
    "←→": {"left", "right"},
    "shift+←→": {"shift+left", "shift+right"},
}

KeyTable = Mapping[str, str | list[str]]
KnownCommands = Callable[[], Iterable[Command]]  # of every kind, each imported as it is reached


class Keymap:
    """A key is its character, or a name such as `enter` or `ctrl+s`."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self.lines: dict[tuple[str, str], str] = {}  # by mode and key
        for command in commands:
            self.lines.update(command.keys)
        self._by_modes: dict[tuple[str, ...], dict[str, str]] = {}

    def active(self, modes: Sequence[str]) -> dict[str, str]:
        """The keys that work in these modes, where the first mode to bind a key has it."""
        chain = (*modes, "all")
        if chain not in self._by_modes:
            keys = self._by_modes[chain] = {}
            for wanted in chain:
                for (mode, key), line in self.lines.items():
                    if mode == wanted:
                        keys.setdefault(key, line)
        return self._by_modes[chain]

    @property
    def modes(self) -> set[str]:
        return {mode for mode, _ in self.lines}

    def rebind(self, mode: str, table: KeyTable, known: KnownCommands) -> list[str]:
        """Apply one of the user's [keys.MODE] tables. Returns what is wrong with it."""
        faults = []
        self._by_modes.clear()
        for key in table.get("unbind", []):
            self._release(mode, _normal(key))
        seen: dict[str, str] = {}
        for spelled, line in table.items():
            key = _normal(spelled)
            if spelled == "unbind":
                continue
            if not _KEY.fullmatch(key) or key in "123456789":
                faults.append(f"{spelled}: not a key that can be bound")
            elif key in seen:
                faults.append(f"{spelled}: clashes with {seen[key]}, which is the same key")
            elif fault := _fault(line, known):
                faults.append(f"{spelled}: {fault}")
            else:
                seen[key] = spelled
                displaced = self._release(mode, key)
                lines_with_keys = {str(each) for each in table.values()}
                for old in sorted(displaced - lines_with_keys):
                    faults.append(
                        f"{spelled}: clashes with '{old}'; give that a key, or unbind this one"
                    )
                self.lines[mode, key] = str(line)
        return faults

    def _release(self, mode: str, key: str) -> set[str]:
        """Free a key in a mode. Returns the command lines that had it, unless they give way."""
        if mode == "all":
            modes = [its_mode for its_mode, its_key in self.lines if its_key == key]
            had = {its_mode: self.lines.pop((its_mode, key)) for its_mode in modes}
            return {line for its_mode, line in had.items() if not gives_way(its_mode, key)}
        own = None if gives_way(mode, key) else self.lines.get((mode, key))
        old = self.lines.get(("all", key)) if own is None else own
        self.lines[mode, key] = ""
        return {old} if old else set()


def _fault(line: str | list[str], known: KnownCommands) -> str:
    """What is wrong with a line. It is enough that one kind's command accepts it."""
    name, _, arguments = str(line).strip().partition(" ")
    fault = ""
    for command in known():
        if name == command.name or name in command.aliases:
            try:
                command.parse(arguments)
            except MissingArgument:  # the editor asks for it
                return ""
            except EditorError as error:
                fault = str(error)
            else:
                return ""
    names = (command.name for command in known())
    return fault or f"unknown command '{name}'{suggestion(name, names)}"


def keys_for(active: Mapping[str, str], line: str) -> list[str]:
    """The keys that run a line, or its command with any arguments, as they are shown."""
    keys = [key for key, bound in active.items() if bound == line]
    if not keys:
        keys = [key for key, bound in active.items() if bound.startswith(line + " ")]
    labels = []
    for label, group in _DIRECTION_GROUPS.items():
        if group.issubset(keys):
            labels.append(label)
            keys = [key for key in keys if key not in group]
    return labels + [_label(key) for key in keys]


def _label(key: str) -> str:
    modifiers, plus, name = key.rpartition("+")
    return modifiers + plus + {"escape": "esc", **_ARROWS}.get(name, name)


def _normal(key: str) -> str:
    """The name under which a key arrives."""
    if len(key) != 1:
        key = key.lower().replace("shift+ctrl", "ctrl+shift")
    if re.fullmatch(r"shift\+[a-z]", key):
        return key[-1].upper()
    return {" ": "space", "esc": "escape", **_ARRIVE_AS}.get(key, key)
