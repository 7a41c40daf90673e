"""Merging stages: which files merge by their meaning, and what no one file can settle."""

from functools import partial

from tui_editor.core.base.blob import blob_of, data_of, overlaid
from tui_editor.core.documents.merge.file_sets import MergedFiles, merge_files
from tui_editor.core.documents.merge.three_way import Conflict, FileMerge
from tui_editor.core.stage.changes.level_diff import NameOf, namer, numbered, screen_of
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import MANIFEST

from .level import merge_level
from .numbering import number_doubt, with_numbers_agreed
from .room_moves import room_doubts
from .thing_moves import carried, carried_disputes


def merger(name: str, name_of: NameOf = numbered) -> FileMerge | None:
    """`name_of` gives objects their names in conflicts."""
    if name == MANIFEST:
        from .manifest import merge_manifest

        return merge_manifest
    screen = screen_of(name)
    return partial(merge_level, screen=screen, name_of=name_of) if screen else None


def merge_stages(base: Stage, ours: Stage, theirs: Stage) -> MergedFiles:
    stages, notes = with_numbers_agreed(base, ours, theirs)
    old, mine, other = (stage.files() for stage in stages)
    name_of = namer(*(stages[at].manifest for at in (1, 2, 0)))
    doubts = room_doubts(old, mine, other)
    files, conflicted_files = merge_files(
        partial(merger, name_of=name_of), old, mine, other, doubts
    )
    moves = carried(stages[0], stages[1], stages[2], _covered(doubts))
    pasted = list(carried_disputes(moves, stages[0], files, name_of))
    files = overlaid(files, {conflicted.name: blob_of(conflicted.ours) for conflicted in pasted})
    return MergedFiles(files, [*pasted, *conflicted_files], notes)


def _covered(doubts: dict[str, Conflict]) -> dict[str, Conflict]:
    """Each file that these conflicts are about, with its conflict."""
    return {name: it for it in doubts.values() for name, _, _ in it.companions} | doubts


def are_entangled(base: Stage, ours: Stage, theirs: Stage) -> bool:
    """Whether merging these a file at a time could go wrong."""
    _, notes = with_numbers_agreed(base, ours, theirs)
    files = base.files(), ours.files(), theirs.files()
    return bool(notes or room_doubts(*files) or carried(base, ours, theirs, ()))


def doubt_about(name: str, base: Stage, ours: Stage, theirs: Stage) -> Conflict | None:
    """Why one file mustn't merge quietly, where the others can't be changed to suit it."""
    screen, mine, other = screen_of(name), ours.files(), theirs.files()
    covered = _covered(room_doubts(base.files(), mine, other)) if screen else {}
    if not (doubt := covered.get(name)):
        return number_doubt(base, ours, theirs, screen)
    names = [each for each, its in covered.items() if its is doubt and each != name]
    return doubt._replace(companions=tuple((n, data_of(mine, n), data_of(other, n)) for n in names))
