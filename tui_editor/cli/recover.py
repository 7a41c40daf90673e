"""`tui-editor recover`: unsaved work that an editor left behind."""

import sys
from pathlib import Path

import click

from tui_editor.core.base.text import plural
from tui_editor.core.catalog import load_kinds
from tui_editor.core.documents.recovering import (
    require_discardable,
    save_work,
    work_for,
    work_for_moved,
)
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.recovery.folder import abandoned, discard, outermost
from tui_editor.core.documents.storage.recovery.record import Record
from tui_editor.core.documents.storage.write_locks import write_locks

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
    kinds = load_kinds()
    if path and (location := kinds.locate(path)):
        path = location.root
    kept = abandoned().kept_under(path) if path else abandoned()
    for reason in kept.damaged.values():
        tell(f"tui-editor: {reason}")
    if path is None:
        _list(outermost(kept.records))
    elif discarding:
        require_discardable(kinds, path, kept.records)
        _discard(path, kept.records, dry_run)
    else:
        with write_locks(() if dry_run else [into or path]):
            if into:
                draft, records = work_for_moved(kinds, path, into, kept.records)
            else:
                draft, records = work_for(kinds, path, kept.records, tidy=not dry_run)
            _describe(draft, records[0])
            if not dry_run:
                _save_newest(draft, records)


def _list(records: list[Record]) -> None:
    for record in records:
        what = "a save was cut off" if record.saving else "unsaved work"
        where = f" in {plural(len(record.after), 'file')}" if record.after else ""
        say(f"{record.path}: {what}{where}, {record.when}")
    tell("Save one with: tui-editor recover PATH" if records else "No unsaved work is kept")


def _discard(path: Path, records: list[Record], dry_run: bool) -> None:
    if dry_run:
        say(*(f"Would discard the work of {record.when}" for record in outermost(records)))
        return
    discard({token for record in records for token in record.tokens})
    tell(f"Discarded the unsaved work on {path}")


def _describe(draft: AnyDraft, record: Record) -> None:
    say(*record.summary(draft))
    if not record.was_made_in(draft.path):
        tell(f"This work was made in {record.path}")
    if draft.saved and record.overtaken_in(draft.saved):
        tell(f"{draft.path} has changed since this work was kept, so the two are merged")


def _save_newest(draft: AnyDraft, records: list[Record]) -> None:
    newest, *older = records
    restored = save_work(draft, newest)
    again = f"; run this again for {plural(len(older), 'older one')}" if older else ""
    tell(f"Saved the work of {newest.when} into {draft.path}{again}")
    if draft.is_salvaged:
        tell(
            f"The rest of {draft.name} had gone. The work stays kept: if the rest turns up, "
            "run 'tui-editor recover' on it"
        )
    if restored.conflicted_files:
        tell("Both changed the same places; open it in the editor to choose sides")
        sys.exit(1)
