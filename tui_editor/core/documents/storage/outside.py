"""Changes that others make to a document's files while it is open."""

from collections.abc import Iterable, Sequence
from typing import Any

from tui_editor.core.base.blob import Files, differing, overlaid, same
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conflicts import rebased, without_conflict_files
from tui_editor.core.editor.history import Versions
from tui_editor.core.editor.replies import Answer, Question
from tui_editor.core.editor.tab import Tab

_NAMES_SHOWN = 6


def take_in(tab: Tab[Any, Any], disk: Files) -> str:
    """Reload the files that changed outside and not here, and list the rest as clashes.

    Returns a message if there is anything to tell.
    """
    was_missing = tab.missing
    free = find_clashes(tab, disk)
    if not tab.missing:
        _take_in_disputes(tab, disk)
    if free:
        try:
            _reload(tab, disk, free)
        except FormatError as error:
            return f"Kept what was open: {error}"
        return f"Reloaded {_named(tab, free)}, changed on disk"
    if tab.missing and not was_missing:
        return f"{tab.name} went from the disk; it is still open here"
    return f"{tab.name} is back on the disk" if was_missing and not tab.missing else ""


def _take_in_disputes(tab: Tab[Any, Any], disk: Files) -> None:
    known, found = tab.saved_disputes, tab.disputes_in(disk)
    if found != known:
        tab.disputes = found if tab.disputes == known else rebased(found, known, tab.disputes)
        tab.saved_disputes = found


def find_clashes(tab: Tab[Any, Any], disk: Files) -> list[str]:
    """Set the tab's clashes and missing files. Returns the other files that changed outside."""
    is_gone = tab.kind.main_file in tab.saved and tab.kind.main_file not in disk
    tab.missing = frozenset(tab.saved.keys() - disk.keys() if is_gone else ())
    mine, edited = tab.files(), set(tab.edits())
    outside = set(differing(tab.saved, without_conflict_files(disk))) - tab.missing
    is_entangled = edited and outside and tab.kind.are_entangled(tab.saved, mine, disk)
    tab.clashes = {
        name: disk.get(name)
        for name in sorted(outside if is_entangled else outside & edited)
        if is_entangled or not same(mine.get(name), disk.get(name))
    }
    tab.entangled = sorted(edited - outside) if is_entangled and tab.clashes else []
    return sorted(outside - tab.clashes.keys())


def answerable(tab: Tab[Any, Any]) -> list[str]:
    """The clashes that an answer applies to: those that are still as the question showed them."""
    shown, tab.shown_clashes = tab.shown_clashes or tab.clashes, {}
    return [name for name, blob in tab.clashes.items() if name in shown and same(shown[name], blob)]


def keep_mine(tab: Tab[Any, Any], names: Sequence[str]) -> None:
    """Accept that the next save overwrites these clashing files."""
    tab.saved = _with(tab.saved, tab.clashes, names)
    tab.clashes = {name: blob for name, blob in tab.clashes.items() if name not in names}


def take_theirs(tab: Tab[Any, Any], names: Sequence[str]) -> None:
    files = _with(tab.files(), tab.clashes, names)
    if len(names) == len(tab.clashes):  # or our edits elsewhere would refer to what has gone
        files = _with(files, tab.saved, tab.entangled)
    tab.load(files)
    tab.recovered = frozenset()  # some of it may have gone, so saving mustn't end its record
    keep_mine(tab, names)


def merge_both(tab: Tab[Any, Any], names: Sequence[str]) -> list[str]:
    """Returns what the user should be told."""
    theirs = _with(tab.saved, tab.clashes, names)
    files, disputes, notes = tab.kind.merged(tab.merger, tab.saved, tab.files(), theirs)
    tab.load(files)
    tab.disputes += tuple(disputes)
    tab.history.note_replaced({name: tab.saved.get(name) for name in names})
    keep_mine(tab, names)
    return notes


def clash_question(tab: Tab[Any, Any], *, again: bool = False) -> Question:
    tab.shown_clashes = tab.clashes
    text = f"{_listed(tab, tab.clashes)} changed on disk"
    text += " since you were asked, and you have" if again else " while you had"
    text += " unsaved edits"
    text += f" in {_listed(tab, tab.entangled)} that go with that." if tab.entangled else " there."
    return Question(
        "Changed on disk",
        text,
        [
            Answer("m", "Merge the two", "outside merge"),
            Answer("o", "Keep mine; the next save overwrites theirs", "outside mine"),
            Answer("t", "Take theirs; undo brings mine back", "outside theirs"),
            Answer("a", "Save mine under another name", "save-as"),
        ],
    )


def _listed(tab: Tab[Any, Any], files: Iterable[str]) -> str:
    names = [name or tab.name for name in files]
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"{len(names) - _NAMES_SHOWN + 1} more files"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _reload(tab: Tab[Any, Any], disk: Files, names: Sequence[str]) -> None:
    tab.load(_with(tab.files(), disk, names))
    tab.history.note_replaced({name: tab.saved.get(name) for name in names})
    tab.saved = _with(tab.saved, disk, names)


def _with(files: Files, source: Versions, names: Sequence[str]) -> Files:
    return overlaid(files, {name: source.get(name) for name in names})


def _named(tab: Tab[Any, Any], names: Sequence[str]) -> str:
    return (
        names[0] or tab.name if len(names) == 1 else f"{plural(len(names), 'file')} of {tab.name}"
    )
