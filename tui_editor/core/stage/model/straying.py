"""Whether a thing is on its screen, and if not, how many screens away it lies."""

import math
from collections.abc import Sequence

from tui_editor.core.base.geometry import Point, Rect

from .directory import Directory, Sprite
from .screen import Placed, Row, Screen

HERE = (0, 0)


def layers_of(screen: Screen) -> Sequence[Sequence[Row]]:
    """As a plane numbers them."""
    return screen.boxes, screen.objects


def screens_away(row: Row, directory: Directory) -> Point:
    """Columns and rows to the nearest screen that has a part of it; `HERE` if its own has."""
    width, height = directory[row.type].size if isinstance(row, Placed) else row.size
    across, down = directory.manifest.size
    return _screens_along(row.x, width, across), _screens_along(row.y, height, down)


def _screens_along(start: int, length: int, side: int) -> int:
    if start >= 0:
        return start // side
    last = start + max(length, 1) - 1
    return min(last // side, 0)


def wraps(row: Row, directory: Directory) -> bool:
    """Such an object comes round to its screen from wherever it starts."""
    return isinstance(row, Placed) and directory[row.type].wraps


def drifts_into_view(row: Row, directory: Directory) -> bool:
    if not isinstance(row, Placed):
        return False
    sprite, screen = directory[row.type], Rect(0, 0, *directory.manifest.size)
    return is_ever_in_view(Rect(row.x, row.y, *sprite.size), sprite, screen)


def is_ever_in_view(area: Rect, sprite: Sprite, screen: Rect) -> bool:
    """Whether an area that drifts with a sprite is over the screen at any of its phases."""
    if area.overlaps(screen):
        return True
    across = _phases_within(sprite, 0, range(screen.x + 1 - area.right, screen.right - area.x))
    down = _phases_within(sprite, 1, range(screen.y + 1 - area.bottom, screen.bottom - area.y))
    return max(0, across.start, down.start) < min(sprite.period, across.stop, down.stop)


def _phases_within(sprite: Sprite, axis: int, offsets: range) -> range:
    """Those at which a sprite has drifted by one of these offsets."""
    speed = sprite.drift[axis]
    if sprite.laps[axis]:
        return range(sprite.period)
    if speed > 0:
        return range(math.ceil(offsets.start / speed), math.ceil(offsets.stop / speed))
    if speed < 0:
        return range(offsets.stop // speed + 1, offsets.start // speed + 1)
    return range(sprite.period if 0 in offsets else 0)


def start_within(rows: Screen, corner: Point, size: Point) -> bool:
    """Whether, put down at a corner, each thing has its top left on the screen."""
    (x, y), (width, height) = corner, size
    return all(
        0 <= row.x + x < width and 0 <= row.y + y < height
        for part in layers_of(rows)
        for row in part
    )
