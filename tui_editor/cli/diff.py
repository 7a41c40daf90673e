"""`tui-editor diff`, and the form of it that git calls."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.catalog import kinds_for_git
from tui_editor.core.documents.drivers.patch import Change
from tui_editor.core.documents.single_file import DocumentPart
from tui_editor.core.documents.versions.comparing import BeforeAndAfter, compare, compare_versions
from tui_editor.core.documents.versions.reading import common_file

from .output import PATH, say

_GUTTER = 3  # columns between the two pictures


@click.command("diff")
@click.argument("paths", nargs=-1, type=PATH, metavar="A B")
@click.option("--side-by-side", "-y", is_flag=True, help="Draw before and after, too.")
@click.option(
    "--path", "real", type=PATH, help="Where the file belongs, for its screen and object names."
)
@click.option("--git", "for_git", is_flag=True, hidden=True)
@click.option("--git-text", is_flag=True, hidden=True)
def diff(
    paths: Sequence[Path], side_by_side: bool, real: Path | None, for_git: bool, git_text: bool
) -> None:
    """Say what changed between two boards, level files or stages.

    Exits 1 if they differ.
    """
    if for_git and len(paths) in (1, 7, 8, 9):
        _report_to_git(paths)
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
    from tui_editor.core.catalog import new_workspace
    from tui_editor.core.documents.storage.draft import Draft
    from tui_editor.core.graphics.cells import Grid
    from tui_editor.core.graphics.fitting import Fitter
    from tui_editor.core.graphics.pen import printed

    workspace = new_workspace()
    capabilities = (
        workspace.shared.capabilities
        if sys.stdout.isatty()
        else workspace.shared.capabilities._replace(depth="none")
    )
    columns, rows = shutil.get_terminal_size()
    size = (max(8, (columns - _GUTTER) // 2), max(4, rows - 3))

    def drawn(scene: DocumentPart | None, label: str) -> Grid:
        heading, picture = "no file", Grid([], 0)
        if scene:
            kind = scene.format
            tab = workspace.show(workspace.new_tab(Draft.of(kind, Path(), scene.document, {})))
            workspace.execute(scene.goto)
            try:
                shown = tab.renderer.shown(tab.context(), size, capabilities.depth == "none")
                heading, picture = shown.heading, Fitter().fit(shown.picture)
            except FormatError:
                heading = "damaged"
        half = Grid.blank(
            (max(size[0], picture.width), picture.height + 1), workspace.shared.theme.paper
        )
        half.write(
            0,
            0,
            [(f"{label}: {heading}", workspace.shared.theme.ink)],
            workspace.shared.theme.paper,
        )
        half.blit(picture, 0, 1)
        return half

    for before, after in filter(any, pairs):
        left, right = drawn(before, "Before"), drawn(after, "After")
        whole = (left.width + _GUTTER + right.width, max(left.height, right.height))
        both = Grid.blank(whole, workspace.shared.theme.paper)
        both.blit(left, 0, 0)
        both.blit(right, left.width + _GUTTER, 0)
        click.echo("\n" + printed(both, capabilities))


def _report_to_git(arguments: Sequence[Path]) -> None:
    """Git's external diff. It may not fail, and what it prints may be saved as a patch."""
    if len(arguments) == 1:
        say(f"* Unmerged path {arguments[0]}")
        return
    change = Change.from_arguments(arguments)
    if sys.stdout.isatty() or os.environ.get("GIT_PAGER_IN_USE"):
        say(*change.refusal())
        _describe(change)
    else:
        say(f"diff --tui-editor a/{change.old.path} b/{change.new.path}")
        _describe(change)
        say(*change.patch())


def _describe(change: Change) -> None:
    try:
        old, new = change.old.data, change.new.data
        file = common_file(kinds_for_git(), [("before", old), ("after", new)], change.new.path)
        if old != new:
            comparison = compare_versions(file, old, new)
            say(*comparison.lines)
            if os.environ.get("GIT_EXTERNAL_DIFF") == "git-difftool--helper":  # `git difftool`
                _draw(comparison.parts_to_draw())
    except FormatError as error:
        say(f"can't compare them: {error}")
