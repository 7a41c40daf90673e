import sys
from pathlib import Path

import click

from ..core.base.errors import EditorError
from ..core.base.text import plural
from ..core.catalog import new_workspace
from ..core.editing.opening import open_or_revive, pending_records
from ..core.editing.recovery import abandoned
from ..core.editing.saving import save
from .output import PATH, say, tell


@click.command()
@click.argument("path", type=PATH, required=False)
@click.option("--discard", is_flag=True, help="Throw the work away instead.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and save nothing.")
def recover(path: Path | None, discard: bool, dry_run: bool) -> None:
    """List unsaved work; with a path, save that work into it."""
    if path is None and discard:
        raise click.UsageError("--discard needs the path whose work to throw away")
    records, damaged = abandoned(path)
    for line in damaged:
        tell(f"tui-editor: {line}")
    if path is None:
        for record in records:
            what = "a save was cut off" if record.saving else "unsaved work"
            say(f"{record.path}: {what} in {plural(len(record.versions), 'file')}, {record.when}")
        tell("Save one with: tui-editor recover PATH" if records else "No unsaved work is kept")
    elif discard and records and not dry_run:
        for record in records:
            record.discard()
        tell(f"Discarded the unsaved work on {path}")
    else:
        _save_into(path, dry_run)


def _save_into(path: Path, dry_run: bool) -> None:
    tab = open_or_revive(new_workspace(), path)
    if not (records := pending_records(tab)):
        raise EditorError(f"{path}: no unsaved work is kept for it, or an editor still has it open")
    record = records[0]
    say(*record.summary(tab))
    if tab.saved and record.is_overtaken(tab.saved):
        tell(f"{path} has changed since this work was kept, so the two are merged")
    if dry_run:
        return
    record.restore(tab)
    save([tab])
    record.discard()
    older = f"; run this again for {plural(len(records) - 1, 'older one')}" if records[1:] else ""
    tell(f"Saved the work of {record.when} into {path}{older}")
    if tab.disputes:
        tell("Both changed the same places; open it in the editor to choose sides")
        sys.exit(1)
