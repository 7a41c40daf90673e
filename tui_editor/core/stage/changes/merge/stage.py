"""Merging stages: which files merge by their meaning, and what no one file can settle."""

from functools import partial

from tui_editor.core.base.blob import blob_of, data_of, overlaid
from tui_editor.core.documents.merge.file_sets import MergedFiles, merge_files
from tui_editor.core.documents.merge.three_way import Conflict, FileMerge
from tui_editor.core.stage.changes.level_diff import NameOf, namer, numbered, screen_of
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import MANIFEST

from .level import merge_level
from .numbering import number_conflict, with_numbers_agreed
from .room_moves import room_conflicts
from .thing_moves import carried, carried_conflicts


def merger(name: str, name_of: NameOf = numbered) -> FileMerge | None:
    """`name_of` gives objects their names in conflicts."""
    if name == MANIFEST:
        from .manifest import merge_manifest  # slow to import, for a level file's merge

        return merge_manifest
    screen = screen_of(name)
    return partial(merge_level, screen=screen, name_of=name_of) if screen else None


def merge_stages(base: Stage, ours: Stage, theirs: Stage) -> MergedFiles:
    (base, ours, theirs), notes = with_numbers_agreed(base, ours, theirs)
    old, mine, other = base.files(), ours.files(), theirs.files()
    name_of = namer(ours.manifest, theirs.manifest, base.manifest)
    rooms = room_conflicts(old, mine, other)
    files, conflicted_files = merge_files(partial(merger, name_of=name_of), old, mine, other, rooms)
    moves = carried(base, ours, theirs, held=_by_covered_file(rooms))
    pasted = list(carried_conflicts(moves, base, files, name_of))
    files = overlaid(files, {conflicted.name: blob_of(conflicted.ours) for conflicted in pasted})
    return MergedFiles(files, [*pasted, *conflicted_files], notes)


def _by_covered_file(conflicts: dict[str, Conflict]) -> dict[str, Conflict]:
    """Each file that these conflicts are about, with its conflict."""
    companions = {
        name: conflict for conflict in conflicts.values() for name, _, _ in conflict.companions
    }
    return companions | conflicts


def are_entangled(base: Stage, ours: Stage, theirs: Stage) -> bool:
    """Whether merging these a file at a time could go wrong."""
    _, notes = with_numbers_agreed(base, ours, theirs)
    files = base.files(), ours.files(), theirs.files()
    return bool(notes or room_conflicts(*files) or carried(base, ours, theirs, held=()))


def wider_conflict(name: str, base: Stage, ours: Stage, theirs: Stage) -> Conflict | None:
    """Why one file mustn't merge quietly, where the others can't be changed to suit it."""
    screen = screen_of(name)
    mine, other = ours.files(), theirs.files()
    covered = _by_covered_file(room_conflicts(base.files(), mine, other)) if screen else {}
    if name not in covered:
        return number_conflict(base, ours, theirs, screen)
    conflict = covered[name]
    companions = tuple(
        (companion, data_of(mine, companion), data_of(other, companion))
        for companion in covered
        if covered[companion] is conflict and companion != name
    )
    return conflict._replace(companions=companions)
