"""Merging stages: which files merge by their meaning, and what no one file can settle."""

from functools import partial

from ...editing.disputes import MergedFiles, merge_files
from ...editing.merging import Conflict, FileMerge
from ..folder import MANIFEST
from ..model import Stage
from .level_diff import NameOf, namer, numbered, screen_of
from .level_merge import merge_level
from .numbering import number_doubt, with_numbers_agreed
from .room_moves import room_doubts


def merger(name: str, name_of: NameOf = numbered) -> FileMerge | None:
    """`name_of` gives objects their names in conflicts."""
    if name == MANIFEST:
        from .manifest_merge import merge_manifest

        return merge_manifest
    screen = screen_of(name)
    return partial(merge_level, screen=screen, name_of=name_of) if screen else None


def merge_stages(base: Stage, ours: Stage, theirs: Stage) -> MergedFiles:
    stages, notes = with_numbers_agreed(base, ours, theirs)
    old, mine, other = (stage.files() for stage in stages)
    mergers = partial(merger, name_of=namer(*(stages[at].manifest for at in (1, 2, 0))))
    return MergedFiles(
        *merge_files(mergers, old, mine, other, room_doubts(old, mine, other)), notes
    )


def are_entangled(base: Stage, ours: Stage, theirs: Stage) -> bool:
    """Whether merging these a file at a time could go wrong."""
    _, notes = with_numbers_agreed(base, ours, theirs)
    return bool(notes or room_doubts(base.files(), ours.files(), theirs.files()))


def doubt_about(name: str, base: Stage, ours: Stage, theirs: Stage) -> Conflict | None:
    """Why one file mustn't merge quietly, where the others can't be changed to suit it."""
    screen = screen_of(name)
    files = base.files(), ours.files(), theirs.files()
    moves = room_doubts(*files, [screen]) if screen else {}
    return moves.get(name) or number_doubt(base, ours, theirs, screen)
