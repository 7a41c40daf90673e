"""Settling a merge's conflicts by choices that were given beforehand, as with --take."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.blob import require_within
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.file_sets import Mergers
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.documents.single_file import SingleFile

# The side to take in a conflict, by its number from 1; under None, in all the others.
Choices = Mapping[int | None, str]


class Settlement(NamedTuple):
    versions: dict[str, bytes | None]  # of the files that had conflicts
    conflicted_files: list[ConflictedFile]  # those that still have
    conflicts: list[tuple[str, Conflict]]  # and those conflicts, each with its file's name


class MergeReport(NamedTuple):
    """What the user should hear of a merge that has been written."""

    conflicts: Sequence[tuple[str, Conflict]]
    document: Path | None  # in which the editor can settle them
    notes: Sequence[str] = ()


def settle(
    files: Sequence[ConflictedFile],
    mergers: Mergers,
    choices: Choices,
    written: Mapping[str, bytes | None] = {},
) -> Settlement:
    """`written` has the files of an earlier run, as they are now."""
    settlement = Settlement({}, [], [])
    versions = settlement.versions
    total = 0
    for file in files:
        merge = mergers(file.name)
        outcome = file.outcome(merge)
        kept, taken, left = [], [], []
        for index, conflict in enumerate(outcome.conflicts):
            if file.is_settled(index):
                continue
            total += 1
            side = choices.get(total, choices.get(None))
            if side == "ours":
                kept.append(index)
            elif side == "theirs":
                taken.append(index)
            else:
                left.append((file.name, conflict))

        data = versions.get(file.name, written.get(file.name, outcome.data))
        if taken:
            data = file.with_theirs(taken, data, merge)
            for name, _, their_version in outcome.conflicts[0].companions:
                versions[name] = their_version
        versions[file.name] = data
        if left:
            settlement.conflicts.extend(left)
            settlement.conflicted_files.append(file.settled(kept, taken))

    for number in choices:
        if number is not None and not 1 <= number <= total:
            raise EditorError(f"no conflict {number}; this merge has {plural(total, 'conflict')}")
    return settlement


def require_same_merge(
    path: Path, earlier: Sequence[ConflictedFile], now: Sequence[ConflictedFile]
) -> None:
    """The same merge may run again, to choose sides. Another would bury what the first kept."""
    asked = {(file.name, file.base, file.theirs) for file in now}
    if any((file.name, file.base, file.theirs) not in asked for file in earlier):
        raise EditorError(f"{path}: has conflicts from an earlier merge; settle those first")


def require_opens(file: SingleFile, result: bytes | None) -> None:
    try:
        require_within(file.limit, result or b"", "it")
        file.decode(result or b"")
    except FormatError as error:
        raise error.within(f"{file.path}: nothing merged, as the result wouldn't open") from None
