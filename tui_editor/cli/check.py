"""`tui-editor check`: the problems of some documents."""

import sys
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError, Problem, Unsupported
from tui_editor.core.base.text import plural
from tui_editor.core.catalog import load_kinds
from tui_editor.core.documents.kinds import Kinds

from .output import PATH, progress, say, say_json, tell


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the problems as a JSON list.")
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """List problems, each with its place and its mend. Notes alone don't make it fail."""
    kinds = load_kinds()
    documents = [document for path in paths for document in _documents(kinds, path)]
    found: list[tuple[Path, Problem]] = []
    unreadable: list[EditorError] = []
    passed_over: list[EditorError] = []  # in a folder, where they needn't be ours to check
    with progress() as show:
        for path in documents:
            show(f"checking {path}")
            try:
                draft, _ = kinds.read(path)
                found += [(draft.path, problem) for problem in draft.problems()]
            except Unsupported as error:
                (unreadable if path in paths else passed_over).append(error)
            except EditorError as error:
                unreadable.append(error)
    if as_json:
        say_json([_as_data(path, problem) for path, problem in found])
    elif found:
        say(*(_as_line(path, problem) for path, problem in found))

    for reason in passed_over:
        tell(f"Not checked: {reason}")
    if unreadable:
        for reason in unreadable:
            tell(f"tui-editor: {reason}")
        sys.exit(2)
    failures = sum(problem.severity != "note" for _, problem in found)
    counts = [plural(len(documents) - len(passed_over), "document"), plural(failures, "problem")]
    if notes := len(found) - failures:
        counts.append(plural(notes, "note"))
    tell(", ".join(counts))
    sys.exit(1 if failures else 0)


def _documents(kinds: Kinds, path: Path) -> list[Path]:
    """A plain folder stands for the documents in it. With none, reading it says what it lacks."""
    if path.is_dir() and not kinds.locate(path):
        return kinds.documents_in(path) or [path]
    return [path]


def _as_line(path: Path, problem: Problem) -> str:
    return f"{path}: {problem.place}: {problem.severity}: {problem.message}; {problem.mend}"


def _as_data(path: Path, problem: Problem) -> dict[str, object]:
    return {
        "path": path,
        "severity": problem.severity,
        "place": problem.place,
        "message": problem.message,
        "mend": problem.mend,
    }
