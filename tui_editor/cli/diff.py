"""`tui-editor diff`, and the form of it that git calls."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.catalog import kinds_for_git
from tui_editor.core.documents.drivers.patch import GitChange
from tui_editor.core.documents.versions.comparing import (
    BeforeAndAfter,
    Comparison,
    compare,
    compare_versions,
)
from tui_editor.core.documents.versions.reading import common_file

from .output import PATH, say

_GIT_ARGUMENT_COUNTS = (1, 7, 8, 9)  # an unmerged path; a change; a rename, and one with a note


@click.command("diff")
@click.argument("paths", nargs=-1, type=PATH, metavar="A B")
@click.option("--side-by-side", "-y", is_flag=True, help="Draw before and after, too.")
@click.option(
    "--path", "real", type=PATH, help="Where the file belongs, for its screen, names and tilesets."
)
@click.option("--git", "for_git", is_flag=True, hidden=True)
@click.option("--git-lines", is_flag=True, hidden=True)
@click.option("--git-text", is_flag=True, hidden=True)
def diff(
    paths: Sequence[Path],
    side_by_side: bool,
    real: Path | None,
    for_git: bool,
    git_lines: bool,
    git_text: bool,
) -> None:
    """Say what changed between two boards, level files, stages or maps.

    Exits 1 if they differ.
    """
    if for_git and len(paths) in _GIT_ARGUMENT_COUNTS:
        _report_to_git(paths, is_text=git_lines)
    elif git_text:  # the textconv that release 0.1 set up, which made patches that lose levels
        raise EditorError("this clone's git settings are outdated; run 'tui-editor git-setup'")
    elif len(paths) != 2:
        raise click.UsageError("expected two paths, A and B")
    else:
        old, new = paths
        comparison = compare(kinds_for_git(), old, new, real)
        parts = comparison.parts_to_draw() if side_by_side else []
        if comparison.lines:
            say(*comparison.lines)
        if side_by_side:
            _draw(parts)
        sys.exit(1 if comparison.lines else 0)


def _draw(pairs: Sequence[BeforeAndAfter]) -> None:
    from .pictures import print_side_by_side

    print_side_by_side(pairs)


def _report_to_git(arguments: Sequence[Path], is_text: bool) -> None:
    """Git's external diff. It may not fail, and what it prints may be saved as a patch."""
    if len(arguments) == 1:
        say(f"* Unmerged path {arguments[0]}")
        return
    change = GitChange.from_arguments(arguments)
    is_for_reading = sys.stdout.isatty() or bool(os.environ.get("GIT_PAGER_IN_USE"))
    try:
        comparison = _compared(change)
    except FormatError as error:
        if is_text:
            _print_lines(change, is_for_reading)
            return
        comparison = Comparison([f"can't compare them: {error}"], parts_to_draw=list)
    if is_for_reading:
        say(*change.refusal("Files" if is_text else "Binary files"), *comparison.lines)
    else:
        say(f"diff --tui-editor a/{change.old.path} b/{change.new.path}", *comparison.lines)
    if comparison.lines and os.environ.get("GIT_EXTERNAL_DIFF") == "git-difftool--helper":
        _draw(comparison.parts_to_draw())
    if is_text and not is_for_reading:
        _print_lines(change, is_for_reading)
    elif not is_for_reading:
        say(*change.patch())


def _compared(change: GitChange) -> Comparison:
    old, new = change.old.data, change.new.data
    file = common_file(kinds_for_git(), [("before", old), ("after", new)], change.new.path)
    return compare_versions(file, old, new)


def _print_lines(change: GitChange, is_for_reading: bool) -> None:
    patch = change.text_patch()
    if is_for_reading:
        say(*patch.decode(errors="replace").expandtabs().splitlines())
    else:
        click.echo(patch, nl=False)
