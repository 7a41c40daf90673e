"""`tui-editor diff`, and the form of it that git calls."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError, FormatError

from .git_patch import Change
from .output import PATH, say
from .versions import Scene, common_format, likeliest, read_stage, read_version

_GUTTER = 3  # columns between the two pictures
_Pair = Sequence[Scene | None]  # before and after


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
        is_stage = any(path.is_dir() for path in paths)
        lines, pairs = (
            _compare_stages(*paths) if is_stage else _compare_files(paths, real, side_by_side)
        )
        if lines:
            say(*lines)
        if side_by_side:
            _draw(pairs)
        sys.exit(1 if lines else 0)


def _compare_stages(*paths: Path) -> tuple[list[str], list[_Pair]]:
    from tui_editor.core.stage.changes.diff import changed_screens, differences

    old, new = map(read_stage, paths)
    gotos = [f"screen {number}" for number in changed_screens(old, new)]
    pairs: list[_Pair] = [(Scene("stage", old, goto), Scene("stage", new, goto)) for goto in gotos]
    return differences(old, new), pairs


def _compare_files(
    paths: Sequence[Path], real: Path | None, drawn: bool
) -> tuple[list[str], list[_Pair]]:
    old, new = map(read_version, paths)
    found = common_format([(paths[0], old), (paths[1], new)], real or likeliest(paths[::-1]))
    if old == new:
        return [], []
    return found.differences(old, new), [found.scenes(old, new)] if drawn else []


def _draw(pairs: Sequence[_Pair]) -> None:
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

    def drawn(scene: Scene | None, label: str) -> Grid:
        heading, picture = "no file", Grid([], 0)
        if scene:
            kind = workspace.kinds.format(scene.kind)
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
        found = common_format([("before", old), ("after", new)], change.new.path)
        if old != new:
            say(*found.differences(old, new))
            if os.environ.get("GIT_EXTERNAL_DIFF") == "git-difftool--helper":  # `git difftool`
                _draw([found.scenes(old, new)])
    except FormatError as error:
        say(f"can't compare them: {error}")
