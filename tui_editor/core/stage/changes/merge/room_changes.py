"""Whether a screen still holds the room that it held, as far as its level file tells."""

from collections import Counter

from tui_editor.core.base.text import plural, shortened
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.stage.changes.level_diff import NameOf
from tui_editor.core.stage.model.screen import Screen

from .row_changes import RowChanges


class RoomChanges:
    def __init__(self, base: Screen, now: Screen) -> None:
        self.base, self.now = base, now
        self.boxes = RowChanges(base.boxes, now.boxes)
        self.objects = RowChanges(base.objects, now.objects)
        self._size = len(base.boxes) + len(base.objects)

    @property
    def is_another(self) -> bool:
        """It is new, or emptied, or most of it has given way to unlike things."""
        if Screen() in (self.base, self.now):
            return self.base != self.now
        has_new_things = bool(self.boxes.added or self.objects.added)
        return has_new_things and 2 * (len(self.boxes.gone) + len(self.objects.gone)) > self._size

    @property
    def is_rebuilt(self) -> bool:
        """It may be another: most of it is gone or elsewhere, or all its boxes or objects are."""
        is_refurnished = any(
            part.added and 1 < len(part.shifted) == len(part.base)
            for part in (self.boxes, self.objects)
        )
        shifted = len(self.boxes.shifted) + len(self.objects.shifted)
        return is_refurnished or (shifted > 1 and 2 * shifted > self._size)

    def is_rebuilt_beyond(self, other: RoomChanges) -> bool:
        """Where the other side shifted all the same rows, it will be asked about each of them."""
        return self.is_rebuilt and not (
            self.boxes.shifted <= other.boxes.shifted
            and self.objects.shifted <= other.objects.shifted
        )

    def summary(self, name_of: NameOf) -> str:
        contents = _contents(self.now, name_of)
        if self.now == Screen():
            return "cleared the room"
        if self.base == Screen():
            return f"built a room of {contents}"
        if self.is_another:
            return f"replaced the room with one of {contents}"
        return "changed most of the room" if self.is_rebuilt else "edited the room that was here"


def _contents(screen: Screen, name_of: NameOf) -> str:
    """`2 boxes and 9 objects (candle, rat)`."""
    parts = [plural(len(screen.boxes), "box")] if screen.boxes else []
    if types := Counter(placed.type for placed in screen.objects).most_common(3):
        names = shortened(", ".join(name_of(number) for number, _ in types))
        parts.append(f"{plural(screen.key, 'object')} ({names})")
    return " and ".join(parts)


def room_conflict(screen: int | None, ours: str, theirs: str, part: str = "") -> Conflict:
    place, goto = "the whole screen", ""
    if screen:
        place = goto = f"screen {screen}"
    return Conflict(place + part, ours, theirs, goto, is_whole=True)
