"""Merging stages: which files merge by their meaning, and what no one file can settle."""

from functools import partial

from ...base.blob import Blob
from ...editing.merging import FileMerge
from ..folder import MANIFEST
from ..model import NUMBERS, Stage
from .level_diff import NameOf, numbered, screen_of
from .level_merge import merge_level


def merger(name: str, name_of: NameOf = numbered) -> FileMerge | None:
    """`name_of` gives objects their names in conflicts."""
    if name == MANIFEST:
        from .manifest_merge import merge_manifest

        return merge_manifest
    screen = screen_of(name)
    return partial(merge_level, screen=screen, name_of=name_of) if screen else None


def with_own_numbers(base: Stage, ours: Stage, theirs: Stage) -> tuple[Stage, dict[int, int]]:
    """Their stage, ready to merge, and the new number of each object whose number we took too."""
    known = [stage.manifest.objects.keys() for stage in (base, ours, theirs)]
    if not (known[1] & known[2]) - known[0]:
        return theirs, {}
    from .manifest_merge import stepped_aside

    data, numbers = stepped_aside(*(stage.manifest_file.data for stage in (base, ours, theirs)))
    for number in NUMBERS if numbers else ():
        screen = theirs.visible(number)
        objects = tuple(
            row._replace(type=numbers.get(row.type, row.type)) for row in screen.objects
        )
        if objects != screen.objects:
            theirs = theirs.with_screen(number, screen._replace(objects=objects))
    return theirs.with_files({MANIFEST: Blob.of(data)}), numbers
