import sys
from pathlib import Path

import click

from ..core.base.errors import EditorError
from ..core.base.text import plural
from ..core.catalog import new_workspace
from ..core.editing.opening import open_or_revive, pending_records
from ..core.editing.recovery import abandoned
from ..core.editing.saving import ChangedOutside, save
from ..core.editing.workspace import AnyTab
from .output import PATH, say, tell


@click.command()
@click.argument("path", type=PATH, required=False)
@click.option("--discard", is_flag=True, help="Throw the work away instead.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and save nothing.")
def recover(path: Path | None, discard: bool, dry_run: bool) -> None:
    """List unsaved work; with a path, save that work into it."""
    if path is None and discard:
        raise click.UsageError("--discard needs the path whose work to throw away")
    workspace = new_workspace()
    if path and (found := workspace.catalog.locate(path)):
        path = found[1]
    records, damaged = abandoned(path)
    for line in damaged:
        tell(f"tui-editor: {line}")
    if path is None:
        for record in records:
            what = "a save was cut off" if record.saving else "unsaved work"
            say(f"{record.path}: {what} in {plural(len(record.versions), 'file')}, {record.when}")
        tell("Save one with: tui-editor recover PATH" if records else "No unsaved work is kept")
    elif not records:
        raise _nothing_kept(path)
    elif discard and not dry_run:
        for record in records:
            record.discard()
        tell(f"Discarded the unsaved work on {path}")
    else:
        _save_into(open_or_revive(workspace, path), dry_run)


def _nothing_kept(path: Path) -> EditorError:
    return EditorError(f"{path}: no unsaved work is kept for it, or an editor still has it open")


def _save_into(tab: AnyTab, dry_run: bool) -> None:
    path = tab.path
    if not (records := pending_records(tab)):
        raise _nothing_kept(path)
    record = records[0]
    say(*record.summary(tab))
    if tab.saved and record.is_overtaken(tab.saved):
        tell(f"{path} has changed since this work was kept, so the two are merged")
    if dry_run:
        return
    record.restore(tab)
    try:
        save([tab])
    except ChangedOutside:
        if not tab.revived:
            raise
        raise EditorError(
            f"{path / tab.clashes[0]}: changed since, and {tab.name} can't be read as it is; move "
            "this file away and run this again, or open it in the editor to choose"
        ) from None
    record.discard()
    older = f"; run this again for {plural(len(records) - 1, 'older one')}" if records[1:] else ""
    tell(f"Saved the work of {record.when} into {path}{older}")
    if tab.disputes:
        tell("Both changed the same places; open it in the editor to choose sides")
        sys.exit(1)
