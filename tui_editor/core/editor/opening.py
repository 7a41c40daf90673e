"""Opening a path in the editor: unsaved work to offer, and who else has it."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from tui_editor.core.base.blob import overlaid
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.documents.storage.open_locks import holders
from tui_editor.core.documents.storage.recovery.folder import (
    abandoned,
    discard,
    outermost,
    records_for,
    recovered_by_others,
)
from tui_editor.core.documents.storage.recovery.record import Record

from .command import quoted
from .picker import picker
from .replies import Answer, Question, Reply
from .tab import Tab
from .workspace import AnyTab, Workspace

_SUMMARY_LINES = 6


def open_path(workspace: Workspace, path: Path) -> Reply:
    if path.is_dir() and not workspace.catalog.locate(path) and not abandoned(path)[0]:
        workspace.folder = path
        return picker(workspace)
    open_or_revive(workspace, path)
    return None


def open_or_revive(workspace: Workspace, path: Path) -> AnyTab:
    """Open a document. If it is missing or damaged, but work on it was kept, open that work."""
    try:
        return workspace.open(path)
    except FormatError as error:
        records = outermost(abandoned(path)[0])
        for record in records:
            with contextlib.suppress(FormatError):
                return workspace.show(_revived(workspace, path, record))
        kept = "; unsaved work on it is kept, and is offered once this is mended"
        raise FormatError(f"{error}{kept if records else ''}") from None


def _revived(workspace: Workspace, path: Path, record: Record) -> AnyTab:
    kind = workspace.catalog.kind(record.kind)
    disk = kind.scan(path)
    is_salvaged = kind.main_file not in disk and not record.is_whole(kind)
    if is_salvaged and (renamed := _renamed(workspace, record)):
        raise EditorError(
            f"{path}: gone; its unsaved work fits {renamed.name}, so open or recover that"
        )
    blank = kind.files(kind.blank(path.stem, None))
    files = overlaid({**blank, **overlaid({}, record.unchanged), **disk}, record.changes(1))
    # A file that has changed since isn't taken as known, so saving over it is asked about.
    known = overlaid(disk, dict.fromkeys(record.unlike(disk, 0) & record.unlike(disk, 1)))
    tab = Tab(workspace, kind, path, kind.read(files), known)
    tab.revived, tab.is_salvaged = True, is_salvaged
    tab.recovered = record.tokens
    return tab


def _renamed(workspace: Workspace, record: Record) -> Path | None:
    """The document beside a record's own that the work began from, if there is one."""
    with contextlib.suppress(EditorError):
        for path in workspace.catalog.documents_in(record.path.parent):
            with contextlib.suppress(EditorError):
                if record.fits(workspace.read(path)[0]):
                    return path
    return None


def pending_records(tab: AnyTab, *, tidy: bool = False) -> list[Record]:
    """The work that is kept for a document and isn't on the disk, newest first.

    `tidy` removes the records of what is on the disk, or is kept twice.
    """
    records: list[Record] = []
    kept = records_for(tab, abandoned()[0])
    taken = recovered_by_others(tab.path, _own_tokens(tab)) if kept else set()
    for record in kept:
        if record.token in taken or record.token in tab.workspace.side_effects.discarded:
            continue
        if not record.has_landed(tab) and not any(newer.covers(record) for newer in records):
            records.append(record)
        elif tidy and not tab.is_salvaged:
            with contextlib.suppress(OSError):
                discard(record.tokens)
    return records


def unrecovered(tab: AnyTab, records: list[Record]) -> list[Record]:
    return [record for record in records if tab.revived or record.token not in tab.recovered]


def require_whole(tab: AnyTab) -> None:
    """Refuse to build on a document that is half one version and half another."""
    if any(record.is_torn(tab.saved) for record in records_for(tab, abandoned()[0])):
        raise EditorError(
            f"{tab.path}: a save was cut off half way; finish it with "
            f"'tui-editor recover {quoted(tab.path)}', or add --discard to leave it as it is"
        )


def _own_tokens(tab: AnyTab) -> set[str]:
    return keeper.tokens if (keeper := tab.workspace.keeper) else set()


def greeting(tab: AnyTab) -> Reply:
    """What the user should hear on first seeing a document."""
    if tab.read_only:
        return None
    own = _own_tokens(tab)
    others = " and ".join(who for token, who in holders(tab.path).items() if token not in own)
    notes = [f"{tab.name} is also open by {others}"] if others else []
    notes += abandoned(tab.path)[1]
    if question := offer(tab, notes):
        return question
    if tab.disputes:
        return tab.workspace.execute("conflict")
    return "; ".join(notes) or None


def offer(tab: AnyTab, notes: Sequence[str] = ()) -> Question | None:
    """Ask about the newest kept work that the user hasn't been told of, if there is any."""
    records = [] if tab.read_only else unrecovered(tab, pending_records(tab, tidy=True))
    record = next((record for record in records if record.token not in tab.offered), None)
    tab.offered |= {record.token for record in records}
    if record is None:
        return None
    changes = record.summary(tab)
    if len(changes) > _SUMMARY_LINES:
        changes[_SUMMARY_LINES - 1 :] = [f"and {len(changes) - _SUMMARY_LINES + 1:,} more"]
    what = "A save was cut off" if record.saving else "Unsaved work was kept"
    lines = [f"{what} on {record.when}:", *(f"  {change}" for change in changes), *notes]
    if not record.was_made_in(tab.path):
        lines.append(f"It was made in {record.path}, which has gone.")
    if tab.saved and record.is_overtaken(tab.saved):
        lines.append(f"{tab.name} has changed since; recovering merges the two.")
    line = f"recover {quoted(record.token)}"
    return Question(
        f"Recover {tab.name}?",
        "\n".join(lines),
        [Answer("r", "Recover it", line), Answer("D", "Discard it", f"{line} --discard")],
    )
