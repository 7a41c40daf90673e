"""An object as a shape: its edge, its label and its words."""

import math
from functools import cached_property
from typing import Any

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import brightness, channels
from tui_editor.core.graphics.picture import Shape
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.placing import Area, Exact, anchor_of, placed_points, turned_points

_INKS = (0x87FF87, 0xFFAFFF, 0xFFAF5F, 0x87FFFF, 0xD7AFFF, 0xFFFFAF)  # for layers with no colour
_LEAST_BRIGHTNESS = 175
_ARC_STEPS = 8  # in a quarter turn


def ink_of(layer: schema.LayerSpec, number: int) -> int:
    """A layer's own colour, made light enough to read; or one by its number among object layers."""
    colour = layer.color.lstrip("#")[-6:]
    if len(colour) != 6 or colour.strip("0123456789abcdefABCDEF"):
        return _INKS[number % len(_INKS)]
    ink = int(colour, 16)
    if (light := brightness(ink)) >= _LEAST_BRIGHTNESS:
        return ink
    white = (_LEAST_BRIGHTNESS - light) / (255 - light)
    return int.from_bytes(bytes(round(each + (255 - each) * white) for each in channels(ink)))


def shape_of(resolved: ResolvedObject, area: Rect, offset: Exact, ink: int) -> Shape:
    """`area` is its bounds. A tile object's art is its own edge."""
    spec = resolved.spec
    label = spec.name or spec.class_name
    if spec.gid:
        label = label or resolved.gids.spec_of(spec.gid).class_name
    if spec.visible is False:
        return Shape(area, ink, label, "dashed")
    if spec.gid:
        return Shape(area, ink, label, "none")
    shape = spec.shape
    if shape == "point":
        return Shape(area, ink, label, "point")
    text = str(text_settings(spec).get("text", "")) if shape == "text" else ""
    is_box = shape in ("rectangle", "text") and not (spec.rotation or 0) % 90
    return Shape(area, ink, label, "box" if is_box else _ObjectEdge(spec, offset), text)


def text_settings(spec: schema.ObjectSpec) -> dict[str, Any]:
    return spec.text if isinstance(spec.text, dict) else {}


class _ObjectEdge:
    def __init__(self, spec: schema.ObjectSpec, offset: Exact) -> None:
        self._spec = spec
        self._offset = offset

    @cached_property
    def points(self) -> list[Exact]:
        spec, shape = self._spec, self._spec.shape
        if shape in ("polygon", "polyline"):
            points = placed_points(spec, self._offset)
            return points + points[:1] if shape == "polygon" else points
        width, height, anchor = spec.width, spec.height, anchor_of(spec, self._offset)
        radius = min(width, height) / 2 if shape == "capsule" else 0
        radii = (width / 2, height / 2) if shape == "ellipse" else (radius, radius)
        points = _rounded_box((*anchor, width, height), radii)
        return turned_points(points + points[:1], spec.rotation or 0, anchor)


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
