"""Whether an area touches an object itself, and not only the upright rectangle around it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tui_editor.core.base.geometry import Rect
from tui_editor.core.tiled import placing
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.placing import Exact

_ELLIPSE_SIDES = 24
_SLACK = 0.5  # pixels; bounds are rounded, and a line has no width


def touches(resolved: ResolvedObject, offset: Exact, area: Rect) -> bool:
    """For an area that touches its bounds."""
    outline = _outline(resolved, offset)
    if len(outline) < 2:
        return True
    is_closed = resolved.spec.shape != "polyline"
    lines = list(pairwise([*outline, outline[0]] if is_closed else outline))
    if any(_crosses(start, end, area) for start, end in lines):
        return True
    return is_closed and _surrounds(lines, (area.x, area.y))


def _outline(resolved: ResolvedObject, offset: Exact) -> Sequence[Exact]:
    """None for an object that fills its bounds."""
    spec = resolved.spec
    shape, angle = "rectangle" if spec.gid else spec.shape, spec.rotation or 0
    if shape in ("polygon", "polyline"):
        return placing.placed_points(spec, offset)
    if shape != "ellipse" and not angle % 90:
        return ()
    x, y, width, height = placing.object_frame(resolved, offset)
    parts: Sequence[Exact] = [(0, 0), (1, 0), (1, 1), (0, 1)]
    if shape == "ellipse":
        turns = [math.tau * side / _ELLIPSE_SIDES for side in range(_ELLIPSE_SIDES)]
        parts = [((1 + math.cos(turn)) / 2, (1 + math.sin(turn)) / 2) for turn in turns]
    corners = [(x + width * across, y + height * down) for across, down in parts]
    return placing.turned_points(corners, angle, placing.anchor_of(spec, offset))


def _crosses(start: Exact, end: Exact, area: Rect) -> bool:
    """Whether the stretch of a line that is within the area's columns is also within its rows."""
    enters, leaves = 0.0, 1.0
    for axis, (low, high) in enumerate([(area.x, area.right), (area.y, area.bottom)]):
        near, far = low - _SLACK - start[axis], high + _SLACK - start[axis]
        if step := end[axis] - start[axis]:
            first, last = sorted((near / step, far / step))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not near <= 0 <= far:
            return False
    return enters <= leaves


def _surrounds(lines: Sequence[tuple[Exact, Exact]], point: Exact) -> bool:
    x, y = point
    to_the_right = sum(
        x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in lines
        if (y1 > y) != (y2 > y)
    )
    return to_the_right % 2 == 1
