"""The cursor in real pixels: a ring around its pixel, with four arms that catch the eye."""

import math
from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import Rect, clamp
from tui_editor.core.graphics.camera import HAIR, Camera
from tui_editor.core.graphics.cutout import Cutout, Group, Plate
from tui_editor.core.graphics.marks.edges import hairline_of
from tui_editor.core.graphics.picture import Cursor

from .stroking import CASING, CLEAR, cased, paint_of

_RING, _ARM = 2, 3  # hairlines wide
_SPAN, _SHORTEST_ARM = 23, 3  # hairlines; by sixel, each cell that it touches is sent again
_LEAST_BRIGHTNESS = 190
_NO_CURSOR = Group(())


@lru_cache(maxsize=1)
def cursor_group(cursor: Cursor | None, camera: Camera) -> Group:
    if not cursor:
        return _NO_CURSOR
    dots, (width, height) = camera.project(Rect(*cursor.pixel, 1, 1)), camera.dots
    hole = math.ceil(camera.scale - HAIR)  # so that one plate serves between whole zooms too
    x, y = dots.x, dots.y
    if not (is_in_view := dots.overlaps(Rect(0, 0, width, height))):
        x, y = clamp(x, 0, width - hole), clamp(y, 0, height - hole)
    plate = _plate(hole, hairline_of(camera), cursor.ink, is_in_view)
    reach = (plate.size[0] - hole) // 2
    return Group([Cutout(plate, x - reach, y - reach)])


@lru_cache(maxsize=16)
def _plate(hole: int, hairline: int, ink: int, is_open: bool) -> Plate:
    """It is closed where the pixel in it wouldn't be the cursor's."""
    paint, ring = paint_of(ink, _LEAST_BRIGHTNESS), (1 + _RING) * hairline
    reach = max((_SPAN * hairline - hole) // 2, ring + (_SHORTEST_ARM + 1) * hairline)
    side = hole + 2 * reach
    pixel = Rect(reach, reach, hole, hole)
    arm = _ARM * hairline + (_ARM * hairline + hole) % 2  # so that it can be centred
    lines = Image.new("RGBA", (side, side))
    across = Rect(hairline, (side - arm) // 2, side - 2 * hairline, arm)
    for area in (across, Rect(across.y, across.x, arm, across.width), pixel.grown(ring)):
        lines.paste(paint, area.edges)
    image = cased(lines, hairline)
    if is_open:
        image.paste(CASING, pixel.grown(hairline).edges)
        image.paste(CLEAR, pixel.edges)
    return Plate(image)
