"""Where the camera goes: over the whole scene, or after the cursor."""

import math

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.camera import (
    TWO_DOTS,
    Camera,
    dot_span,
    fill_scale,
    fit_scale,
    scaled_size,
)


def filling_scale(camera: Camera, bounds: Rect) -> float:
    """The largest that shows all of a scene, with a strip to spare for what lies around it."""
    (width, height), (across, down) = camera.dots, camera.cell_dots
    return fill_scale((bounds.width, bounds.height), (width - 2 * across, height - down))


def camera_over(camera: Camera, bounds: Rect) -> Camera:
    """The camera moved to have all of a scene in its middle."""
    (width, height), (columns, rows) = camera.dots, _dots_of(bounds, camera)
    x, y = (columns.start + columns.stop - width) // 2, (rows.start + rows.stop - height) // 2
    if camera.scale >= 1 and camera.cell_dots == TWO_DOTS:
        y += y % 2  # an even origin keeps a pair of pixel rows in one cell
    return camera._replace(origin=(x, y))


def in_place_of(camera: Camera, earlier: Camera, pixel: Point) -> Camera:
    """The camera moved to have a pixel in the cell where one on other cells had it."""
    was, now = (each.project(Rect(*pixel, 1, 1)) for each in (earlier, camera))
    x, y = (
        camera.origin[axis]
        + now[axis]
        - was[axis] * camera.cell_dots[axis] // earlier.cell_dots[axis]
        for axis in (0, 1)
    )
    return camera._replace(origin=(x, y))


def tight_camera(area: Rect, room: Camera, largest_scale: float = math.inf) -> Camera:
    """All of an area, as large as fits in the room's cells, on a canvas cut down to it."""
    size, cell_dots = (area.width, area.height), room.cell_dots
    scale = min(fit_scale(size, room.dots), largest_scale)
    canvas = Camera((0, 0), scaled_size(size, scale), scale, cell_dots).canvas
    camera = Camera.on_canvas(canvas, scale=scale, cell_dots=cell_dots)
    if cell_dots != TWO_DOTS:
        return camera_over(camera, area)
    corner = camera.project(area)
    return camera._replace(origin=(corner.x, corner.y))


def enlarged_at_most(times: int, room: Camera) -> int:
    """The largest scale for small art. In real pixels it is as clear at a third of the size."""
    return times * max(1, room.cell_dots[0] // 3)


def centred_camera(camera: Camera, area: Rect, bounds: Rect) -> Camera:
    """The camera moved to have an area near the middle, and only a strip beyond the bounds."""
    x, y = (
        _near_bounds(_middle(dots, camera.scale) - span // 2, span, all_dots)
        for span, dots, all_dots in zip(
            camera.dots, _dots_of(area, camera), _dots_of(bounds, camera), strict=True
        )
    )
    return camera._replace(origin=(x, y))


def kept_near(camera: Camera, bounds: Rect) -> Camera:
    """The camera moved to show only a strip beyond the bounds, or as much on either side."""
    x, y = (
        _near_bounds(first, span, dots)
        for first, span, dots in zip(
            camera.origin, camera.dots, _dots_of(bounds, camera), strict=True
        )
    )
    return camera._replace(origin=(x, y))


def kept_within(camera: Camera, bounds: Rect) -> Camera:
    """The camera moved to show next to nothing beyond the bounds, or as much on either side."""
    margins = camera.cell_dots[0], camera.cell_dots[1] // 2
    x, y = (
        clamp(first, dots.start - margin, dots.stop - span + margin)
        if _count(dots) + 2 * margin > span
        else centred
        for first, centred, span, margin, dots in zip(
            camera.origin,
            camera_over(camera, bounds).origin,
            camera.dots,
            margins,
            _dots_of(bounds, camera),
            strict=True,
        )
    )
    return camera._replace(origin=(x, y))


def scrolled_to(camera: Camera, area: Rect, bounds: Rect | None = None) -> Camera:
    """The camera moved, if it must be, so that an area is in view.

    Given `bounds` that hold the area, a scroll shows only a strip beyond them.
    """
    x, y = camera.origin
    (width, height), (columns, rows) = camera.dots, _dots_of(area, camera)
    all_columns, all_rows = _dots_of(bounds, camera) if bounds else (None, None)
    x = _following(x, width, columns, all_columns)
    y = _following(y, height, rows, all_rows)
    return camera._replace(origin=(x, y - y % 2 if camera.cell_dots == TWO_DOTS else y))


def _following(first: int, span: int, dots: range, all_dots: range | None) -> int:
    """Scroll in jumps, since every scroll repaints the whole picture."""
    length = min(_count(dots), span * 2 // 3)  # of something larger, it is enough to see the start
    if first <= dots.start <= first + span - length:
        return first
    dots_before = min(span * 2 // 3, span - length - 1)
    first = clamp(first, dots.start - dots_before, dots.start - min(span // 3, dots_before))
    return _near_bounds(first, span, all_dots) if all_dots else first


def _near_bounds(first: int, span: int, all_dots: range) -> int:
    """The first dot in view, moved if more than a strip beyond these dots would show."""
    margin = max(span // 8, (span - _count(all_dots)) // 2)
    return clamp(first, all_dots.start - margin, all_dots.stop - span + margin)


def _middle(dots: range, scale: float) -> int:
    """The first dot of the middle pixel."""
    return dots.start + (_count(dots) - math.ceil(scale)) // 2


def _count(dots: range) -> int:
    return dots.stop - dots.start  # `len` stops at 64 bits, which a file's numbers can pass


def _dots_of(area: Rect, camera: Camera) -> tuple[range, range]:
    """Across and down, counted from the plane's 0,0."""
    left, width = dot_span(area.x, area.width, camera.scale)
    top, height = dot_span(area.y, area.height, camera.scale)
    return range(left, left + width), range(top, top + height)
