"""`tui-editor edit`: editor commands with no editor."""

import re
import sys
from pathlib import Path

import click

from tui_editor.core.base.blob import MIB, decode_text, read_bytes
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.script import ScriptLine, edit_by_script

from .output import PATH, say

_SCRIPT_LIMIT = 64 * MIB


@click.command()
@click.argument("path", type=PATH)
@click.option("-c", "lines", multiple=True, metavar="LINE", help="An editor command; repeatable.")
@click.option("--script", type=PATH, metavar="FILE", help="A command a line, after -c; - is stdin.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and save nothing.")
def edit(path: Path, lines: tuple[str, ...], script: Path | None, dry_run: bool) -> None:
    """Run editor commands without the editor. All of them are saved, or none."""
    if not lines and script is None:
        raise click.UsageError("give a command with -c, or a --script")
    steps = [ScriptLine(f"{path}: '{shortened(line)}'", line) for line in lines]
    if script is not None:
        numbered = enumerate(re.split("\r\n?|\n", _script_text(script)), start=1)
        steps += [
            ScriptLine(f"{script}: line {number}", line, is_in_file=True)
            for number, line in numbered
        ]
    messages = edit_by_script(new_workspace, path, steps, dry_run=dry_run)
    if messages:
        say(*messages)


def _script_text(script: Path) -> str:
    if str(script) == "-":
        data = sys.stdin.buffer.read(_SCRIPT_LIMIT + 1)
    else:
        data = read_bytes(script, _SCRIPT_LIMIT)
    try:
        if len(data) > _SCRIPT_LIMIT:
            raise FormatError(f"the script is over the limit of {_SCRIPT_LIMIT // MIB} MiB")
        return decode_text(data)
    except FormatError as error:
        raise error.within(script) from None
