"""The line that runs around an object, or along it, in the map's pixels."""

import math

from .maps import ResolvedObject
from .placing import Area, Exact, anchor_of, object_frame, placed_points, turned_points
from .schema import SHAPES_WITH_POINTS

_ARC_STEPS = 8  # in a quarter turn


def outline_of(resolved: ResolvedObject, offset: Exact) -> list[Exact]:
    """All but a polyline's end where they began. `offset` is its layer's."""
    spec = resolved.spec
    shape = "tile" if spec.gid else spec.shape
    if shape in SHAPES_WITH_POINTS:
        points = placed_points(spec, offset)
    else:
        frame = object_frame(resolved, offset)
        upright = _rounded_box(frame, _corner_radii(shape, frame))
        points = turned_points(upright, spec.rotation or 0, anchor_of(spec, offset))
    return points if shape == "polyline" else points + points[:1]


def _corner_radii(shape: str, frame: Area) -> Exact:
    _, _, width, height = frame
    if shape == "ellipse":
        return width / 2, height / 2
    radius = min(width, height) / 2 if shape == "capsule" else 0
    return radius, radius


def _rounded_box(area: Area, radii: Exact) -> list[Exact]:
    """Clockwise. With the largest radii it is an ellipse, and with none a rectangle."""
    (x, y, width, height), (across, down) = area, radii
    left, top, right, bottom = x + across, y + down, x + width - across, y + height - down
    points = []
    for quarter, centre in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)]):
        for step in range(_ARC_STEPS + 1 if across or down else 1):
            angle = (quarter + step / _ARC_STEPS) * math.pi / 2
            points.append(
                (centre[0] + across * math.cos(angle), centre[1] + down * math.sin(angle))
            )
    return points
