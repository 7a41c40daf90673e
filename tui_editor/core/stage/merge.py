"""Which of a stage's files merge by their meaning."""

from functools import partial

from ..editing.merging import FileMerge
from .folder import MANIFEST
from .level_diff import NameOf, numbered, screen_of
from .level_merge import merge_level


def merger(name: str, name_of: NameOf = numbered) -> FileMerge | None:
    """`name_of` gives objects their names in conflicts."""
    if name == MANIFEST:
        from .manifest_merge import merge_manifest

        return merge_manifest
    screen = screen_of(name)
    return partial(merge_level, screen=screen, name_of=name_of) if screen else None
