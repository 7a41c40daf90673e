"""Commands that go to merge conflicts, and settle them."""

from contextlib import suppress
from typing import Literal

from tui_editor.core.base.blob import differing
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.storage.resolving import require_same_conflicts, resolved
from tui_editor.core.editor.command import Commands, Scope
from tui_editor.core.editor.replies import Answer, Question, Response
from tui_editor.core.editor.workspace import WorkspaceContext

commands = Commands("Editor", scope=Scope.TAB)


@commands.add("conflict")
def conflict(context: WorkspaceContext, number: int = 1) -> Response:
    """Go to a merge conflict, and choose a side."""
    draft = context.tab.draft
    conflicts = list(draft.conflicts())
    _require_conflict(number, len(conflicts))
    file, _, found = conflicts[number - 1]
    for line in found.goto.splitlines():
        with suppress(EditorError):  # the place may be off the screen, or gone
            context.workspace.execute(line)
    return Question(
        f"Conflict {number} of {len(conflicts)}",
        f"{file.name or draft.name}, {found.place}",
        [
            Answer("o", f"Ours: {found.ours}", f"resolve ours {number}"),
            Answer("t", f"Theirs: {found.theirs}", f"resolve theirs {number}"),
        ],
    )


@commands.add("resolve")
def resolve(
    context: WorkspaceContext, side: Literal["ours", "theirs"], number: int | None = None
) -> Response:
    """Settle one merge conflict, or all of them."""
    workspace, tab = context.workspace, context.tab
    before = tab.draft
    conflicts = list(before.conflicts())
    _require_conflict(1 if number is None else number, len(conflicts))
    if workspace.shared.is_interactive:
        require_same_conflicts(before)
    chosen = conflicts if number is None else [conflicts[number - 1]]
    after = resolved(before, side, chosen)

    message = f"Took {side} in {plural(len(chosen), 'conflict')}"
    own_names = {file.name for file, _, _ in chosen}
    changed = differing(before.files(), after.files())
    if others := [name for name in changed if name not in own_names]:
        message += f", which also changed {', '.join(others)}"
    message = tab.edit(after, message)
    if tab.draft.document is not before.document:
        workspace.last_edit = None
    if workspace.shared.is_interactive and any(after.conflicts()):
        return conflict(context)
    return message


def _require_conflict(number: int, total: int) -> None:
    if not 1 <= number <= total:
        raise EditorError(f"no such conflict; this document has {plural(total, 'conflict')}")
