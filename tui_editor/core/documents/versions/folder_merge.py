"""Merging three versions of a document that is a folder."""

from pathlib import Path

from tui_editor.core.base.blob import Files, blob_of, data_of, differing, overlaid
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.format import AnyFormat
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.kept_conflicts import (
    conflict_file_changes,
    read_git_conflicts,
    read_stored_conflicts,
)
from tui_editor.core.documents.merge.three_way import FileMerge
from tui_editor.core.documents.storage.file_changes import file_changes

from .choosing import Choices, MergeReport, require_opens, require_same_merge, settle
from .reading import VersionPaths, folder_format, read_folder, sorts_of


def merge_folder(kinds: Kinds, paths: VersionPaths, output: Path, choices: Choices) -> MergeReport:
    format_ = folder_format(kinds, paths)
    base, ours, theirs = (read_folder(format_, path) for path in paths)
    base_files, our_files, their_files = map(format_.files, (base, ours, theirs))
    is_in_place = output.exists() and output.samefile(paths.ours)
    if not is_in_place:
        _require_free(output)
    rules = format_.merge_rules()

    def merger(name: str) -> FileMerge | None:
        return rules.merger(name, ours, theirs, base)

    merged = rules.merged(merger, base_files, our_files, their_files)
    disk = format_.scan(paths.ours)
    earlier = [
        *read_stored_conflicts(paths.ours, disk, merger, format_.merge_rules),
        *read_git_conflicts(paths.ours, disk, merger, rules=None),
    ]
    files: Files
    if earlier:
        names = [file.name for file in earlier]
        as_given = [
            ConflictedFile(name, data_of(base_files, name), None, data_of(their_files, name))
            for name in names
        ]
        require_same_merge(paths.ours, earlier, [*merged.conflicted_files, *as_given])
        # All else was merged the first time, and merging it again would raise new conflicts.
        files = our_files
        notes = ["This merge was made before, so only its conflicts are settled now"]
        written = {name: data_of(our_files, name) for name in names}
        settlement = settle(earlier, merger, choices, written)
    else:
        files, notes = merged.files, merged.notes
        settlement = settle(merged.conflicted_files, merger, choices)

    files = overlaid(files, {name: blob_of(data) for name, data in settlement.versions.items()})
    _require_changes_open(kinds, format_, output, our_files, files)
    files_there, conflicts_there = (our_files, earlier) if is_in_place else ({}, [])
    write_files(
        file_changes(output, files_there, files)
        | conflict_file_changes(output, conflicts_there, settlement.conflicted_files)
    )
    return MergeReport(settlement.conflicts, output, notes)


def _require_free(output: Path) -> None:
    is_empty_folder = output.is_dir() and not any(output.iterdir())
    if output.exists() and not is_empty_folder:
        raise EditorError(f"{output}: already exists; choose another name")


def _require_changes_open(
    kinds: Kinds, format_: AnyFormat, output: Path, ours: Files, merged: Files
) -> None:
    """Damage that we already had is no reason to refuse."""
    sorts = sorts_of(kinds, format_.name)
    for name in differing(ours, merged):
        for sort in sorts:
            if name in merged and sort.fits_name(name):
                require_opens(sort(output / name, lambda: format_), data_of(merged, name))
