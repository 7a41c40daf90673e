"""An object as a shape: its edge, its label and its words."""

from functools import cached_property

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import lightened
from tui_editor.core.graphics.picture import Shape
from tui_editor.core.maps.formats.inheritance import class_of
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.outlines import outline_of
from tui_editor.core.tiled.placing import Exact

_INKS = (0x87FF87, 0xFFAFFF, 0xFFAF5F, 0x87FFFF, 0xD7AFFF, 0xFFFFAF)  # for layers with no colour
_LEAST_BRIGHTNESS = 175


def ink_of(layer: schema.LayerSpec, number: int) -> int:
    """A layer's own colour, made light enough to read; or one by its number among object layers."""
    colour = layer.color.lstrip("#")[-6:]
    if len(colour) != 6 or colour.strip("0123456789abcdefABCDEF"):
        return _INKS[number % len(_INKS)]
    return lightened(int(colour, 16), _LEAST_BRIGHTNESS)


def shape_of(resolved: ResolvedObject, area: Rect, offset: Exact, ink: int) -> Shape:
    """`area` is its bounds. A tile object's art is its own edge."""
    spec = resolved.spec
    label = spec.name or class_of(resolved)
    if spec.visible is False:
        return Shape(area, ink, label, "dashed")
    if spec.gid:
        return Shape(area, ink, label, "none")
    shape = spec.shape
    if shape == "point":
        return Shape(area, ink, label, "point")
    text = str(spec.text_settings().get("text", "")) if shape == "text" else ""
    is_box = shape in ("rectangle", "text") and not (spec.rotation or 0) % 90
    return Shape(area, ink, label, "box" if is_box else _ObjectEdge(resolved, offset), text)


class _ObjectEdge:
    """Of thousands few are drawn, so its points are worked out when they are asked for."""

    def __init__(self, resolved: ResolvedObject, offset: Exact) -> None:
        self._resolved = resolved
        self._offset = offset

    @cached_property
    def points(self) -> list[Exact]:
        return outline_of(self._resolved, self._offset)
