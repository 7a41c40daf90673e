"""A stage, a screen or an object as a PNG, and the loop of either of the last two as a GIF."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image

from tui_editor.core.art.exporting import (
    Footage,
    fitting_scale,
    gif_result,
    png_result,
    require_fit,
)
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conversion.converter import Conversion, Result
from tui_editor.core.graphics.camera import Camera, scaled_size
from tui_editor.core.graphics.marks.drawn_marks import draw_shapes
from tui_editor.core.graphics.picture import Shape, Track
from tui_editor.core.graphics.pixels.scaling import scaled
from tui_editor.core.graphics.theme import DARK
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.render.screen_image import VOID, render_screen

from .choices import chosen_screen, note_placeholders, placed_types


class _Subject(NamedTuple):
    name: str
    size: Point  # before scaling
    tracks: Sequence[Track]  # all that can move
    draw: Callable[[int], Image.Image]  # at a tick, scaled


def export_png(stage: Stage, conversion: Conversion) -> Result:
    tick = conversion.options.tick or 0
    if conversion.options.object is None and conversion.options.screen is None:
        name, image = _whole_stage(stage, conversion, tick)
    else:
        subject = _subject(stage, conversion, moving=False)
        name, image = subject.name, subject.draw(tick)
    return png_result(name, image, conversion)


def export_gif(stage: Stage, conversion: Conversion) -> Result:
    name, size, tracks, draw = _subject(stage, conversion, moving=True)
    footage = Footage(
        name,
        scaled_size(size, conversion.scale),
        draw,
        moment=lambda tick: [_pose(track, tick) for track in tracks],
        loop=math.lcm(*(track.animation.period for track in tracks)),
        ticks_per_second=stage.manifest.ticks_per_second,
    )
    return gif_result(footage, conversion)


def _pose(track: Track, tick: int) -> tuple[int, Point]:
    phase = track.phase_at(tick)
    return track.animation.frame_at(phase), track.animation.offset_at(phase)


def _subject(stage: Stage, conversion: Conversion, moving: bool) -> _Subject:
    if conversion.options.object is None:
        subject = _screen(stage, chosen_screen(stage, conversion), conversion)
    elif conversion.options.screen is not None or conversion.options.boxes:
        raise EditorError("--object draws one object alone, so --screen and --boxes don't apply")
    else:
        number = stage.manifest.number_of(conversion.options.object)
        subject = _object(stage, number, conversion, moving)
    require_fit(subject.size, conversion.scale)
    return subject


def _screen(stage: Stage, number: int, conversion: Conversion) -> _Subject:
    _require_whole(stage, [number], conversion)
    starts = {(placed.type, placed.start) for placed in stage.screen(number).objects}
    tracks = []
    for type_number, start in starts:
        sprite = stage.directory[type_number]
        if len(sprite.frames) > 1 or any(sprite.drift):
            tracks.append(Track(sprite, start))
    return _Subject(
        f"screen {number}",
        stage.manifest.size,
        tracks,
        lambda tick: _drawn(stage, number, tick, conversion.scale, conversion.options.boxes),
    )


def _object(stage: Stage, number: int, conversion: Conversion, moving: bool) -> _Subject:
    """On a clear ground. A moving object gets room for its whole drift, or the screen's."""
    sprite = stage.directory[number]
    note_placeholders(stage, [number], conversion)
    path = sprite.sweep(0, 0) if moving else Rect(0, 0, *sprite.size)
    (across, down), (width, height) = sprite.laps, stage.manifest.size
    if moving and across:
        path = path._replace(x=0, width=width)
    if moving and down:
        path = path._replace(y=0, height=height)
    track, size = Track(sprite, 0), (path.width, path.height)

    def draw(tick: int) -> Image.Image:
        phase = track.phase_at(tick)
        area = sprite.area_at(0, 0, phase)
        corner = (area.x - path.x, area.y - path.y) if moving else (0, 0)
        image = Image.new("RGBA", scaled_size(size, conversion.scale))
        frame = scaled(sprite.frames[sprite.frame_at(phase)], conversion.scale)
        image.paste(frame, (int(corner[0] * conversion.scale), int(corner[1] * conversion.scale)))
        return image

    return _Subject(sprite.name, size, [track], draw)


def _whole_stage(stage: Stage, conversion: Conversion, tick: int) -> tuple[str, Image.Image]:
    """The screens in use, side by side. Shrunk to the limit, unless --scale is given."""
    numbers, (width, height) = stage.used_screens() or [1], stage.manifest.size
    span = Rect.around(map(stage.manifest.position_of, numbers))
    scale, shrinking = fitting_scale((span.width * width, span.height * height), conversion)
    _require_whole(stage, numbers, conversion)
    across, down = scaled_size(stage.manifest.size, scale)
    image = Image.new("RGB", (span.width * across, span.height * down), VOID)
    for number in conversion.each("screen", numbers):
        column, row = stage.manifest.position_of(number)
        corner = ((column - span.x) * across, (row - span.y) * down)
        image.paste(_drawn(stage, number, tick, scale, conversion.options.boxes), corner)
    return plural(len(numbers), "screen") + shrinking, image


def _drawn(stage: Stage, number: int, tick: int, scale: float, boxes: bool) -> Image.Image:
    image = render_screen(stage, number, tick, scale)
    if boxes:
        shapes = (Shape(box, DARK.bad) for box in stage.screen(number).boxes)
        draw_shapes(image, shapes, Camera((0, 0), image.size, scale))
    return image


def _require_whole(stage: Stage, numbers: Sequence[int], conversion: Conversion) -> None:
    """The editor draws around damage, but a picture of half a screen would mislead."""
    note_placeholders(stage, placed_types(stage, numbers), conversion)
    for number in conversion.each("backdrop", numbers):
        stage.backdrop(number)
