"""Tiled's shapes as boxes, and those boxes as shapes again."""

from itertools import pairwise
from typing import Any

from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.model.screen import Box
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.placing import Exact, object_bounds, placed_points, rounded

from .hints import hints_of, text_in

_FARTHEST = 2**32
_DIGITS = 3  # of a point, after the decimal point


def exact_boxes(resolved: ResolvedObject, offset: Exact) -> list[Rect]:
    """Of a polygon that is an upright rectangle, or of a line that is level or upright all along.

    A line is a pixel thick. Any other shape has none.
    """
    spec = resolved.spec
    if spec.shape == "rectangle":
        return [object_bounds(resolved, offset)] if spec.width or spec.height else []
    points = placed_points(spec, offset)
    sides = list(pairwise(points + points[:1] if spec.shape == "polygon" else points))
    if not sides or any(x != next_x and y != next_y for (x, y), (next_x, next_y) in sides):
        return []
    if spec.shape == "polygon":
        return [object_bounds(resolved, offset)] if len(set(points)) == 4 else []
    return [_around([start, end]) for start, end in sides if start != end]


def shape_hints(spec: schema.ObjectSpec, offset: Exact, box: Rect) -> dict[str, Any]:
    """What it takes to make the shape again from the box around it."""
    if spec.shape in schema.SHAPES_WITH_POINTS:
        points = [
            [round(x - box.x, _DIGITS), round(y - box.y, _DIGITS)]
            for x, y in placed_points(spec, offset)
        ]
        return {"shape": spec.shape, "points": points}
    is_slanted = spec.shape != "point" and (spec.rotation or 0) % 90
    return {} if is_slanted or spec.shape in ("rectangle", "text") else {"shape": spec.shape}


def shape_of(box: Box) -> tuple[str, list[Exact]]:
    """The shape that a box came from, with any points, as long as that still gives this box."""
    hints = hints_of(box.data)
    shape, size = text_in(hints, "shape"), (box.width, box.height)
    if shape in schema.SHAPES_WITH_POINTS:
        points = _points(hints.get("points"))
        if points and _around(points) == Rect(0, 0, *size):
            return shape, points
    elif size == (1, 1) if shape == "point" else shape in ("ellipse", "capsule") and min(size) > 0:
        return shape, []
    return "rectangle", []


def _around(points: list[Exact]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return rounded((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))


def _points(stored: object) -> list[Exact]:
    points = []
    for point in stored if isinstance(stored, list) else ():
        match point:
            case [float() | int() as x, float() | int() as y] if abs(x) + abs(y) < _FARTHEST:
                points.append((float(x), float(y)))
            case _:
                return []
    return points
