"""The records of unsaved work that still have something to give a document."""

import contextlib
from collections.abc import Collection

from tui_editor.core.documents.storage.draft import AnyDraft

from .folder import Abandoned, abandoned, discard, records_for, recovered_by_others
from .record import Record


def pending_records(
    draft: AnyDraft,
    own_tokens: Collection[str] = (),
    *,
    tidy: bool = False,
    found: Abandoned | None = None,
) -> list[Record]:
    """The work that is kept for a document and isn't on the disk, newest first.

    `own_tokens` are this editor's. `tidy` removes the records of what is on the disk, or is kept
    twice. `found` spares reading the records again.
    """
    pending: list[Record] = []
    kept = records_for(draft, (found or abandoned()).records)
    taken = recovered_by_others(draft.path, own_tokens) if kept else set()
    for record in kept:
        if record.token in taken:
            continue
        if not record.has_landed(draft) and not any(newer.covers(record) for newer in pending):
            pending.append(record)
        elif tidy and not draft.is_salvaged:
            with contextlib.suppress(OSError):
                discard(record.tokens)
    return pending


def unrecovered(draft: AnyDraft, records: list[Record]) -> list[Record]:
    return [each for each in records if draft.is_revived or each.token not in draft.recovered]


def is_torn(draft: AnyDraft) -> bool:
    """Whether a save was cut off, and left the document half one version and half another."""
    records = records_for(draft, abandoned().records)
    return any(record.is_torn(draft.saved) for record in records)
