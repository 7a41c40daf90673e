"""Choosing a side in a draft's merge conflicts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from tui_editor.core.base.blob import blob_of, data_of, overlaid
from tui_editor.core.base.errors import EditorError
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.three_way import Conflict

from .draft import AnyDraft

Side = Literal["ours", "theirs"]


def require_same_conflicts(draft: AnyDraft) -> None:
    """Refuse to choose in conflicts that another program has settled meanwhile."""
    if not draft.missing:
        on_disk = draft.conflicted_files_in(draft.scan())
        if any(file not in on_disk for file in draft.saved_conflicted_files):
            raise EditorError("the conflicts have changed on disk meanwhile, so nothing was chosen")


def resolved(
    draft: AnyDraft, side: Side, chosen: Sequence[tuple[ConflictedFile, int, Conflict]]
) -> AnyDraft:
    """`chosen` are some of `draft.conflicts()`."""
    covering = [file for file, _, _ in chosen if file.wider_conflict]
    left = []
    for file in draft.conflicted_files:
        if file not in covering and any(other.covers(file) for other in covering):
            continue
        indexes = {index for each, index, _ in chosen if each is file}
        if not indexes:
            left.append(file)
            continue
        merge = draft.merger(file.name)
        draft = _with_side(draft, file, side, indexes)
        settled = file.settled(indexes, ()) if side == "ours" else file.settled((), indexes)
        if any(settled.unsettled(merge)):
            left.append(settled)
    return replace(draft, conflicted_files=tuple(left))


def _with_side(draft: AnyDraft, file: ConflictedFile, side: Side, indexes: set[int]) -> AnyDraft:
    if side == "theirs":
        now = data_of(draft.files(), file.name)
        data = file.with_theirs(indexes, now, draft.merger(file.name))
        draft = draft.with_files(overlaid(draft.files(), {file.name: blob_of(data)}))
    if companions := file.companions(side, draft.files()):
        draft = draft.with_files(overlaid(draft.files(), companions))
    return draft
