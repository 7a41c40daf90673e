"""The records of unsaved work that still have something to give a document."""

import contextlib
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from tui_editor.core.base.blob import overlaid
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.storage.draft import AnyDraft, Draft

from .folder import abandoned, discard, outermost, records_for, recovered_by_others
from .record import Record


def pending_records(
    draft: AnyDraft, own_tokens: Collection[str] = (), *, tidy: bool = False
) -> list[Record]:
    """The work that is kept for a document and isn't on the disk, newest first.

    `own_tokens` are this editor's. `tidy` removes the records of what is on the disk, or is kept
    twice.
    """
    pending: list[Record] = []
    kept = records_for(draft, abandoned()[0])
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
    return any(record.is_torn(draft.saved) for record in records_for(draft, abandoned()[0]))


def revived(kinds: Kinds, path: Path, damage: FormatError) -> AnyDraft:
    """The work that was kept on a document that can't be opened."""
    records = outermost(abandoned(path)[0])
    for record in records:
        with contextlib.suppress(FormatError):
            return _revived_from(record, kinds, path)
    kept = "; unsaved work on it is kept, and is offered once this is mended"
    raise FormatError(f"{damage}{kept if records else ''}")


def _revived_from(record: Record, kinds: Kinds, path: Path) -> AnyDraft:
    format_ = kinds.format(record.kind)
    disk = format_.scan(path)
    is_salvaged = format_.main_file not in disk and not record.is_whole(format_)
    if is_salvaged and (renamed := _renamed(kinds, record)):
        raise EditorError(
            f"{path}: gone; its unsaved work fits {renamed.name}, so open or recover that"
        )
    blank = format_.files(format_.blank(path.stem, None))
    files = overlaid({**blank, **overlaid({}, record.unchanged), **disk}, record.after)
    # A file that has changed since isn't taken as known, so saving over it is asked about.
    known = overlaid(disk, dict.fromkeys(record.overtaken_in(disk)))
    draft = Draft.of(format_, path, format_.read(files), known)
    return replace(draft, is_revived=True, is_salvaged=is_salvaged, recovered=record.tokens)


def _renamed(kinds: Kinds, record: Record) -> Path | None:
    """The document beside a record's own that the work began from, if there is one."""
    with contextlib.suppress(EditorError):
        for path in kinds.documents_in(record.path.parent):
            with contextlib.suppress(EditorError):
                if record.fits(kinds.read(path)[0]):
                    return path
    return None
