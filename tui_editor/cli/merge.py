"""`tui-editor merge`, which is also git's merge driver."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tui_editor.core.base.text import plural
from tui_editor.core.catalog import kinds_for_git
from tui_editor.core.documents.drivers.merge import merge_bases, merge_for_git, merge_lines
from tui_editor.core.documents.versions.choosing import Choices, MergeReport
from tui_editor.core.documents.versions.file_merge import merge_file
from tui_editor.core.documents.versions.reading import VersionPaths

from .output import PATH, say, tell

_TAKE = "To choose, run this again with --take ours, --take theirs, or such as --take theirs:1"
_CHECK_OUT = "Keep this result with 'git add', or take their file with 'git checkout --theirs'"


def _parse_choices(_: click.Context, __: click.Parameter, words: Sequence[str]) -> Choices:
    choices: dict[int | None, str] = {}
    for word in words:
        found = re.fullmatch(r"(ours|theirs)(?::([0-9]{1,9}(?:,[0-9]{1,9})*))?", word.lower())
        if not found:
            raise click.BadParameter(f"expected ours, theirs or such as theirs:2,3, not '{word}'")
        side, numbers = found.groups()
        if numbers:
            choices.update((int(number), side) for number in numbers.split(","))
        else:
            choices[None] = side
    return choices


@click.command("merge")
@click.argument("base", type=PATH)
@click.argument("ours", type=PATH)
@click.argument("theirs", type=PATH)
@click.option("--output", "-o", type=PATH, help="Write the result here, and leave OURS alone.")
@click.option(
    "--take",
    "choices",
    multiple=True,
    metavar="SIDE[:N,...]",
    callback=_parse_choices,
    help="Settle every conflict, or those numbered, as 'ours' or 'theirs'. May be repeated.",
)
@click.option("--git", "git_path", type=PATH, hidden=True)
@click.option("--git-bases", is_flag=True, hidden=True)
def merge(
    base: Path,
    ours: Path,
    theirs: Path,
    output: Path | None,
    choices: Choices,
    git_path: Path | None,
    git_bases: bool,
) -> None:
    """Merge boards, level files, stages or maps. What THEIRS changed since BASE goes into OURS.

    A conflict exits 1. The result then has our side of it, and a .conflict file beside it keeps
    both, until you choose one in the editor or with 'resolve'.
    """
    kinds, paths = kinds_for_git(), VersionPaths(base, ours, theirs)
    if git_bases:
        merge_bases(kinds, paths, git_path or ours)
    elif git_path:
        if report := merge_for_git(kinds, paths, git_path):
            _report(report, git_path, _CHECK_OUT)
        elif not merge_lines(paths):
            sys.exit(1)
    else:
        from tui_editor.core.documents.storage.write_locks import write_locks
        from tui_editor.core.documents.versions.folder_merge import merge_folder

        output = output or ours
        merge_into = merge_folder if any(path.is_dir() for path in paths) else merge_file
        with write_locks([output]):
            _report(merge_into(kinds, paths, output, choices), output, _TAKE)


def _report(report: MergeReport, path: Path, advice_without_editor: str) -> None:
    """Exits 1 if there are conflicts."""
    for note in report.notes:
        tell(note)
    if not report.conflicts:
        return
    for number, (name, conflict) in enumerate(report.conflicts, start=1):
        sides = f"ours {conflict.ours}; theirs {conflict.theirs}"
        say(f"{path / name}: conflict {number}: {conflict.place}: {sides}")
    tell(f"{plural(len(report.conflicts), 'conflict')} left our way for now; both sides are kept.")
    if report.document:
        word = shlex.quote(str(report.document))
        tell(f"Choose in the editor, with: tui-editor {word}")
        tell(f"or list them with 'check', then: tui-editor edit {word} -c 'resolve theirs 1'")
    else:
        tell(advice_without_editor)
    sys.exit(1)
