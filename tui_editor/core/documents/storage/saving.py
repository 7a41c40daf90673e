"""Saving documents: only the files that changed, all or nothing, never over others' changes."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.blob import Versions, differing, overlaid
from tui_editor.core.base.errors import EditorError, FormatError, SaveError
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.writer import Unlinked, write_files
from tui_editor.core.documents.merge.kept_conflicts import conflict_file_changes

from .draft import AnyDraft
from .file_changes import file_changes
from .open_locks import OpenLock
from .outside import Update, take_in
from .recovery.folder import discard, record_name, set_aside, store
from .write_locks import PATIENCE, write_locks


class ChangedOutside(EditorError):
    """`update` has the draft with the files that now wait for an answer."""

    def __init__(self, update: Update) -> None:
        self.update = update
        self.path = update.draft.path / min(update.draft.outside.files)
        super().__init__(f"{self.path}: changed on disk meanwhile; nothing saved")


class SavePlan(NamedTuple):
    """What saving one document comes to."""

    draft: AnyDraft  # with the document as it will be stored
    replaced: Versions  # by changes from outside, which were taken in on the way
    contents: dict[Path, bytes | None]


class Saved(NamedTuple):
    updates: list[Update]  # for each draft, in order
    written: int  # the number of files, with those removed
    notes: list[str]


def save(
    drafts: Sequence[AnyDraft], patience: float = PATIENCE, progress: Progress | None = None
) -> Saved:
    """Save these documents together, after waiting so long for other programs to finish.

    It can be cancelled until the first byte is written.
    """
    progress = progress or Progress()
    with write_locks((draft.path for draft in drafts), patience, progress):
        plans = [plan_save(draft, progress) for draft in drafts]
        contents = {path: data for plan in plans for path, data in plan.contents.items()}
        progress.check()
        could_tear = len(contents) > 1
        with _journal(plans) if could_tear else contextlib.nullcontext():
            write_files(contents)
    for plan in plans:
        _let_go_of_recovered(plan.draft)
    notes = [
        f"{path.name} was a link to another of its files, and is now a copy"
        for path, data in contents.items()
        if isinstance(data, Unlinked)
    ]
    updates = [Update(_as_saved(plan.draft), plan.replaced) for plan in plans]
    return Saved(updates, len(contents), notes)


def plan_save(draft: AnyDraft, progress: Progress) -> SavePlan:
    """What a save would write. Raises whatever would stop it, short of the disk itself."""
    if draft.is_read_only:
        raise EditorError(f"{draft.name} is open read-only")
    disk = draft.scan()
    update = take_in(draft, disk)
    draft, replaced = update.draft, update.replaced
    document = draft.format.finished(
        draft.document, draft.path, draft.saved, draft.changed, progress
    )
    files = draft.format.files(document)

    # This also catches a file that couldn't be reloaded, and that `finished` would rewrite.
    changed_outside = set(differing(draft.saved, disk)) - draft.missing
    overwritten = changed_outside.intersection(differing(draft.saved, files))
    if waiting := sorted({*draft.outside.files, *overwritten}):
        outside = draft.outside._replace(files={name: disk.get(name) for name in waiting})
        raise ChangedOutside(Update(replace(draft, outside=outside), replaced))

    draft = replace(draft, document=document)
    _require_opens_again(draft)
    there = overlaid(draft.saved, dict.fromkeys(draft.missing))
    contents = file_changes(draft.path, there, files, disk)
    stored = () if draft.missing else draft.saved_conflicted_files
    if draft.conflicted_files != stored:
        contents |= conflict_file_changes(draft.path, stored, draft.conflicted_files)
    return SavePlan(draft, replaced, contents)


def _require_opens_again(draft: AnyDraft) -> None:
    files = draft.files()
    if lost := [name for name in draft.missing & files.keys() if not files[name].readable]:
        raise SaveError(
            f"{draft.path}: went from the disk before {len(lost)} of its {len(files)} files were "
            "read, so it can't be saved whole; put it back first"
        )
    try:
        draft.format.require_readable(files)
    except FormatError as error:
        raise SaveError(f"{draft.path}: wouldn't open again, so it isn't saved: {error}") from None


def _as_saved(draft: AnyDraft) -> AnyDraft:
    return replace(
        draft,
        saved=draft.files(),
        saved_conflicted_files=draft.conflicted_files,
        missing=frozenset(),
        recovered=frozenset(),
        is_revived=False,
        is_salvaged=False,
    )


def _let_go_of_recovered(draft: AnyDraft) -> None:
    with contextlib.suppress(OSError):  # the save stands, and the next open tidies up
        if draft.is_salvaged:
            set_aside(draft.recovered)
        else:
            discard(draft.recovered)


@contextlib.contextmanager
def _journal(plans: Sequence[SavePlan]) -> Iterator[None]:
    """Keep the new files in the state folder while they land, in case we are killed."""

    def forget(name: str) -> None:
        with contextlib.suppress(OSError):
            store(name, None)

    with contextlib.ExitStack() as stack:
        for plan in plans:
            lock = OpenLock(plan.draft.path)  # or an open editor would take it for a save cut off
            name = record_name(plan.draft.path, lock.token)
            stack.callback(lock.close)
            stack.callback(forget, name)
            with contextlib.suppress(SaveError, OSError):  # a full folder mustn't stop a save
                store(name, plan.draft, saving=True)
        yield
