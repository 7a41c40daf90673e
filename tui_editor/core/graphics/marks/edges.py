"""Where marks run, whether they are then drawn in cells or in dots."""

from tui_editor.core.base.geometry import Rect, Side
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Line

Spot = tuple[float, float]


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
