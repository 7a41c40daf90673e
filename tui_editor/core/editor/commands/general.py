"""Commands about the editing itself: undo, help, problems and looks."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from tui_editor.core.base.errors import EditorError, Problem
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Command, Commands, Scope, Text
from tui_editor.core.editor.context import AnyContext
from tui_editor.core.editor.history import Way
from tui_editor.core.editor.keymap import ALL_ARROWS, keys_for
from tui_editor.core.editor.replies import Choice, Menu, Prompt, Response
from tui_editor.core.editor.workspace import WorkspaceContext
from tui_editor.core.graphics.theme import THEMES

commands = Commands("Editor", scope=Scope.WORKSPACE)


@commands.add("undo", "u ctrl+z")
def undo(context: WorkspaceContext) -> Response:
    """Undo the last edit, and go to where it was."""
    return _travel(context, "undo", "Undid")


@commands.add("redo", "U ctrl+r ctrl+y")
def redo(context: WorkspaceContext) -> Response:
    """Redo the last edit that was undone."""
    return _travel(context, "redo", "Redid")


def _travel(context: WorkspaceContext, way: Way, verb: str) -> str:
    tab = context.tab
    step = tab.travel(way)
    more = min(context.count - 1, len(tab.history.steps_to(way)))
    for _ in range(more):
        step = tab.travel(way)
    if more:
        return f"{verb}: {step.label} and {plural(more, 'more step')}"
    return f"{verb}: {step.label}"


@commands.add("repeat", ".")
def repeat(context: WorkspaceContext) -> Response:
    """Do the last edit again, here."""
    if context.workspace.last_edit is None:
        raise EditorError("there is no edit to repeat")
    line, count = context.workspace.last_edit
    if context.count > 1:
        count = context.count
    return context.workspace.execute(line, count)


@commands.add("command-line", ":")
def command_line(context: WorkspaceContext, start: Text | None = None) -> Response:
    """Type a command, or the rest of one."""
    return Prompt(f"{start} " if start else "")


@commands.add("palette", "ctrl+p")
def palette(context: WorkspaceContext) -> Response:
    """Search every command."""
    keys = context.workspace.keys()
    choices = []
    for command in _listed_commands(context):
        labels = keys_for(keys, command.name)
        first_key = labels[0] if labels else ""
        choices.append(Choice(command.name, command.summary, line=command.name, aside=first_key))
    return Menu("Commands", choices)


@commands.add("help", "? f1")
def help_(context: WorkspaceContext) -> Response:
    """List the keys that work here."""
    keys = context.workspace.keys()
    bound = [command for command in _listed_commands(context) if keys_for(keys, command.name)]
    choices = []
    for group, members in groupby(bound, key=lambda command: command.group):
        choices.append(Choice(group))
        for command in members:
            choices += _help_rows(command, keys)
    return Menu("Keys · a number first is a count, as in 5l", choices)


def _listed_commands(context: WorkspaceContext) -> list[Command]:
    return [command for command in context.workspace.table.commands.values() if command.group]


def _help_rows(command: Command, keys: dict[str, str]) -> list[Choice]:
    """One row for a command, or one for each of its arguments where those aren't directions."""
    lines = [line for line in dict.fromkeys(keys.values()) if _first_word(line) == command.name]
    labels = keys_for(keys, command.name)
    if len(lines) == 1:
        return [Choice(_first_two(labels), command.summary, line=lines[0])]
    if any(ALL_ARROWS in label for label in labels):
        return [Choice(_first_two(labels), command.summary, line=command.name)]
    rows = []
    if command.name not in lines:  # no key runs it without arguments
        rows.append(Choice(" ", command.summary, line=command.name))
    for line in lines:
        if " " in line:
            _name, arguments = line.split(maxsplit=1)
            detail = f"  … {arguments.strip('-')}"
        else:
            detail = command.summary
        rows.append(Choice(_first_two(keys_for(keys, line)), detail, line))
    return rows


def _first_word(line: str) -> str:
    words = line.split()
    return words[0] if words else ""


def _first_two(labels: list[str]) -> str:
    return " ".join(labels[:2])


@commands.add("problems", "!", aliases={"check": "problems"}, scope=Scope.TAB)
def problems(context: WorkspaceContext) -> Response:
    """List what `check` finds; Enter goes to a problem."""
    draft = context.tab.draft
    return context.workspace.jobs.in_foreground(
        f"Checking {draft.name}", draft.problems, _problem_menu
    )


def _problem_menu(found: Sequence[Problem]) -> Response:
    choices = [
        Choice(
            problem.place,
            f"{problem.message}; {problem.mend}",
            problem.goto or "problems",
            aside=problem.severity,
        )
        for problem in found
    ]
    return Menu("Problems", choices) if choices else "No problems found"


@commands.add("panel", "i", scope=Scope.DOCUMENT)
def panel(context: AnyContext) -> Response:
    """Show or hide the side panel."""
    context.panel = not context.is_panel_shown
    return None


@commands.add("cancel", "ctrl+g")
def cancel(context: WorkspaceContext) -> Response:
    """Cancel a long command, or a search for a hint."""
    if context.workspace.tab_jobs.cancel_requested():
        return "Cancelled"
    raise EditorError("nothing is under way")


@commands.add("theme")
def theme(context: WorkspaceContext, name: Literal["dark", "light"]) -> Response:
    """Switch the colours."""
    context.workspace.shared.theme = THEMES[name]
    return None


@commands.add("ascii")
def ascii_(context: WorkspaceContext) -> Response:
    """Switch drawing with ASCII characters only on or off."""
    shared = context.workspace.shared
    shared.adapt(settings=shared.settings._replace(ascii=not shared.settings.ascii))
    return None


@commands.add("redraw", "ctrl+l")
def redraw(context: WorkspaceContext) -> Response:
    """Paint the whole terminal again."""
    context.workspace.wants_repaint = True
    return None
