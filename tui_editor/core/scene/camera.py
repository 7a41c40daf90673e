"""Where the camera goes: over the whole scene, or after the cursor."""

import math
from functools import lru_cache

from tui_editor.core.base.geometry import Point, clamp
from tui_editor.core.graphics.camera import Camera, fit_scale, scaled_size


@lru_cache(maxsize=8)
def fitted_camera(size: Point, canvas: Point) -> Camera:
    """All of a scene of so many pixels, centred, with a strip to spare for what lies around it."""
    columns, rows = canvas
    scale = fit_scale(size, (columns - 2, 2 * rows - 2))
    x = (math.floor(size[0] * scale) - columns) // 2
    y = (math.floor(size[1] * scale) - 2 * rows) // 2
    if scale >= 1:
        y += y % 2  # an even origin keeps a pair of pixel rows in one cell
    return Camera.on_canvas(canvas, (x, y), scale)


def tight_camera(size: Point, cells: Point, largest_scale: float = math.inf) -> Camera:
    """All of a scene, as large as fits in those cells, on a canvas cut down to it."""
    scale = min(fit_scale(size, (cells[0], 2 * cells[1])), largest_scale)
    width, height = scaled_size(size, scale)
    return Camera.on_canvas((width, math.ceil(height / 2)), scale=scale)


def scrolled_to(camera: Camera, pixel: Point) -> Camera:
    """The camera moved, if it must be, so that a pixel is in view."""
    x, y = (
        _following(first, math.floor(at * camera.scale), span, math.ceil(camera.scale))
        for first, at, span in zip(camera.origin, pixel, camera.dots, strict=True)
    )
    return camera._replace(origin=(x, y - y % 2))


def _following(first: int, at: int, span: int, pixel_size: int) -> int:
    """Scroll in jumps, since every scroll repaints the whole picture."""
    if first <= at <= first + span - pixel_size:
        return first
    return clamp(first, at - span * 2 // 3, at - span // 3)
