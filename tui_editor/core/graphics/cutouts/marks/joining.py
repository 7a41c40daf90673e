"""The cursor and the outline that moves along with it, as one cutout.

Moving a sprite moves both. Each cutout that moves costs a command, so they are joined for as long
as they keep together.
"""

from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.cutout import Cutout, Group, Plate

_NOTHING = Group((), is_flat=True)
_SLACK = 1  # dots; between whole zooms, things that move together are rounded apart


class CursorJoiner:
    def __init__(self) -> None:
        self._latest: tuple[Cutout, Cutout] | None = None  # the outline and the cursor
        self._are_joined = False

    def joined(self, marks: Group, cursor: Group) -> tuple[Group, Group]:
        """The topmost marks and the cursor, which look the same whether or not they are joined."""
        outlines = list(filter(None, marks.cutouts))
        earlier, self._latest = self._latest, None
        if len(outlines) != 1 or not (pointer := next(iter(cursor.cutouts), None)):
            return marks, cursor
        (outline,) = outlines
        self._latest = outline, pointer
        if self._latest != earlier:
            self._are_joined = bool(earlier and _kept_together(earlier, self._latest))
        if not self._are_joined:
            return marks, cursor
        plate, (left, top) = _both(outline.plate, pointer.plate, _offset(outline, pointer))
        return _NOTHING, Group([Cutout(plate, outline.x + left, outline.y + top)])


def _kept_together(earlier: tuple[Cutout, Cutout], later: tuple[Cutout, Cutout]) -> bool:
    (old_x, old_y), (x, y), (outline, cursor) = _offset(*earlier), _offset(*later), later
    has_moved = any(_offset(earlier[0], outline))
    is_in_step = abs(x - old_x) <= _SLACK and abs(y - old_y) <= _SLACK
    return has_moved and is_in_step and outline.area.overlaps(cursor.area)


def _offset(one: Cutout, other: Cutout) -> Point:
    return other.x - one.x, other.y - one.y


@lru_cache(maxsize=16)
def _both(outline: Plate, cursor: Plate, offset: Point) -> tuple[Plate, Point]:
    """With its top left, from the outline's."""
    x, y, width, height = Rect.union([Rect(0, 0, *outline.size), Rect(*offset, *cursor.size)])
    image = Image.new("RGBA", (width, height))
    for plate, (left, top) in ((outline, (0, 0)), (cursor, offset)):
        image.alpha_composite(
            plate.part(Rect(0, 0, *plate.size)).convert("RGBA"), (left - x, top - y)
        )
    return Plate(image), (x, y)
