"""Taking a draft from one end of an undo step to the other, whatever has happened since."""

from dataclasses import replace
from typing import Any

from tui_editor.core.base.blob import Versions, differing, overlaid, same
from tui_editor.core.base.errors import EditorError
from tui_editor.core.documents.merge.conflicted import rebased
from tui_editor.core.documents.storage.draft import Draft
from tui_editor.core.documents.storage.relocating import relocated, relocated_conflicts

from .history import Moment


def stepped[D](
    draft: Draft[D], start: Moment[D, Any], end: Moment[D, Any], replaced: Versions
) -> Draft[D]:
    """`replaced` has the files that changed outside since the step, as the disk had them then."""
    if start.path != draft.path:  # it has been saved under another name since
        replaced = relocated(draft.format, replaced, start.path, draft.path)
        start, end = _moved_along(start, draft), _moved_along(end, draft)
    for file in draft.conflicted_files:
        if file.name in start.files and file not in start.conflicted_files:
            raise EditorError("that is in conflict with a change from outside")
    if draft.document is start.document and end.document is not None:
        document = end.document
    else:
        document = _reapplied(draft, start, end, replaced)
    return replace(
        draft,
        document=document,
        conflicted_files=rebased(
            draft.conflicted_files, start.conflicted_files, end.conflicted_files
        ),
        recovered=(draft.recovered - start.recovered) | end.recovered,
        # The disk's version is then news again, so that a save asks before it overwrites.
        saved=overlaid(draft.saved, end.saved) if end.saved else draft.saved,
    )


def _moved_along[D](moment: Moment[D, Any], draft: Draft[D]) -> Moment[D, Any]:
    format_, old, new = draft.format, moment.path, draft.path
    files = relocated(format_, moment.files, old, new)
    return moment._replace(
        document=moment.document if files is moment.files else None,
        files=files,
        conflicted_files=relocated_conflicts(format_, moment.conflicted_files, old, new),
    )


def _reapplied[D](
    draft: Draft[D], start: Moment[D, Any], end: Moment[D, Any], replaced: Versions
) -> D:
    """Make a step's change in a document that isn't the one it was made in."""
    files = draft.files()
    then = files if end.saved else overlaid(files, replaced)
    base = overlaid(then, _bare(start.files))
    target = overlaid(then, _bare(end.files))
    if replaced and not end.saved:
        target, conflicted_files, notes = draft.merged(base, files, target)
        # Where they made the very same edit, taking ours back would take theirs.
        by_both = replaced.keys() & differing(files, target)
        takes_theirs_back = any(same(replaced[name], target.get(name)) for name in by_both)
        if conflicted_files or notes or takes_theirs_back:
            raise EditorError("that has since changed on disk")
    document = draft.format.read(target)
    if replaced:
        draft.format.merge_rules().require_complete(draft.document, document)
    return document


def _bare(files: Versions) -> Versions:
    """Copies, so that the history holds on to nothing that is decoded from them."""
    return {name: blob and blob.bare() for name, blob in files.items()}
