"""Saving documents: only the files that changed, all or nothing, never over others' changes."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tui_editor.core.base.blob import differing, overlaid
from tui_editor.core.base.errors import EditorError, FormatError, SaveError
from tui_editor.core.base.writer import Unlinked, write_files
from tui_editor.core.documents.conflicts import dispute_changes
from tui_editor.core.editor.tab import Tab

from .file_changes import file_changes
from .outside import take_in
from .write_locks import PATIENCE, turns


class ChangedOutside(EditorError):
    def __init__(self, tab: Tab[Any, Any]) -> None:
        self.path = tab.path / min(tab.clashes)
        super().__init__(f"{self.path}: changed on disk meanwhile; nothing saved")


class Plan(NamedTuple):
    """What saving one document comes to."""

    tab: Tab[Any, Any]
    document: Any
    contents: dict[Path, bytes | None]


class Saved(NamedTuple):
    written: int  # the number of files, with those removed
    notes: list[str]


def save(tabs: Sequence[Tab[Any, Any]], patience: float = PATIENCE) -> Saved:
    """Save these documents together, after waiting so long for other programs to finish."""
    with turns((tab.path for tab in tabs), patience):
        plans = list(map(plan, tabs))
        contents = {path: data for each in plans for path, data in each.contents.items()}
        with _journal(plans) if len(contents) > 1 else contextlib.nullcontext():
            write_files(contents)
    for tab, document, _ in plans:
        tab.document, tab.saved = document, tab.kind.files(document)
        tab.saved_disputes, tab.missing, tab.revived = tab.disputes, frozenset(), False
        _let_go_of_recovered(tab)
    parted = [path for path, data in contents.items() if isinstance(data, Unlinked)]
    notes = [
        f"{path.name} was a link to another of its files, and is now a copy" for path in parted
    ]
    return Saved(len(contents), notes)


def plan(tab: Tab[Any, Any]) -> Plan:
    """What a save would write. Raises whatever would stop it, short of the disk itself."""
    if tab.read_only:
        raise EditorError(f"{tab.name} is open read-only")
    disk = tab.kind.scan(tab.path)
    take_in(tab, disk)
    document = tab.kind.finished(tab)
    files = tab.kind.files(document)
    # This also catches a file that couldn't be reloaded, and that `finished` would rewrite.
    outside = set(differing(tab.saved, disk)) - tab.missing
    overwritten = outside.intersection(differing(tab.saved, files))
    tab.clashes = {name: disk.get(name) for name in sorted({*tab.clashes, *overwritten})}
    if tab.clashes:
        raise ChangedOutside(tab)
    if lost := [name for name in tab.missing & files.keys() if not files[name].readable]:
        raise SaveError(
            f"{tab.path}: went from the disk before {len(lost)} of its {len(files)} files were "
            "read, so it can't be saved whole; put it back first"
        )
    try:
        tab.kind.read(files)
    except FormatError as error:
        raise SaveError(f"{tab.path}: wouldn't open again, so it isn't saved: {error}") from None
    there = overlaid(tab.saved, dict.fromkeys(tab.missing))
    contents = file_changes(tab.path, there, files, disk)
    stored_disputes = () if tab.missing else tab.saved_disputes
    if tab.disputes != stored_disputes:
        contents |= dispute_changes(tab.path, stored_disputes, tab.disputes)
    return Plan(tab, document, contents)


def _let_go_of_recovered(tab: Tab[Any, Any]) -> None:
    if tab.recovered:
        from .recovery.folder import discard, set_aside

        with contextlib.suppress(OSError):  # the save stands, and the next open tidies up
            (set_aside if tab.is_salvaged else discard)(tab.recovered)
    tab.recovered, tab.is_salvaged = frozenset(), False


@contextlib.contextmanager
def _journal(plans: Sequence[Plan]) -> Iterator[None]:
    """Keep the new files in the state folder while they land, in case we are killed."""
    from .open_locks import Presence
    from .recovery.folder import record_name, store
    from .recovery.record import Work

    def forget(name: str) -> None:
        with contextlib.suppress(OSError):
            store(name, None)

    with contextlib.ExitStack() as stack:
        for tab, document, _ in plans:
            presence = Presence(tab.path)  # or an open editor would take it for a save cut off
            name = record_name(tab.path, presence.token)
            stack.callback(presence.close)
            stack.callback(forget, name)
            with contextlib.suppress(SaveError, OSError):  # a full folder mustn't stop a save
                store(name, Work.of(tab)._replace(document=document), saving=True)
        yield
