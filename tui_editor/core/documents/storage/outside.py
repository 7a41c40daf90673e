"""Changes that others make to a document's files while it is open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tui_editor.core.base.blob import NO_VERSIONS, Files, Versions, differing, overlaid, same
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.merge.conflict_file import without_conflict_files
from tui_editor.core.documents.merge.conflicted import rebased

from .draft import AnyDraft


class Update(NamedTuple):
    """A draft that has caught up with the disk."""

    draft: AnyDraft
    replaced: Versions = NO_VERSIONS  # the files that were taken in, as the disk had them before
    message: str = ""


def take_in(draft: AnyDraft, disk: Files) -> Update:
    """Reload the files that changed outside and not here. The rest wait for an answer."""
    was_missing = draft.missing
    draft, reloadable = _compared(draft, disk)
    if not draft.missing:
        draft = _with_conflicts_from(draft, disk)
    if reloadable:
        return _reloaded(draft, disk, reloadable)
    if draft.missing and not was_missing:
        return Update(draft, message=f"{draft.name} went from the disk; it is still open here")
    if was_missing and not draft.missing:
        return Update(draft, message=f"{draft.name} is back on the disk")
    return Update(draft)


def _compared(draft: AnyDraft, disk: Files) -> tuple[AnyDraft, list[str]]:
    """The draft with its missing and waiting files, and the other files that changed outside."""
    main_file, saved = draft.format.main_file, draft.saved
    is_gone = main_file in saved and main_file not in disk
    missing = frozenset(saved.keys() - disk.keys()) if is_gone else frozenset()
    mine, edited = draft.files(), set(draft.edited)
    changed = set(differing(saved, without_conflict_files(disk))) - missing
    if edited and changed and draft.format.merge_rules().are_entangled(saved, mine, disk):
        waiting, entangled = changed, edited - changed
    else:
        waiting = {name for name in changed & edited if not same(mine.get(name), disk.get(name))}
        entangled = set()
    outside = draft.outside._replace(
        files=_only(disk, sorted(waiting)), entangled=sorted(entangled)
    )
    return replace(draft, missing=missing, outside=outside), sorted(changed - waiting)


def _with_conflicts_from(draft: AnyDraft, disk: Files) -> AnyDraft:
    known, found = draft.saved_conflicted_files, draft.conflicted_files_in(disk)
    if found == known:
        return draft
    mine = draft.conflicted_files
    now = found if mine == known else rebased(found, known, mine)
    return replace(draft, conflicted_files=now, saved_conflicted_files=found)


def _reloaded(draft: AnyDraft, disk: Files, names: Sequence[str]) -> Update:
    theirs = _only(disk, names)
    try:
        reloaded = draft.with_files(overlaid(draft.files(), theirs))
    except FormatError as error:
        return Update(draft, message=f"Kept what was open: {error}")
    if len(names) > 1:
        what = f"{plural(len(names), 'file')} of {draft.name}"
    else:
        what = names[0] or draft.name
    return Update(
        replace(reloaded, saved=overlaid(draft.saved, theirs)),
        _only(draft.saved, names),
        f"Reloaded {what}, changed on disk",
    )


def answerable(draft: AnyDraft) -> list[str]:
    """The waiting files that an answer applies to: those still as the question showed them."""
    waiting = draft.outside.files
    shown = draft.outside.shown or waiting
    return [name for name, blob in waiting.items() if name in shown and same(shown[name], blob)]


def keep_mine(draft: AnyDraft, names: Sequence[str]) -> AnyDraft:
    """Accept that the next save overwrites these waiting files."""
    waiting = draft.outside.files
    left = {name: blob for name, blob in waiting.items() if name not in names}
    saved = overlaid(draft.saved, _only(waiting, names))
    return replace(draft, saved=saved, outside=draft.outside._replace(files=left, shown={}))


def take_theirs(draft: AnyDraft, names: Sequence[str]) -> AnyDraft:
    waiting = draft.outside.files
    files = overlaid(draft.files(), _only(waiting, names))
    if len(names) == len(waiting):  # or our edits elsewhere would refer to what has gone
        files = overlaid(files, _only(draft.saved, draft.outside.entangled))
    # Some recovered work may have gone, so saving mustn't end its record.
    return keep_mine(replace(draft.with_files(files), recovered=frozenset()), names)


def merge_both(draft: AnyDraft, names: Sequence[str]) -> Update:
    theirs = overlaid(draft.saved, _only(draft.outside.files, names))
    files, conflicted_files, notes = draft.merged(draft.saved, draft.files(), theirs)
    merged = replace(
        draft.with_files(files), conflicted_files=(*draft.conflicted_files, *conflicted_files)
    )
    message = ". ".join(["Merged the changes on disk", *notes])
    return Update(keep_mine(merged, names), _only(draft.saved, names), message)


def _only(files: Versions, names: Sequence[str]) -> Versions:
    return {name: files.get(name) for name in names}
