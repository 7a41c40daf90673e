"""Where marks run, whether they are then drawn in cells or in dots."""

import math

from tui_editor.core.base.geometry import Point, Rect, Side
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Line

LINE_HAIR = 1e-6  # of a dot; a line that is meant to be on an edge can fall short by less
_ORDINARY_CELL = 18  # dots down

Spot = tuple[float, float]


def hairline_of(camera: Camera) -> int:
    """The width of the finest line, in dots. It is more than one on a display of fine dots."""
    return max(1, round(camera.cell_dots[1] / _ORDINARY_CELL))


def dots_along(line: Line, camera: Camera) -> list[Spot]:
    (left, top), scale = camera.origin, camera.scale
    return [(x * scale - left, y * scale - top) for x, y in line.points]


def side_of(area: Rect, side: Side, depth: int = 1) -> Rect:
    """The strip just inside one of its edges."""
    across, down = min(depth, area.width), min(depth, area.height)
    match side:
        case "left":
            return area._replace(width=across)
        case "right":
            return area._replace(x=area.right - across, width=across)
        case "top":
            return area._replace(height=down)
        case "bottom":
            return area._replace(y=area.bottom - down, height=down)


def points_between(start: Spot, end: Spot, size: Point) -> list[Point]:
    """One for each step along the line's longer side, as far as that is within `size`."""
    (x, y), (end_x, end_y) = start, end
    if abs(end_y - y) > abs(end_x - x):
        return [(x, y) for y, x in points_between((y, x), (end_y, end_x), size[::-1])]
    slope = (end_y - y) / (end_x - x) if end_x != x else 0
    low, high = sorted((x, end_x))
    columns = range(max(0, math.floor(low)), min(size[0], math.floor(high) + 1))
    return [
        (at, math.floor(y + slope * (min(max(at, low), high) - x) + LINE_HAIR)) for at in columns
    ]
