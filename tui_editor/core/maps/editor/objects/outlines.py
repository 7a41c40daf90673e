"""Whether an area touches an object itself, and not only the upright rectangle around it."""

from collections.abc import Sequence
from itertools import pairwise

from tui_editor.core.base.geometry import Rect
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.outlines import outline_of
from tui_editor.core.tiled.placing import Exact
from tui_editor.core.tiled.schema import SHAPES_WITH_POINTS, ObjectSpec

_SLACK = 0.5  # pixels; bounds are rounded, and a line has no width


def touches(resolved: ResolvedObject, offset: Exact, area: Rect) -> bool:
    """For an area that touches its bounds."""
    if _fills_its_bounds(resolved.spec):
        return True
    lines = list(pairwise(outline_of(resolved, offset)))
    if not lines or any(_crosses(start, end, area) for start, end in lines):
        return True
    return resolved.spec.shape != "polyline" and _surrounds(lines, (area.x, area.y))


def _fills_its_bounds(spec: ObjectSpec) -> bool:
    is_box = spec.gid or spec.shape not in ("ellipse", *SHAPES_WITH_POINTS)
    return bool(is_box) and not (spec.rotation or 0) % 90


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
