"""A character in real pixels: one cutout that fills its box, with eyes that look where it faces."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import STEPS, Direction, Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import dimmed
from tui_editor.core.graphics.cutout import Cutout, Group, Plate
from tui_editor.core.graphics.marks.edges import hairline_of
from tui_editor.core.graphics.picture import Character

from .stroking import CASING, Paint, paint_of

_LEAST_SIDE = 8  # hairlines, which leaves room for eyes however far out the view is
_LARGEST_WHOLE = 250_000  # dots; of a larger one, only what is in view is drawn
_WHITE: Paint = (255, 255, 255, 255)
_SHADE = 0.72
_NO_CHARACTER = Group(())


@lru_cache(maxsize=1)
def character_group(character: Character, camera: Camera) -> Group:
    hairline = hairline_of(camera)
    dots = character.dots(camera, least=(_LEAST_SIDE * hairline,) * 2)
    if not (part := dots.shared_with(Rect(0, 0, *camera.dots))):
        return _NO_CHARACTER
    if dots.width * dots.height <= _LARGEST_WHOLE:
        part = dots
    body = dots.moved(-part.x, -part.y)
    plate = _plate(body, part.size, character.facing, character.ink, hairline)
    return Group([Cutout(plate, part.x, part.y)])


@lru_cache(maxsize=8)
def _plate(body: Rect, size: tuple[int, int], facing: Direction, ink: int, hairline: int) -> Plate:
    image = Image.new("RGB", size)
    for area, paint in _patches(body, facing, ink, hairline):
        if shown := area.shared_with(Rect(0, 0, *size)):
            image.paste(paint[:3], shown.edges)
    return Plate(image)


def _patches(
    body: Rect, facing: Direction, ink: int, hairline: int
) -> Iterator[tuple[Rect, Paint]]:
    """From the back to the front. Nothing sticks out, so what it touches is plain."""
    unit = max(hairline, min(body.size) // 8)
    inside = body.grown(-max(hairline, unit // 2))
    yield body, CASING
    yield inside, paint_of(dimmed(ink, _SHADE), 0)
    yield inside._replace(height=inside.height - inside.height // 5), paint_of(ink)
    dx, dy = STEPS[facing]
    both = Rect(0, 0, 5 * unit, 3 * unit)
    spare_across, spare_down = inside.width - both.width, inside.height - both.height
    left = inside.x + spare_across * (1 + dx) // 2
    top = inside.y + spare_down * {-1: 0, 0: 1, 1: 3}[dy] // 4
    for x in (left, left + 3 * unit):
        yield Rect(x, top, 2 * unit, 3 * unit), _WHITE
        pupil_x = x + unit * (1 + dx) // 2
        yield Rect(pupil_x, top + (0 if dy < 0 else unit), unit, 2 * unit), CASING
