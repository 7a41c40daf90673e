"""The three-way merge of a level file: as two rooms, or by box and by object."""

from collections.abc import Collection

from tui_editor.core.documents.merge.three_way import Merged, Referee, both_changed, three_way
from tui_editor.core.stage.changes.level_diff import NameOf, numbered
from tui_editor.core.stage.formats.level_file import decode_level, encode_level
from tui_editor.core.stage.model.screen import Screen

from .room_changes import RoomChanges, room_conflict
from .rows import RowMerge


def merge_level(
    base: bytes | None,
    ours: bytes,
    theirs: bytes,
    take_theirs: Collection[int],
    screen: int | None = None,
    name_of: NameOf = numbered,
) -> Merged:
    """`screen` and `name_of` only serve to word the conflicts."""
    old = Screen() if base is None else decode_level(base).screen
    mine, other = decode_level(ours).screen, decode_level(theirs).screen
    if not both_changed(old, mine, other):
        return Merged(encode_level(three_way(old, mine, other)))
    referee = Referee(take_theirs)
    here, there = RoomChanges(old, mine), RoomChanges(old, other)
    if referee.is_settling:
        is_rebuilt = False, False
    elif here.is_another or there.is_another:
        conflict = room_conflict(screen, here.summary(name_of), there.summary(name_of))
        return referee.merged(encode_level(referee.pick(conflict, mine, other)))
    else:
        is_rebuilt = here.is_rebuilt_beyond(there), there.is_rebuilt_beyond(here)
    boxes = RowMerge(here.boxes, there.boxes, referee, screen, name_of).merged(is_rebuilt)
    objects = RowMerge(here.objects, there.objects, referee, screen, name_of).merged(is_rebuilt)
    return referee.merged(encode_level(Screen(boxes, objects)))
