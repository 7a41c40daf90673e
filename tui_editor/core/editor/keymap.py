"""Which command line each key runs: the table's defaults, then the user's settings."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import suggestion

from .command import Command, MissingArgument

_NAMED = (
    "space|enter|escape|tab|backspace|delete|insert|home|end|pageup|pagedown|up|down|left|right"
)
_KEY = re.compile(rf"(?:ctrl\+)?(?:shift\+)?(?:{_NAMED}|f[0-9]{{1,2}})|ctrl\+[a-z]|\S")
_ARRIVE_AS = {"ctrl+i": "tab", "ctrl+m": "enter", "ctrl+h": "backspace"}
_ARROWS = {"left": "←", "down": "↓", "up": "↑", "right": "→"}

KeyTable = Mapping[str, str | list[str]]


class Keymap:
    """A key is its character, or a name such as `enter` or `ctrl+s`."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self.lines = {key: line for command in commands for key, line in command.keys.items()}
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

    def rebind(self, mode: str, table: KeyTable, known: Sequence[Command]) -> list[str]:
        """Apply one of the user's [keys.MODE] tables. Returns what is wrong with it."""
        faults = []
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
                for old in sorted(self._release(mode, key) - set(map(str, table.values()))):
                    faults.append(
                        f"{spelled}: clashes with '{old}'; give that a key, or unbind this one"
                    )
                self.lines[mode, key] = str(line)
        return faults

    def _release(self, mode: str, key: str) -> set[str]:
        """Free a key in a mode. Returns the command lines that had it."""
        if mode == "all":
            return {self.lines.pop(held) for held in list(self.lines) if held[1] == key}
        old = self.lines.get((mode, key), self.lines.get(("all", key)))
        self.lines[mode, key] = ""
        return {old} if old else set()


def _fault(line: str | list[str], known: Sequence[Command]) -> str:
    name, _, arguments = str(line).strip().partition(" ")
    fault = f"unknown command '{name}'{suggestion(name, (command.name for command in known))}"
    for command in known:
        if name == command.name or name in command.aliases:
            try:
                command.parse(arguments)
            except MissingArgument:  # the editor asks for it
                return ""
            except EditorError as error:
                fault = str(error)
            else:
                return ""
    return fault


def keys_for(active: Mapping[str, str], line: str) -> list[str]:
    """The keys that run a line, or its command with any arguments, as they are shown."""
    keys = [key for key, bound in active.items() if bound == line] or [
        key for key, bound in active.items() if bound.startswith(line + " ")
    ]
    labels: list[str] = []
    for modifier in ("", "shift+", "ctrl+"):
        labels += _grouped(keys, [modifier + way for way in _ARROWS], modifier + "←↓↑→")
    for letters in ("hjkl", "HJKL"):
        labels += _grouped(keys, list(letters), letters)
    return labels + [_label(key) for key in keys]


def _grouped(keys: list[str], group: list[str], label: str) -> list[str]:
    """Take a whole set of four directions out of `keys`, to be shown as one."""
    if not set(group) <= set(keys):
        return []
    keys[:] = [key for key in keys if key not in group]
    return [label]


def _label(key: str) -> str:
    modifiers, plus, name = key.rpartition("+")
    return modifiers + plus + {"escape": "esc", **_ARROWS}.get(name, name)


def _normal(key: str) -> str:
    """The name under which a key arrives."""
    key = key if len(key) == 1 else key.lower().replace("shift+ctrl", "ctrl+shift")
    if re.fullmatch(r"shift\+[a-z]", key):
        return key[-1].upper()
    return {" ": "space", "esc": "escape", **_ARRIVE_AS}.get(key, key)
