"""A picture that changes tick by tick, as a PNG or a GIF. It is for any kind's exporters."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conversion.converter import Conversion, Loss, Result
from tui_editor.core.graphics.camera import scaled_size
from tui_editor.core.graphics.image_files import GIF_COLOURS, GIF_SIDE, encode_gif, encode_png

from .images import MAX_FRAMES, MAX_PIXELS

_LONGEST_SECONDS = 60  # of a loop, unless --ticks asks for more
_SHORTEST_DELAY = 2  # hundredths of a second; browsers slow anything shorter down

_CUT = Loss("ticks of the loop", "cut off; --ticks sets the length, and a lower --scale fits more")
_SKIPPED = Loss("frames", "skipped, since a GIF plays at most 50 a second")
_COLOURS = Loss("pictures", f"reduced to a GIF's {GIF_COLOURS} colours")
_TRANSLUCENT = Loss("frames with partly transparent pixels", "each pixel made solid or clear")


class Footage(NamedTuple):
    name: str
    size: Point  # once scaled
    draw: Callable[[int], Image.Image]  # at a tick
    moment: Callable[[int], object]  # equal for ticks that have the same picture
    loop: int  # in ticks
    ticks_per_second: int
    stride: int = 1  # it changes only at multiples of this


def png_result(name: str, image: Image.Image, conversion: Conversion) -> Result:
    summary = f"{name} at tick {conversion.options.tick or 0}, {image.width}×{image.height} pixels"
    return Result({conversion.dest: encode_png(image)}, summary)


def gif_result(footage: Footage, conversion: Conversion) -> Result:
    (width, height), rate = footage.size, footage.ticks_per_second
    if max(width, height) > GIF_SIDE:
        raise EditorError(f"a GIF's side is at most {GIF_SIDE:,} pixels; give a lower --scale")
    room = min(MAX_FRAMES, MAX_PIXELS // (width * height))
    ticks, length = _shown_ticks(footage, conversion, room)
    times = [_hundredths(tick, rate) for tick in ticks]
    ends = [*times[1:], max(_hundredths(length, rate), times[-1] + _SHORTEST_DELAY)]
    first = conversion.options.tick or 0
    gif = encode_gif(
        lambda index: footage.draw(first + ticks[index]),
        [10 * (end - time) for time, end in zip(times, ends, strict=True)],
        conversion.each("frame", range(len(ticks))),
    )
    conversion.lose(_COLOURS, gif.reduced)
    conversion.lose(_TRANSLUCENT, gif.translucent)
    summary = f"{footage.name}, {plural(length, 'tick')} in {plural(len(ticks), 'frame')}"
    return Result({conversion.dest: gif.data}, f"{summary}, {width}×{height} pixels")


def _shown_ticks(footage: Footage, conversion: Conversion, room: int) -> tuple[list[int], int]:
    """The ticks that get a frame, counted from the first, and the GIF's length in ticks."""
    rate, stride = footage.ticks_per_second, footage.stride
    wanted = conversion.options.ticks or footage.loop
    length = conversion.options.ticks or min(footage.loop, _LONGEST_SECONDS * rate)
    first = conversion.options.tick or 0
    ticks = [0]
    shown = previous = footage.moment(first)
    for tick in conversion.each("tick", range(stride - first % stride, length, stride)):
        moment = footage.moment(first + tick)
        if _hundredths(tick, rate) - _hundredths(ticks[-1], rate) < _SHORTEST_DELAY:
            conversion.lose(_SKIPPED, moment != previous)
        elif moment != shown:
            if len(ticks) == room:
                length = tick
                break
            ticks.append(tick)
            shown = moment
        previous = moment
    # Unrelated periods can make a loop of more ticks than is worth printing.
    conversion.lose(_CUT, min(wanted - length, 10**15))
    return ticks, length


def _hundredths(tick: int, rate: int) -> int:
    return (200 * tick + rate) // (2 * rate)


def require_fit(size: Point, scale: float, option: str = "--scale") -> None:
    width, height = scaled_size(size, scale)
    if width * height > MAX_PIXELS:
        raise EditorError(
            f"{width:,}×{height:,} pixels is over the limit of {MAX_PIXELS:,} a picture; "
            f"give a lower {option}"
        )


def fitting_scale(size: Point, conversion: Conversion) -> tuple[float, str]:
    """The one that --scale gives; or else 1, halved until it fits, with words to say so."""
    scale = conversion.scale
    if conversion.options.scale is None:
        while math.prod(scaled_size(size, scale)) > MAX_PIXELS:
            scale /= 2
    require_fit(size, scale)
    return scale, f" (at scale {scale:g}, to fit the limit)" if scale != conversion.scale else ""
