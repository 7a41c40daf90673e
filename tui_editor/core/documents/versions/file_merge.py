"""Merging three versions of a single file."""

from collections.abc import Sequence
from pathlib import Path

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.merge.conflict_file import conflicts_beside
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.kept_conflicts import conflict_file_changes
from tui_editor.core.documents.single_file import SingleFile

from .choosing import Choices, MergeReport, require_opens, require_same_merge, settle
from .reading import VersionPaths, common_file, likeliest_place, read_version


def read_sides(
    kinds: Kinds, paths: VersionPaths, real: Path, names: Sequence[object]
) -> tuple[SingleFile, ConflictedFile]:
    """`names` are those of the three versions, for errors."""
    base, ours, theirs = map(read_version, paths)
    # Git gives an empty base where both sides added the file.
    sides = ConflictedFile("", base or None, ours or b"", theirs or b"")
    return common_file(kinds, list(zip(names, sides.versions, strict=True)), real), sides


def merge_file(kinds: Kinds, paths: VersionPaths, output: Path, choices: Choices) -> MergeReport:
    real = likeliest_place(kinds, [output, paths.ours, paths.theirs, paths.base])
    file, sides = read_sides(kinds, paths, real, names=paths)
    if earlier := conflicts_beside(output):
        now = read_version(output)
        has_same_ours = sides.ours in (now, earlier[0].ours)
        require_same_merge(output, earlier, [sides] if has_same_ours else [])
        settlement = settle(earlier, lambda _: file.merger(), choices, {"": now})
    else:
        settlement = settle([sides], lambda _: file.merger(), choices)
        _require_replaceable(output, file, sides, settlement.versions[""])
    result = settlement.versions[""]
    require_opens(file, result)
    conflict_files = conflict_file_changes(output, earlier, settlement.conflicted_files)
    write_files({output: result, **conflict_files})
    return MergeReport(settlement.conflicts, file.document_for(output))


def _require_replaceable(
    output: Path, file: SingleFile, sides: ConflictedFile, result: bytes | None
) -> None:
    """Only what this merge has read, or would itself have written, may be replaced."""
    there = read_version(output) if output.exists() else None
    if not there or there in (*sides.versions, result):
        return
    our_way = sides.outcome(file.merger())
    their_way = sides.settled((), range(len(our_way.conflicts))).outcome(file.merger())
    if there not in (our_way.data, their_way.data):
        raise EditorError(f"{output}: already exists, and is no version of this merge; remove it")
