"""Merging documents as sets of files, a file at a time."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tui_editor.core.base.blob import Blob, Files, blob_of, data_of, differing, overlaid, same

from .conflicted import ConflictedFile
from .three_way import Conflict, FileMerge

Mergers = Callable[[str], FileMerge | None]  # by a file's name


class MergedFiles(NamedTuple):
    files: dict[str, Blob]
    conflicted_files: list[ConflictedFile]
    notes: list[str]  # what was put right on the way, for the user


def merge_files(
    mergers: Mergers,
    base: Files,
    ours: Files,
    theirs: Files,
    wider_conflicts: Mapping[str, Conflict] = {},
) -> tuple[dict[str, Blob], list[ConflictedFile]]:
    """Apply what `theirs` changed to `ours`.

    A file with a wider conflict is conflicted in any case, and its companions stay ours with it.
    """
    changes: dict[str, Blob | None] = {}
    for conflict in wider_conflicts.values():
        for name, our_version, _ in conflict.companions:
            changes[name] = blob_of(our_version)
    names = set(differing(base, theirs)).difference(changes).union(wider_conflicts)
    conflicted_files = []
    for name in sorted(names):
        if name not in wider_conflicts and same(base.get(name), ours.get(name)):
            changes[name] = theirs.get(name)
            continue
        file = ConflictedFile(
            name,
            data_of(base, name),
            data_of(ours, name),
            data_of(theirs, name),
            wider_conflict=wider_conflicts.get(name),
        )
        outcome = file.outcome(mergers(name))
        changes[name] = blob_of(outcome.data)
        if outcome.conflicts:
            conflicted_files.append(file)
    return overlaid(ours, changes), conflicted_files
