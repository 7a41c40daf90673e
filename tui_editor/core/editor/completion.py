"""What could come next on the `:` line."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from tui_editor.core.base.errors import EditorError

from .command import Suggestions, quoted, split_words
from .replies import Choice
from .workspace import Workspace


class Completions(NamedTuple):
    choices: list[Choice]  # each line is the whole text once it is chosen
    usage: str = ""
    summary: str = ""


def complete(workspace: Workspace, text: str) -> Completions:
    words = split_words(text)
    start = len(text) if not words or text[-1].isspace() else words[-1].start
    typed, earlier = text[start:].strip("\"'"), [word for word in words if word.start < start]
    if not earlier:
        return Completions(
            [
                Choice(command.name, command.summary, command.name + " ")
                for _, command in sorted(workspace.table.commands.items())
                if command.group and command.name.startswith(typed.lower())
            ]
        )
    try:
        command, _ = workspace.table.lookup(text)
    except EditorError as error:
        return Completions([], summary=str(error))
    given = sum(not word.is_flag for word in earlier[1:])
    waiting = [parameter for parameter in command.parameters if not parameter.is_flag][given:]
    flags = [p.label for p in command.parameters if p.is_flag and (typed or not waiting)]
    found = [Choice(flag, line=flag) for flag in flags]
    if waiting and waiting[0].suggestions:
        found += waiting[0].suggestions.find(workspace.context_for(command), typed)
    choices = [
        choice._replace(line=text[:start] + _word(choice))
        for choice in found
        if any(name.casefold().startswith(typed.casefold()) for name in (choice.label, choice.line))
    ]
    return Completions(choices, command.usage, command.summary)


def _word(choice: Choice) -> str:
    word = choice.line if choice.label.startswith("--") else quoted(choice.line)
    return word if choice.line.endswith("/") else word + " "


def _paths(_: object, typed: str) -> Iterator[Choice]:
    folder = typed[: typed.rfind("/") + 1]
    try:
        entries = sorted(os.scandir(user_path(folder)), key=lambda entry: entry.name)
    except (OSError, EditorError):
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
