"""Commands about the editing itself: undo, help, problems, conflicts and looks."""

from itertools import groupby
from typing import Literal

from ..base.blob import overlaid
from ..base.errors import EditorError
from ..base.text import plural
from ..base.theme import THEMES
from .command import Command, Commands
from .disputes import Dispute, blob_of, data_of, merge_versions
from .keymap import keys_for
from .requests import Answer, Choice, Menu, Prompt, Question, Reply
from .workspace import AnyTab, Workspace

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
    if not source:
        raise EditorError(f"nothing to {'undo' if back else 'redo'}")
    steps = min(tab.count, len(source))
    for _ in range(steps):
        tab.travel(source[-1], back=back)
        target.append(source.pop())
        tab.view = tab.kind.settled(tab)
    more = f" and {plural(steps - 1, 'more step')}" if steps > 1 else ""
    return f"{'Undid' if back else 'Redid'}: {target[-1].label}{more}"


@commands.add("repeat", ".")
def repeat(workspace: Workspace) -> Reply:
    """Do the last edit again, here."""
    if workspace.last_edit is None:
        raise EditorError("no edit to repeat yet")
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
    return Menu("Keys", choices)


def _help_rows(command: Command, keys: dict[str, str]) -> list[Choice]:
    """One row for a command, or one for each of its arguments where those aren't directions."""
    lines = [line for line in dict.fromkeys(keys.values()) if line.split()[:1] == [command.name]]
    labels = keys_for(keys, command.name)
    if len(lines) == 1 or any("←↓↑→" in label for label in labels):
        line = lines[0] if len(lines) == 1 else command.name
        return [Choice(" ".join(labels), command.summary, line, aside=line)]
    return [
        Choice(" ".join(keys_for(keys, line)), command.summary, line, aside=line) for line in lines
    ]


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


@commands.add("conflict", repeats=False)
def conflict(tab: AnyTab, number: int = 1) -> Reply:
    """Go to a merge conflict, and choose a side."""
    conflicts = list(tab.conflicts())
    _require_conflict(number, len(conflicts))
    dispute, _, found = conflicts[number - 1]
    tab.workspace.execute(found.goto)
    return Question(
        f"Conflict {number} of {len(conflicts)}",
        f"{dispute.name or tab.name}, {found.place}",
        [
            Answer("o", f"Ours: {found.ours}", f"resolve ours {number}"),
            Answer("t", f"Theirs: {found.theirs}", f"resolve theirs {number}"),
        ],
    )


@commands.add("resolve", repeats=False)
def resolve(tab: AnyTab, side: Literal["ours", "theirs"], number: int | None = None) -> Reply:
    """Settle one merge conflict, or all of them."""
    conflicts = list(tab.conflicts())
    _require_conflict(number or 1, len(conflicts))
    chosen = conflicts if number is None else [conflicts[number - 1]]
    tab.disputes = tuple(
        settled
        for dispute in tab.disputes
        if (settled := _settle(tab, dispute, side, {at for d, at, _ in chosen if d is dispute}))
    )
    if tab.disputes and tab.workspace.interactive:
        return conflict(tab)
    return f"Took {side} in {plural(len(chosen), 'conflict')}"


def _require_conflict(number: int, total: int) -> None:
    if not 1 <= number <= total:
        raise EditorError(f"no such conflict; this document has {plural(total, 'conflict')}")


def _settle(tab: AnyTab, dispute: Dispute, side: str, indexes: set[int]) -> Dispute | None:
    """Apply a choice to the document. Returns the dispute if any of it is left."""
    merge = tab.kind.merger(dispute.name)
    if side == "ours":
        settled = dispute._replace(kept=dispute.kept | indexes)
    else:
        settled = dispute._replace(taken=dispute.taken | indexes)
        versions = (dispute.outcome(merge)[0], data_of(tab.files(), dispute.name))
        wanted = settled.outcome(merge)[0]
        # Where the user has edited the same place since, the side that they now chose wins.
        _, overlaps = merge_versions(merge, *versions, wanted)
        data, _ = merge_versions(merge, *versions, wanted, range(len(overlaps)))
        tab.load(overlaid(tab.files(), {dispute.name: blob_of(data)}))
    return settled if any(settled.unsettled(merge)) else None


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
