"""The commands of one kind of document, and what a typed line means among them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened, suggestion

from .command import Command
from .keymap import Keymap
from .replies import Reply

MAX_COUNT = 9999
_COUNT = re.compile(r"([0-9]{1,9})\s*(?=[^\s0-9])")


class Invocation(NamedTuple):
    """A line, parsed."""

    command: Command
    arguments: Sequence[object]
    flags: Mapping[str, bool]
    line: str
    times: int  # the count typed before it

    def run(self, context: object) -> Reply:
        return self.command.function(context, *self.arguments, **self.flags)


class CommandTable:
    def __init__(self, load: Callable[[], Iterable[Command]]) -> None:
        self._load = load

    @cached_property
    def commands(self) -> dict[str, Command]:
        return {command.name: command for command in self._load()}

    def __contains__(self, name: str) -> bool:
        return name in self.commands

    @cached_property
    def keymap(self) -> Keymap:
        return Keymap(self.commands.values())

    def lookup(self, line: str) -> tuple[Command, str]:
        """A line's command, and the text of its arguments."""
        words = line.split(maxsplit=1)
        name = words[0] if words else ""
        arguments = words[1] if len(words) > 1 else ""
        if command := self.commands.get(name.lower()):
            return command, arguments
        for command in self.commands.values():
            if meant := command.aliases.get(name.lower()):
                return command, f"{meant.removeprefix(command.name)} {arguments}"
        raise EditorError(f"unknown command '{shortened(name)}'{suggestion(name, self.commands)}")

    def parse(self, line: str, count: int) -> Invocation:
        command, text = self.lookup(line)
        arguments, flags = command.parse(text)
        return Invocation(command, arguments, flags, line, count)


def split_count(line: str, count: int) -> tuple[str, int]:
    """A line without its colon and any number in front, and the count that then applies."""
    line = line.strip().removeprefix(":").lstrip()
    if counted := _COUNT.match(line):
        count, line = int(counted[1]), line[counted.end() :]
    if line and not 1 <= count <= MAX_COUNT:
        raise EditorError(f"a count is 1 to {MAX_COUNT:,}")
    return line, count
