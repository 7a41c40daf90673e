"""What could come next on the `:` line."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from tui_editor.core.base.errors import EditorError

from .command import Command, Suggestions, Typed, quoted, split_words
from .replies import Choice
from .workspace import Workspace


class Completions(NamedTuple):
    choices: list[Choice]  # each line is the whole text once it is chosen
    usage: str = ""
    summary: str = ""


def complete(workspace: Workspace, text: str) -> Completions:
    words = split_words(text)
    is_between_words = not words or text[-1].isspace()
    start = len(text) if is_between_words else words[-1].start
    typed = text[start:].strip("\"'")
    earlier = [word for word in words if word.start < start]
    if not earlier:
        return Completions(_commands_starting(workspace, typed))
    try:
        command, _ = workspace.table.lookup(text)
        next_words = list(_next_words(workspace, command, Typed.after(earlier[1:], typed)))
    except EditorError as error:
        return Completions([], summary=str(error))
    choices = [
        choice._replace(line=text[:start] + _as_typed(choice))
        for choice in next_words
        if _starts_with(choice, typed)
    ]
    return Completions(choices, command.usage, command.summary)


def _commands_starting(workspace: Workspace, typed: str) -> list[Choice]:
    return [
        Choice(name, command.summary, line=name + " ")
        for name, command in sorted(workspace.table.commands.items())
        if command.group and name.startswith(typed.lower())
    ]


def _next_words(workspace: Workspace, command: Command, typed: Typed) -> Iterator[Choice]:
    positional = [parameter for parameter in command.parameters if not parameter.is_flag]
    waiting = positional[len(typed.arguments) :]
    if typed.word or not waiting:
        for parameter in command.parameters:
            if parameter.is_flag:
                yield Choice(parameter.label, line=parameter.label)
    if waiting and waiting[0].suggestions:
        yield from waiting[0].suggestions.find(workspace.context_for(command), typed)


def _starts_with(choice: Choice, typed: str) -> bool:
    typed = typed.casefold()
    return choice.label.casefold().startswith(typed) or choice.line.casefold().startswith(typed)


def _as_typed(choice: Choice) -> str:
    """With a space after it, unless it is a folder that the path may go on from."""
    word = choice.line if choice.label.startswith("--") else quoted(choice.line)
    return word if choice.line.endswith("/") else word + " "


def _paths(_: object, typed: Typed) -> Iterator[Choice]:
    return paths_from(Path(), typed.word)


def paths_from(start: Path, typed: str) -> Iterator[Choice]:
    """What is in the folder that has been typed so far."""
    parent, slash, _name = typed.rpartition("/")
    folder = parent + slash
    try:
        entries = sorted(os.scandir(start / user_path(folder)), key=lambda entry: entry.name)
    except OSError, EditorError:
        return
    for entry in entries:
        if not entry.name.startswith("."):
            name = entry.name + ("/" if os.path.isdir(entry) else "")
            yield Choice(name, line=folder + name)


def user_path(typed: str) -> Path:
    if "\0" in typed:
        raise EditorError("a path can't hold a NUL character")
    return Path(os.path.expanduser(typed))


PathText = Annotated[str, Suggestions(_paths)]
