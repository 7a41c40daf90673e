"""Whether a thing is on its screen, and if not, how many screens away it lies."""

from collections.abc import Sequence

from tui_editor.core.base.geometry import Point, Rect

from .directory import Directory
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
    screen = Rect(0, 0, *directory.manifest.size)
    return isinstance(row, Placed) and directory[row.type].sweep(row.x, row.y).overlaps(screen)


def start_within(rows: Screen, corner: Point, size: Point) -> bool:
    """Whether, put down at a corner, each thing has its top left on the screen."""
    (x, y), (width, height) = corner, size
    return all(
        0 <= row.x + x < width and 0 <= row.y + y < height
        for part in layers_of(rows)
        for row in part
    )
