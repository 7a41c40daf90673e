"""Marks drawn into an image, for exported pictures."""

from collections.abc import Iterable
from itertools import pairwise

from PIL import Image, ImageDraw

from tui_editor.core.base.geometry import Rect, clamp
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.picture import Shape

from .edges import dots_along

_POINT_RADIUS = 2  # dots
_FARTHEST = 2**20  # dots; Pillow walks the whole of a line, whether it shows or not


def draw_shapes(image: Image.Image, shapes: Iterable[Shape], camera: Camera) -> None:
    """Their edges, a dot wide."""
    drawing, whole = ImageDraw.Draw(image), Rect(0, 0, *image.size)
    for shape in shapes:
        dots, ink = camera.project(shape.area), channels(shape.ink)
        if shape.edge == "none" or not dots.overlaps(whole):
            continue
        if shape.edge == "point":
            drawing.circle((dots.x, dots.y), _POINT_RADIUS, ink)
        elif shape.line:
            for ends in pairwise(dots_along(shape.line, camera)):
                if all(abs(value) < _FARTHEST for end in ends for value in end):
                    drawing.line(ends, ink)
        else:
            edges = (dots.x, dots.y, dots.right - 1, dots.bottom - 1)
            drawing.rectangle([clamp(edge, -2, max(image.size) + 2) for edge in edges], outline=ink)
