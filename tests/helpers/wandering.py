"""Random commands, on a document of any kind."""

from random import Random
from typing import get_args

from tui_editor.core import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.ui.window import Window

# These reach outside the document, or search for long.
LEFT_OUT = {"Files", "hint", "solution", "object-add", "backdrop"}
WORDS = ["candle", "torch", "3", "Prison", "none", "a[/x]b", "1-3", "2 2", "4x4", "日本"]


def harmless_commands(workspace):
    commands = workspace.table.commands.values()
    return [command for command in commands if not {command.name, command.group} & LEFT_OUT]


def random_line(chance, commands):
    command = chance.choice(commands)
    words = [command.name]
    for parameter in command.parameters:
        if parameter.is_flag:
            words += [parameter.label] * (chance.random() < 0.3)
        elif not parameter.required and chance.random() < 0.4:
            break
        elif parameter.type in (int, float):
            words.append(chance.choice([chance.randint(0, 8)] * 6 + [-1, 25, 60, 2**31]))
        else:
            words.append(chance.choice(get_args(parameter.type) or WORDS))
    return " ".join(map(str, words))


def wander(path, seed, steps=250):
    """Run random commands. A refused one must change nothing, and every state must draw."""
    chance, workspace = Random(seed), new_workspace()
    workspace.shared.window = chance.choice([(80, 24), (120, 40), (20, 5), (57, 9)])
    tab, window = workspace.open(path), Window(workspace)
    commands = harmless_commands(workspace)
    for step in range(4 * steps):
        if step >= steps and tab.history.done:  # it may have undone all that it did
            break
        line, before = random_line(chance, commands), tab.draft.document
        try:
            workspace.execute(line, chance.choice([1, 1, 1, 3]))
        except EditorError:
            assert tab.draft.document is before, line
        width, height = workspace.shared.window
        assert [len(row) for row in window.draw().rows] == [width] * height, line
    return workspace
