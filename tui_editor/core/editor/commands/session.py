"""Commands about the editing itself: undo, help, problems and looks."""

from itertools import groupby
from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.storage.outside import take_in
from tui_editor.core.editor.command import Command, Commands
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.replies import Choice, Menu, Prompt, Reply
from tui_editor.core.editor.workspace import AnyTab, Workspace
from tui_editor.core.graphics.theme import THEMES

commands = Commands("Editor")


@commands.add("undo", "u ctrl+z")
def undo(workspace: Workspace) -> Reply:
    """Undo the last edit, and go to where it was."""
    return _travel(workspace.tab, back=True)


@commands.add("redo", "U ctrl+r ctrl+y")
def redo(workspace: Workspace) -> Reply:
    """Redo the last edit that was undone."""
    return _travel(workspace.tab, back=False)


def _travel(tab: AnyTab, *, back: bool) -> str:
    history = tab.history
    source, target = (history.done, history.undone) if back else (history.undone, history.done)
    if back and not source and history.is_cut_short:
        raise EditorError("undo reaches no further back")
    if not source:
        raise EditorError(f"nothing to {'undo' if back else 'redo'}")
    steps = min(tab.count, len(source))
    for _ in range(steps):
        tab.travel(source[-1], back=back)
        target.append(source.pop())
        tab.view = tab.kind.settled(tab)
        if tab.clashes or target[-1].before.saved:
            take_in(tab, tab.kind.scan(tab.path))
    more = f" and {plural(steps - 1, 'more step')}" if steps > 1 else ""
    return f"{'Undid' if back else 'Redid'}: {target[-1].label}{more}"


@commands.add("repeat", ".")
def repeat(workspace: Workspace) -> Reply:
    """Do the last edit again, here."""
    if workspace.last_edit is None:
        raise EditorError("there is no edit to repeat")
    line, count = workspace.last_edit
    return workspace.execute(line, workspace.tab.count if workspace.tab.count > 1 else count)


@commands.add("command-line", ":")
def command_line(workspace: Workspace) -> Reply:
    """Type a command."""
    return Prompt("")


@commands.add("palette", "ctrl+p")
def palette(workspace: Workspace) -> Reply:
    """Search every command."""
    keys = workspace.keys()
    return Menu(
        "Commands",
        [
            Choice(c.name, c.summary, c.name, aside=next(iter(keys_for(keys, c.name)), ""))
            for c in workspace.table.values()
            if c.group
        ],
    )


@commands.add("help", "? f1")
def help_(workspace: Workspace) -> Reply:
    """List the keys that work here."""
    keys = workspace.keys()
    bound = [c for c in workspace.table.values() if c.group and keys_for(keys, c.name)]
    choices = []
    for group, members in groupby(bound, key=lambda command: command.group):
        choices.append(Choice(group))
        choices += [row for command in members for row in _help_rows(command, keys)]
    return Menu("Keys · a number first is a count, as in 5l", choices)


def _help_rows(command: Command, keys: dict[str, str]) -> list[Choice]:
    """One row for a command, or one for each of its arguments where those aren't directions."""
    lines = [line for line in dict.fromkeys(keys.values()) if line.split()[:1] == [command.name]]
    labels = keys_for(keys, command.name)
    if len(lines) == 1 or any("←↓↑→" in label for label in labels):
        return [
            Choice(
                " ".join(labels[:2]), command.summary, lines[0] if not lines[1:] else command.name
            )
        ]
    rows = [] if command.name in lines else [Choice(" ", command.summary, command.name)]
    for line in lines:
        detail = f"  … {line.split(maxsplit=1)[1].strip('-')}" if " " in line else command.summary
        rows.append(Choice(" ".join(keys_for(keys, line)[:2]), detail, line))
    return rows


@commands.add("problems", "!")
def problems(tab: AnyTab) -> Reply:
    """List what `check` finds; Enter goes to a problem."""
    choices = [
        Choice(
            problem.place,
            f"{problem.message}; {problem.mend}",
            problem.goto or "problems",
            aside=problem.severity,
        )
        for problem in tab.problems()
    ]
    return Menu("Problems", choices) if choices else "No problems found"


@commands.add("panel", "i")
def panel(tab: AnyTab) -> Reply:
    """Show or hide the side panel."""
    tab.panel = not tab.panel_shown
    return None


@commands.add("theme")
def theme(workspace: Workspace, name: Literal["dark", "light"]) -> Reply:
    """Switch the colours."""
    workspace.theme = THEMES[name]
    return None


@commands.add("ascii")
def ascii_(workspace: Workspace) -> Reply:
    """Switch drawing with ASCII characters only on or off."""
    workspace.look = workspace.look._replace(ascii=not workspace.look.ascii)
    return None


@commands.add("redraw", "ctrl+l")
def redraw(workspace: Workspace) -> Reply:
    """Paint the whole terminal again."""
    workspace.wants_repaint = True
    return None
