import sys
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.recovery.folder import abandoned, discard, outermost
from tui_editor.core.documents.storage.recovery.pending import pending_records
from tui_editor.core.documents.storage.recovery.record import Record
from tui_editor.core.documents.storage.saving import ChangedOutside, save
from tui_editor.core.documents.storage.write_locks import write_locks
from tui_editor.core.editor.opening import open_or_revive
from tui_editor.core.editor.workspace import Workspace

from .output import PATH, say, tell


@click.command()
@click.argument("path", type=PATH, required=False)
@click.option("--into", type=PATH, metavar="NEW", help="Where the document at PATH is now.")
@click.option("--discard", "discarding", is_flag=True, help="Throw the work away instead.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and save nothing.")
def recover(path: Path | None, into: Path | None, discarding: bool, dry_run: bool) -> None:
    """List unsaved work; with a path, save that work into it."""
    if path is None and (discarding or into):
        raise click.UsageError("--discard and --into need the path that the work is kept for")
    if into and discarding:
        raise click.UsageError("give --into or --discard, not both")
    workspace = new_workspace()
    if path and (found := workspace.kinds.locate(path)):
        path = found.root
    records, damaged = abandoned(path)
    for line in damaged:
        tell(f"tui-editor: {line}")
    if path is None:
        _list(outermost(records))
    elif discarding:
        _discard(workspace, path, records, dry_run)
    else:
        with write_locks(() if dry_run else [into or path]):
            draft, records = _destination(workspace, path, into, records, dry_run)
            _save_into(draft, records, dry_run)


def _list(records: list[Record]) -> None:
    for record in records:
        what = "a save was cut off" if record.saving else "unsaved work"
        where = f" in {plural(len(record.after), 'file')}" if record.after else ""
        say(f"{record.path}: {what}{where}, {record.when}")
    tell("Save one with: tui-editor recover PATH" if records else "No unsaved work is kept")


def _nothing_kept(path: Path) -> EditorError:
    return EditorError(f"{path}: no unsaved work is kept for it, or an editor still has it open")


def _discard(workspace: Workspace, path: Path, records: list[Record], dry_run: bool) -> None:
    if not records:
        if workspace.kinds.locate(path) and (moved := pending_records(workspace.open(path).draft)):
            raise EditorError(
                f"{path}: the work that fits it was made in {moved[0].path}; "
                "give that path to throw it away"
            )
        raise _nothing_kept(path)
    if dry_run:
        say(*(f"Would discard the work of {record.when}" for record in outermost(records)))
        return
    discard({token for record in records for token in record.tokens})
    tell(f"Discarded the unsaved work on {path}")


def _destination(
    workspace: Workspace, path: Path, into: Path | None, records: list[Record], dry_run: bool
) -> tuple[AnyDraft, list[Record]]:
    """The document to save into, and the work that is kept for it."""
    if not records and (into or not workspace.kinds.locate(path)):
        raise _nothing_kept(path)
    if into:
        draft = workspace.open(into).draft
        if records[0].kind != draft.format.name:
            raise EditorError(f"{into}: this is a {draft.format.name}, not a {records[0].kind}")
        return draft, outermost(records)
    draft = open_or_revive(workspace, path).draft
    if not (pending := pending_records(draft, tidy=not dry_run)):
        raise _nothing_kept(path)
    return draft, pending


def _save_into(draft: AnyDraft, records: list[Record], dry_run: bool) -> None:
    path, record, is_salvaged = draft.path, records[0], draft.is_salvaged
    say(*record.summary(draft))
    if not record.was_made_in(path):
        tell(f"This work was made in {record.path}")
    if draft.saved and record.overtaken_in(draft.saved):
        tell(f"{path} has changed since this work was kept, so the two are merged")
    if dry_run:
        return
    draft = record.restored(draft)
    try:
        save([draft])
    except ChangedOutside as error:
        if not draft.is_revived:
            raise
        raise EditorError(
            f"{error.path}: changed since, and {draft.name} can't be read as it is; move "
            "this file away and run this again, or open it in the editor to choose"
        ) from None
    older = f"; run this again for {plural(len(records) - 1, 'older one')}" if records[1:] else ""
    tell(f"Saved the work of {record.when} into {path}{older}")
    if is_salvaged:
        tell(
            f"The rest of {draft.name} had gone. The work stays kept: if the rest turns up, "
            "run 'tui-editor recover' on it"
        )
    if draft.conflicted_files:
        tell("Both changed the same places; open it in the editor to choose sides")
        sys.exit(1)
