"""How many of a level file's things have each name, class and set of properties."""

from collections import Counter

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.stage.model.thing_data import ThingData

from .level_file import decode_level

Tally = Counter[tuple[int | None, ThingData]]  # by an object's type, or None for a box

_KEYS = (b"name", b"class", b"properties")


def tally_of(level: Blob | None) -> Tally:
    """A file that spells none of the keys isn't decoded, and no other is left decoded."""
    try:
        if not (level and any(key in level.data for key in _KEYS)):
            return Tally()
        screen = level.borrowed().decoded("level", decode_level).screen
    except FormatError:  # which the screen tells of
        return Tally()
    tally = Tally((None, box.data) for box in screen.boxes if box.data)
    tally.update((placed.type, placed.data) for placed in screen.objects if placed.data)
    return tally
