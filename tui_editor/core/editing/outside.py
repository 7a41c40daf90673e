"""Changes that others make to a document's files while it is open."""

from collections.abc import Sequence
from typing import Any

from ..base.blob import Files, differing, overlaid, same
from ..base.errors import FormatError
from ..base.text import plural
from .disputes import merge_files, read_disputes, without_conflict_files
from .requests import Answer, Question
from .tab import Tab


def take_in(tab: Tab[Any, Any], disk: Files) -> str:
    """Reload the files that changed outside and not here, and list the rest as clashes.

    Returns a message if there is anything to tell.
    """
    free = find_clashes(tab, disk)
    if tab.disputes == tab.saved_disputes:
        tab.disputes = tab.saved_disputes = read_disputes(tab.path, disk)
    if not free:
        return ""
    try:
        _reload(tab, disk, free)
    except FormatError as error:
        if gone := [name for name in free if name not in disk and tab.saved[name].readable]:
            # What we hold is now the only copy, so it counts as unsaved.
            tab.saved = overlaid(tab.saved, dict.fromkeys(gone))
            return f"{_named(tab, gone)} went from the disk; saving writes it again"
        return f"Kept what was open: {error}"
    return f"Reloaded {_named(tab, free)}, changed on disk"


def find_clashes(tab: Tab[Any, Any], disk: Files) -> list[str]:
    """Set the tab's clashes. Returns the other files that changed outside."""
    mine, edited = tab.files(), set(tab.changes())
    outside = differing(tab.saved, without_conflict_files(disk))
    tab.clashes = [n for n in outside if n in edited and not same(mine.get(n), disk.get(n))]
    return sorted(set(outside).difference(tab.clashes))


def keep_mine(tab: Tab[Any, Any], disk: Files) -> None:
    """Accept that the next save overwrites the clashing files."""
    tab.saved = _with(tab.saved, disk, tab.clashes)
    tab.clashes = []


def take_theirs(tab: Tab[Any, Any], disk: Files) -> None:
    _reload(tab, disk, tab.clashes)
    tab.clashes = []


def merge_both(tab: Tab[Any, Any], disk: Files) -> None:
    theirs = _with(tab.saved, disk, tab.clashes)
    files, disputes = merge_files(tab.merger, tab.saved, tab.files(), theirs)
    tab.load(files)
    tab.disputes += tuple(disputes)
    keep_mine(tab, disk)


def clash_question(tab: Tab[Any, Any]) -> Question:
    return Question(
        "Changed on disk",
        f"{_named(tab, tab.clashes)} changed on disk while you had unsaved edits there.",
        [
            Answer("m", "Merge the two", "outside merge"),
            Answer("o", "Keep mine; the next save overwrites theirs", "outside mine"),
            Answer("t", "Take theirs; undo brings mine back", "outside theirs"),
            Answer("a", "Save mine under another name", "save-as"),
        ],
    )


def _reload(tab: Tab[Any, Any], disk: Files, names: Sequence[str]) -> None:
    tab.load(_with(tab.files(), disk, names))
    tab.saved = _with(tab.saved, disk, names)


def _with(files: Files, source: Files, names: Sequence[str]) -> Files:
    return overlaid(files, {name: source.get(name) for name in names})


def _named(tab: Tab[Any, Any], names: Sequence[str]) -> str:
    return (
        names[0] or tab.name if len(names) == 1 else f"{plural(len(names), 'file')} of {tab.name}"
    )
