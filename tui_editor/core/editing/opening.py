"""Opening a path in the editor: unsaved work to offer, and who else has it."""

import contextlib
from pathlib import Path

from ..base.blob import overlaid
from ..base.errors import EditorError, FormatError
from .command import quoted
from .picker import picker
from .presence import holders
from .recovery import Record, abandoned
from .requests import Answer, Question, Reply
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
        records = abandoned(path)[0]
        for record in records:
            with contextlib.suppress(FormatError):
                return workspace.show(_revived(workspace, path, record))
        kept = "; unsaved work on it is kept, and is offered once this is mended"
        raise FormatError(f"{error}{kept if records else ''}") from None


def _revived(workspace: Workspace, path: Path, record: Record) -> AnyTab:
    kind = workspace.catalog.kind(record.kind)
    disk = kind.scan(path)
    files = overlaid({**kind.files(kind.blank(path.stem, None)), **disk}, record.changes(1))
    # A file that has changed since isn't taken as known, so saving over it is asked about.
    known = overlaid(disk, dict.fromkeys(record.unlike(disk, 0) & record.unlike(disk, 1)))
    tab = Tab(workspace, kind, path, kind.read(files), known)
    tab.revived = True
    return tab


def pending_records(tab: AnyTab) -> list[Record]:
    """A document's abandoned work, newest first. What is on the disk, or kept twice, is tidied."""
    records: list[Record] = []
    for record in abandoned(tab.path)[0]:
        if record.has_landed(tab) or any(newer.covers(record) for newer in records):
            with contextlib.suppress(OSError):
                record.discard()
        else:
            records.append(record)
    return records


def require_whole(tab: AnyTab) -> None:
    """Refuse to build on a document that is half one version and half another."""
    if any(record.is_torn(tab.saved) for record in abandoned(tab.path)[0]):
        raise EditorError(
            f"{tab.path}: a save was cut off half way; finish it with "
            f"'tui-editor recover {quoted(tab.path)}', or add --discard to leave it as it is"
        )


def greeting(tab: AnyTab) -> Reply:
    """What the user should hear on first seeing a document."""
    if tab.read_only:
        return None
    own = keeper.tokens if (keeper := tab.workspace.keeper) else set()
    others = " and ".join(who for token, who in holders(tab.path).items() if token not in own)
    notes = [f"{tab.name} is also open by {others}"] if others else []
    notes += abandoned(tab.path)[1]
    if records := pending_records(tab):
        return _offer(tab, records[0], notes)
    if tab.disputes:
        return tab.workspace.execute("conflict")
    return "; ".join(notes) or None


def _offer(tab: AnyTab, record: Record, notes: list[str]) -> Question:
    changes = record.summary(tab)
    if len(changes) > _SUMMARY_LINES:
        changes[_SUMMARY_LINES - 1 :] = [f"and {len(changes) - _SUMMARY_LINES + 1:,} more"]
    what = "A save was cut off" if record.saving else "Unsaved work was kept"
    lines = [f"{what} on {record.when}:", *(f"  {change}" for change in changes), *notes]
    if tab.saved and record.is_overtaken(tab.saved):
        lines.append(f"{tab.name} has changed since; recovering merges the two.")
    return Question(
        f"Recover {tab.name}?",
        "\n".join(lines),
        [Answer("r", "Recover it", "recover"), Answer("D", "Discard it", "recover --discard")],
    )
