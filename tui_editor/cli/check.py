import sys
from pathlib import Path

import click

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.catalog import load_kinds
from tui_editor.core.documents.kinds import Kinds

from .output import PATH, progress, say, say_json, tell


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the problems as a JSON list.")
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """List problems, each with its place and its mend. Notes alone don't make it fail."""
    kinds, found, unreadable = load_kinds(), [], []
    documents = [document for path in paths for document in _documents(kinds, path)]
    with progress() as show:
        for path in documents:
            show(f"checking {path}")
            try:
                draft, _ = kinds.read(path)
                found += [(draft.path, problem) for problem in draft.problems()]
            except EditorError as error:
                unreadable.append(f"tui-editor: {error}")
    fields = ("severity", "place", "message", "mend")
    if as_json:
        say_json(
            [{"path": path, **dict(zip(fields, problem, strict=False))} for path, problem in found]
        )
    elif found:
        say(*(f"{path}: {p.place}: {p.severity}: {p.message}; {p.mend}" for path, p in found))
    failures = sum(problem.severity != "note" for _, problem in found)
    for line in unreadable or [
        f"{plural(len(documents), 'document')}, {plural(failures, 'problem')}"
    ]:
        tell(line)
    sys.exit(2 if unreadable else 1 if failures else 0)


def _documents(kinds: Kinds, path: Path) -> list[Path]:
    """A plain folder stands for the documents in it."""
    is_plain_folder = path.is_dir() and not kinds.locate(path)
    return (is_plain_folder and kinds.documents_in(path)) or [path]
