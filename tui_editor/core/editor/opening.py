"""Opening a path in the editor: unsaved work to offer, and who else has it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.documents.recovering import revived
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.open_locks import holders
from tui_editor.core.documents.storage.recovery.folder import Abandoned, abandoned
from tui_editor.core.documents.storage.recovery.pending import (
    is_torn,
    pending_records,
    unrecovered,
)

from .command import quoted
from .picker import picker
from .questions import recovery_question
from .replies import Question, Response
from .tab import AnyTab
from .workspace import Workspace


def open_path(workspace: Workspace, path: Path) -> Response:
    if (
        path.is_dir()
        and not workspace.kinds.locate(path)
        and not abandoned().kept_under(path).records
    ):
        workspace.folder = path
        return picker(workspace)
    open_or_revive(workspace, path)
    return None


def open_or_revive(workspace: Workspace, path: Path) -> AnyTab:
    """Open a document. If it is missing or damaged, but work on it was kept, open that work."""
    try:
        return workspace.open(path)
    except FormatError as error:
        return workspace.show(workspace.new_tab(revived(workspace.kinds, path, error)))


def require_whole(draft: AnyDraft) -> None:
    """Refuse to build on a document that is half one version and half another."""
    if is_torn(draft):
        raise EditorError(
            f"{draft.path}: a save was cut off half way; finish it with "
            f"'tui-editor recover {quoted(draft.path)}', or add --discard to leave it as it is"
        )


def greeting(workspace: Workspace) -> Response:
    """What the user should hear on first seeing the current document."""
    draft = workspace.tab.draft
    if draft.is_read_only:
        return None
    own = workspace.recorder.tokens
    others = " and ".join(who for token, who in holders(draft.path).items() if token not in own)
    notes = [f"{draft.name} is also open by {others}"] if others else []
    found = abandoned()
    notes += found.kept_under(draft.path).damaged.values()
    if question := offer(workspace, notes, found):
        return question
    if draft.conflicted_files:
        return workspace.execute("conflict")
    return "; ".join(notes) or None


def offer(
    workspace: Workspace, notes: Sequence[str] = (), found: Abandoned | None = None
) -> Question | None:
    """Ask about the newest kept work that the user hasn't been told of, if there is any."""
    tab, draft = workspace.tab, workspace.tab.draft
    if draft.is_read_only:
        return None
    pending = pending_records(draft, workspace.recorder.tokens, tidy=True, found=found)
    records = unrecovered(draft, pending)
    new = [record for record in records if record.token not in draft.offered]
    if not new:
        return None
    tab.draft = replace(draft, offered=draft.offered.union(record.token for record in new))
    return recovery_question(draft, new[0], notes)
