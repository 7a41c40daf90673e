"""`tui-editor upgrade`: right Keys for a stage's screens, and the format that it needs."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.storage.saving import save
from tui_editor.core.editor.opening import require_whole
from tui_editor.core.stage.changes.format_number import with_right_format
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import MANIFEST, level_name

from .opening import open_at
from .output import PATH, say, tell


@click.command()
@click.argument("stage", type=PATH)
@click.option("--dry-run", is_flag=True, help="Say what would change, and save nothing.")
def upgrade(stage: Path, dry_run: bool) -> None:
    """Give Key-less screens their Key, and mend wrong Keys and the format's number.

    Damaged screens are left alone.
    """
    workspace = new_workspace()
    tab = open_at(workspace, stage)
    if not isinstance(document := tab.draft.document, Stage):
        raise EditorError(f"{stage}: a {tab.draft.format.name} has no Keys to upgrade")
    require_whole(tab.draft)
    numbers = [number for number in document.used_screens() if document.needs_key(number)]
    upgraded = with_right_format(document)
    if not dry_run:
        save([replace(tab.draft, document=upgraded)])
    if upgraded is not document:
        say(f"{tab.draft.path / MANIFEST}: format {upgraded.manifest.format}")
    for number in numbers:
        say(f"{tab.draft.path / level_name(number)}: Key {document.screen(number).key}")
    tell(f"{'Would upgrade' if dry_run else 'Upgraded'} {plural(len(numbers), 'screen')}")
    damaged = list(filter(None, map(document.damage, document.used_screens())))
    for damage in damaged:
        tell(f"{tab.draft.path}/{damage}; left as it is")
    sys.exit(1 if damaged else 0)
