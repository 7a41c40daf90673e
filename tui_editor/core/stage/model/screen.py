"""A screen: its collision boxes, and the objects placed on it."""

from typing import NamedTuple

from tui_editor.core.base.geometry import Rect

MAX_ROWS = 65_535  # of boxes, and of objects, on one screen
INT_MIN, INT_MAX = -(2**31), 2**31 - 1  # of every number in a row


class Placed(NamedTuple):
    """An object on a screen: its number in the directory, top left corner and start phase."""

    type: int
    x: int
    y: int
    start: int = 0

    def moved(self, dx: int, dy: int) -> Placed:
        # Twice as fast as `_replace`, for a whole screen. `rest` carries every later field.
        type_number, x, y, *rest = self
        return Placed._make((type_number, x + dx, y + dy, *rest))


class Screen(NamedTuple):
    boxes: tuple[Rect, ...] = ()
    objects: tuple[Placed, ...] = ()  # later ones are in front

    @property
    def key(self) -> int:
        """The Key: the number of objects."""
        return len(self.objects)
