"""A stage, a screen or an object as a PNG, and the loop of either of the last two as a GIF."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from tui_editor.core.art.images import MAX_FRAMES, MAX_PIXELS
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conversion.converter import Conversion, Loss, Result
from tui_editor.core.graphics.camera import scaled_size
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.image_files import GIF_COLOURS, GIF_SIDE, encode_gif, encode_png
from tui_editor.core.graphics.picture import Track
from tui_editor.core.graphics.scaling import scaled
from tui_editor.core.graphics.theme import DARK
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.render.screen_image import VOID, render_screen

from .choices import chosen_screen, note_placeholders, placed_types

_LONGEST_SECONDS = 60  # of a loop, unless --ticks asks for more
_SHORTEST_DELAY = 2  # hundredths of a second; browsers slow anything shorter down

_CUT = Loss("ticks of the loop", "cut off; --ticks sets the length, and a lower --scale fits more")
_SKIPPED = Loss("frames", "skipped, since a GIF plays at most 50 a second")
_COLOURS = Loss("pictures", f"reduced to a GIF's {GIF_COLOURS} colours")
_TRANSLUCENT = Loss("frames with partly transparent pixels", "each pixel made solid or clear")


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
    summary = f"{name} at tick {tick}, {image.width}×{image.height} pixels"
    return Result({conversion.dest: encode_png(image)}, summary)


def export_gif(stage: Stage, conversion: Conversion) -> Result:
    subject, rate = _subject(stage, conversion, moving=True), stage.manifest.ticks_per_second
    width, height = scaled_size(subject.size, conversion.scale)
    if max(width, height) > GIF_SIDE:
        raise EditorError(f"a GIF's side is at most {GIF_SIDE:,} pixels; give a lower --scale")
    room = min(MAX_FRAMES, MAX_PIXELS // (width * height))
    ticks, length = _shown_ticks(subject, conversion, rate, room)
    times = [_hundredths(tick, rate) for tick in ticks]
    ends = [*times[1:], max(_hundredths(length, rate), times[-1] + _SHORTEST_DELAY)]
    first = conversion.options.tick or 0
    gif = encode_gif(
        lambda index: subject.draw(first + ticks[index]),
        [10 * (end - time) for time, end in zip(times, ends, strict=True)],
        conversion.each("frame", range(len(ticks))),
    )
    conversion.lose(_COLOURS, gif.reduced)
    conversion.lose(_TRANSLUCENT, gif.translucent)
    summary = f"{subject.name}, {plural(length, 'tick')} in {plural(len(ticks), 'frame')}"
    return Result({conversion.dest: gif.data}, f"{summary}, {width}×{height} pixels")


def _shown_ticks(
    subject: _Subject, conversion: Conversion, rate: int, room: int
) -> tuple[list[int], int]:
    """The ticks that get a frame, counted from the first, and the GIF's length in ticks."""
    loop = math.lcm(*(track.animation.period for track in subject.tracks))
    wanted = conversion.options.ticks or loop
    length = conversion.options.ticks or min(loop, _LONGEST_SECONDS * rate)
    first = conversion.options.tick or 0
    ticks, shown, previous = [0], None, None
    for tick in conversion.each("tick", range(length)):
        poses = [_pose(track, first + tick) for track in subject.tracks]
        if tick == 0:
            shown = poses
        elif _hundredths(tick, rate) - _hundredths(ticks[-1], rate) < _SHORTEST_DELAY:
            conversion.lose(_SKIPPED, poses != previous)
        elif poses != shown:
            if len(ticks) == room:
                length = tick
                break
            ticks.append(tick)
            shown = poses
        previous = poses
    # Unrelated periods can make a loop of more ticks than is worth printing.
    conversion.lose(_CUT, min(wanted - length, 10**15))
    return ticks, length


def _pose(track: Track, tick: int) -> tuple[int, Point]:
    phase = track.phase_at(tick)
    return track.animation.frame_at(phase), track.animation.offset_at(phase)


def _hundredths(tick: int, rate: int) -> int:
    return (200 * tick + rate) // (2 * rate)


def _subject(stage: Stage, conversion: Conversion, moving: bool) -> _Subject:
    if conversion.options.object is None:
        subject = _screen(stage, chosen_screen(stage, conversion), conversion)
    elif conversion.options.screen is not None or conversion.options.boxes:
        raise EditorError("--object draws one object alone, so --screen and --boxes don't apply")
    else:
        number = stage.manifest.number_of(conversion.options.object)
        subject = _object(stage, number, conversion, moving)
    _require_fit(subject.size, conversion.scale)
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
    """On a clear ground. A moving object gets room for its whole drift."""
    sprite = stage.directory[number]
    note_placeholders(stage, [number], conversion)
    ends = [(0, 0), sprite.offset_at(sprite.period - 1 if moving else 0)]
    path = Rect.union(Rect(*end, *sprite.size) for end in ends)
    track, size = Track(sprite, 0), (path.width, path.height)

    def draw(tick: int) -> Image.Image:
        index, offset = _pose(track, tick)
        corner = (offset[0] - path.x, offset[1] - path.y) if moving else (0, 0)
        image = Image.new("RGBA", scaled_size(size, conversion.scale))
        frame = scaled(sprite.frames[index], conversion.scale)
        image.paste(frame, (int(corner[0] * conversion.scale), int(corner[1] * conversion.scale)))
        return image

    return _Subject(sprite.name, size, [track], draw)


def _whole_stage(stage: Stage, conversion: Conversion, tick: int) -> tuple[str, Image.Image]:
    """The screens in use, side by side. Shrunk to the limit, unless --scale is given."""
    numbers, (width, height) = stage.used_screens() or [1], stage.manifest.size
    span = Rect.around(map(stage.manifest.position_of, numbers))
    size, scale = (span.width * width, span.height * height), conversion.scale
    if conversion.options.scale is None:
        scale = _halved_to_fit(size)
    _require_fit(size, scale)
    _require_whole(stage, numbers, conversion)
    across, down = scaled_size(stage.manifest.size, scale)
    image = Image.new("RGB", (span.width * across, span.height * down), VOID)
    for number in conversion.each("screen", numbers):
        column, row = stage.manifest.position_of(number)
        corner = ((column - span.x) * across, (row - span.y) * down)
        image.paste(_drawn(stage, number, tick, scale, conversion.options.boxes), corner)
    shrinking = f" (at scale {scale:g}, to fit the limit)" if scale != conversion.scale else ""
    return plural(len(numbers), "screen") + shrinking, image


def _drawn(stage: Stage, number: int, tick: int, scale: float, boxes: bool) -> Image.Image:
    image = render_screen(stage, number, tick, scale)
    if not boxes:
        return image
    drawing = ImageDraw.Draw(image)
    for box in stage.screen(number).boxes:
        left, top, right, bottom = (
            clamp(math.floor(edge * scale), -2, max(image.size) + 2)
            for edge in (box.x, box.y, box.right, box.bottom)
        )
        edges = (left, top, max(left, right - 1), max(top, bottom - 1))
        drawing.rectangle(edges, outline=channels(DARK.bad))
    return image


def _require_whole(stage: Stage, numbers: Sequence[int], conversion: Conversion) -> None:
    """The editor draws around damage, but a picture of half a screen would mislead."""
    note_placeholders(stage, placed_types(stage, numbers), conversion)
    for number in conversion.each("backdrop", numbers):
        stage.backdrop(number)


def _require_fit(size: Point, scale: float) -> None:
    width, height = scaled_size(size, scale)
    if width * height > MAX_PIXELS:
        raise EditorError(
            f"{width:,}×{height:,} pixels is over the limit of {MAX_PIXELS:,} a picture; "
            "give a lower --scale"
        )


def _halved_to_fit(size: Point) -> float:
    scale = 1.0
    while math.prod(scaled_size(size, scale)) > MAX_PIXELS:
        scale /= 2
    return scale
