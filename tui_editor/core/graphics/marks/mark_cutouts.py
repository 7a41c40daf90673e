"""Marks as cutouts, drawn to the terminal's pixel."""

from functools import lru_cache

from PIL import Image, ImageDraw

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import RGB, channels
from tui_editor.core.graphics.cutout import Cutout, Group, Plate
from tui_editor.core.graphics.picture import Cursor, Marks, Outlines

_ARM = 6  # dots


def mark_group(marks: Marks, camera: Camera) -> Group:
    if not isinstance(marks, Outlines):
        return Group(())
    view = Rect(-2, -2, camera.dots[0] + 4, camera.dots[1] + 4)
    cutouts = []
    for outline in marks.outlines:
        for area in outline.areas:
            dots = camera.project(area).shared_with(view)
            cutouts.append(dots and Cutout(_box(dots[2:], outline.ink), dots.x, dots.y))
    return Group(cutouts)


def cursor_group(cursor: Cursor | None, camera: Camera) -> Group:
    if not cursor:
        return Group(())
    dots, (width, height) = camera.project(Rect(*cursor.pixel, 1, 1)), camera.dots
    x, y = clamp(dots.x, 0, width - 1), clamp(dots.y, 0, height - 1)
    return Group([Cutout(_cross(cursor.ink), x - _ARM, y - _ARM)])


@lru_cache(maxsize=256)
def _box(size: Point, ink: int) -> Plate:
    image = Image.new("RGBA", size)
    ImageDraw.Draw(image).rectangle((0, 0, size[0] - 1, size[1] - 1), outline=channels(ink & RGB))
    return Plate(image)


@lru_cache(maxsize=8)
def _cross(ink: int) -> Plate:
    image = Image.new("RGBA", (2 * _ARM + 1, 2 * _ARM + 1))
    drawing = ImageDraw.Draw(image)
    drawing.line((0, _ARM, 2 * _ARM, _ARM), channels(ink & RGB))
    drawing.line((_ARM, 0, _ARM, 2 * _ARM), channels(ink & RGB))
    return Plate(image)
