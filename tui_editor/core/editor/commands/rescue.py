"""Commands about other versions of a document: one changed on disk, and work that was kept."""

from dataclasses import replace
from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.storage import outside
from tui_editor.core.documents.storage.recovery.folder import discard as discard_records
from tui_editor.core.documents.storage.recovery.pending import pending_records, unrecovered
from tui_editor.core.editor.command import Commands, Scope
from tui_editor.core.editor.questions import ask_about_outside_changes
from tui_editor.core.editor.replies import Response
from tui_editor.core.editor.workspace import Workspace, WorkspaceContext

commands = Commands("Files", scope=Scope.WORKSPACE)


@commands.add("outside")
def outside_(context: WorkspaceContext, action: Literal["merge", "mine", "theirs"]) -> Response:
    """Choose what to do about files that changed both on disk and here."""
    tab = context.tab
    tab.catch_up()
    if not tab.draft.outside.files:
        raise EditorError("nothing on disk clashes with your edits")
    names = outside.answerable(tab.draft)
    if action == "theirs":
        message = tab.edit(outside.take_theirs(tab.draft, names), "Took theirs")
    elif action == "mine":
        tab.draft, message = outside.keep_mine(tab.draft, names), "Kept yours"
    else:
        message = tab.take(outside.merge_both(tab.draft, names))
    if tab.draft.outside.files:
        return ask_about_outside_changes(tab, again=True)
    return _first_conflict(context.workspace) or message


@commands.add("recover", scope=Scope.TAB)
def recover(
    context: WorkspaceContext, work: str | None = None, *, discard: bool = False
) -> Response:
    """Bring back the newest unsaved work on this document, or throw it away."""
    workspace, tab = context.workspace, context.tab
    draft = tab.draft
    pending = [
        record
        for record in pending_records(draft, workspace.recorder.tokens)
        if record.token not in workspace.side_effects.discarded
    ]
    records = unrecovered(draft, pending)
    if discard and not records:
        records = pending
    record = next((record for record in records if work in (None, record.token)), None)
    if record is None:
        which = "no unsaved work is" if work is None else "that work is no longer"
        raise EditorError(f"{which} kept for {draft.name}")
    if draft.is_read_only:
        raise EditorError(f"{draft.name} is open read-only")
    others = len(records) - 1
    older = f"; 'recover' again for {plural(others, 'older one')}" if others else ""
    if discard:
        _discard(workspace, record.tokens)
        return f"Discarded the unsaved work{older}"
    restored = replace(record.restored(draft), is_revived=False)
    message = tab.edit(restored, f"Recovered the work; save to keep it{older}")
    workspace.last_edit = None
    return _first_conflict(workspace) or message


def _discard(workspace: Workspace, tokens: frozenset[str]) -> None:
    tab = workspace.tab
    if workspace.shared.is_interactive:
        discard_records(tokens)
    else:
        workspace.side_effects.discarded |= tokens
    if tab.draft.is_revived and not tab.history.done:
        workspace.close(tab)  # the work was all there was of it
    tab.draft = replace(tab.draft, is_revived=False, recovered=tab.draft.recovered - tokens)


def _first_conflict(workspace: Workspace) -> Response:
    return workspace.execute("conflict") if workspace.tab.draft.conflicted_files else None
