"""A character in real pixels: one cutout that fills its box."""

from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import Direction, Point, Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.cutout import Cutout, Group, Plate
from tui_editor.core.graphics.marks.character_look import LEAST_SIDE, patches_of
from tui_editor.core.graphics.marks.edges import hairline_of
from tui_editor.core.graphics.picture import Character

_LARGEST_WHOLE = 250_000  # dots; of a larger one, only what is in view is drawn
_NO_CHARACTER = Group(())


@lru_cache(maxsize=1)
def character_group(character: Character, camera: Camera) -> Group:
    hairline = hairline_of(camera)
    dots = character.dots(camera, least=(LEAST_SIDE * hairline,) * 2)
    if not (part := dots.shared_with(Rect(0, 0, *camera.dots))):
        return _NO_CHARACTER
    if dots.width * dots.height <= _LARGEST_WHOLE:
        part = dots
    body = dots.moved(-part.x, -part.y)
    plate = _plate(body, part.size, character.facing, character.ink, hairline)
    return Group([Cutout(plate, part.x, part.y)])


@lru_cache(maxsize=8)
def _plate(body: Rect, size: Point, facing: Direction, ink: int, hairline: int) -> Plate:
    image = Image.new("RGB", size)
    for area, colour in patches_of(body, facing, ink, hairline):
        if shown := area.shared_with(Rect(0, 0, *size)):
            image.paste(channels(colour), shown.edges)
    return Plate(image)
