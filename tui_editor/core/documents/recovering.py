"""Getting kept work back: opening it where its document can't be, and saving or discarding it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tui_editor.core.base.blob import overlaid
from tui_editor.core.base.errors import EditorError, FormatError

from .kinds import Kinds
from .storage.draft import AnyDraft, Draft
from .storage.recovery.folder import abandoned, outermost
from .storage.recovery.pending import pending_records
from .storage.recovery.record import Record
from .storage.saving import ChangedOutside, save


def revived(kinds: Kinds, path: Path, damage: FormatError) -> AnyDraft:
    """The work that was kept on a document that can't be opened."""
    records = outermost(abandoned().kept_under(path).records)
    for record in records:
        with suppress(FormatError):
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
    with suppress(EditorError):
        for path in kinds.documents_in(record.path.parent):
            with suppress(EditorError):
                draft, _ = kinds.read(path)
                if record.fits(draft):
                    return path
    return None


def work_for(
    kinds: Kinds, path: Path, kept: list[Record], *, tidy: bool
) -> tuple[AnyDraft, list[Record]]:
    """A document, and the work that it lacks, newest first. `kept` is that under its name."""
    if not kept and not kinds.locate(path):
        raise _nothing_kept(path)
    try:
        draft, _ = kinds.read(path)
    except FormatError as error:
        draft = revived(kinds, path, error)
    if not (pending := pending_records(draft, tidy=tidy)):
        raise _nothing_kept(path)
    return draft, pending


def work_for_moved(
    kinds: Kinds, old: Path, new: Path, kept: list[Record]
) -> tuple[AnyDraft, list[Record]]:
    """As `work_for`, where the work is kept under the name that the document had."""
    if not kept:
        raise _nothing_kept(old)
    draft, _ = kinds.read(new)
    if kept[0].kind != draft.format.name:
        raise EditorError(f"{new}: this is a {draft.format.name}, not a {kept[0].kind}")
    return draft, outermost(kept)


def save_work(draft: AnyDraft, record: Record) -> AnyDraft:
    """Returns the draft with the work in it, and any conflicts that this raised."""
    restored = record.restored(draft)
    try:
        save([restored])
    except ChangedOutside as error:
        if not restored.is_revived:
            raise
        raise EditorError(
            f"{error.path}: changed since, and {draft.name} can't be read as it is; move "
            "this file away and run this again, or open it in the editor to choose"
        ) from None
    return restored


def require_discardable(kinds: Kinds, path: Path, kept: list[Record]) -> None:
    """Work is thrown away only by the name that it is kept under."""
    if kept:
        return
    if kinds.locate(path):
        draft, _ = kinds.read(path)
        if moved := pending_records(draft):
            raise EditorError(
                f"{path}: the work that fits it was made in {moved[0].path}; "
                "give that path to throw it away"
            )
    raise _nothing_kept(path)


def _nothing_kept(path: Path) -> EditorError:
    return EditorError(f"{path}: no unsaved work is kept for it, or an editor still has it open")
