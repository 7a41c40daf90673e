"""A map as a PNG, and the loop of its animated tiles as a GIF."""

import math
from functools import partial

from tui_editor.core.art.exporting import Footage, fitting_scale, gif_result, png_result
from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.conversion.converter import Conversion, Loss, Result
from tui_editor.core.graphics.camera import scaled_size
from tui_editor.core.maps.document import Map
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.render.map_image import MapImage, pictured_area
from tui_editor.core.tiled.tilesets import TICKS_PER_SECOND

_BLENDED = Loss("layers with a blend mode", "drawn without it")


def export_png(document: Map, conversion: Conversion) -> Result:
    picture, _, name = _pictured(document, conversion)
    options = conversion.options
    image = picture.at(options.tick or 0, options.boxes, partial(conversion.each, "part"))
    _note_losses(document, picture, conversion)
    return png_result(name, image, conversion)


def export_gif(document: Map, conversion: Conversion) -> Result:
    picture, size, name = _pictured(document, conversion)
    timings = picture.timings()
    loop = math.lcm(*(timing.ends[-1] for timing in timings if timing.loops))
    once = max((timing.ends[-1] + 1 for timing in timings if not timing.loops), default=1)
    footage = Footage(
        name,
        size,
        draw=lambda tick: picture.at(tick, conversion.options.boxes),
        moment=lambda tick: [timing.frame_at(tick) for timing in timings],
        loop=math.ceil(once / loop) * loop,  # long enough for those that play only once
        ticks_per_second=TICKS_PER_SECOND,
        stride=math.gcd(*(end for timing in timings for end in timing.ends)) or TICKS_PER_SECOND,
    )
    result = gif_result(footage, conversion)
    _note_losses(document, picture, conversion)
    return result


def _pictured(document: Map, conversion: Conversion) -> tuple[MapImage, Point, str]:
    """With its size once scaled, and its name for the summary."""
    area = pictured_area(document)
    size = (area.width, area.height)
    scale, shrinking = fitting_scale(size, conversion)
    picture = MapImage(document, Assets(conversion.source, document.spec), area, scale)
    return picture, scaled_size(size, scale), f"the map{shrinking}"


def _note_losses(document: Map, picture: MapImage, conversion: Conversion) -> None:
    for name in sorted(picture.unreadable):
        conversion.lose(Loss("missing or damaged files", f"{name} is drawn as crosses"))
    conversion.lose(_BLENDED, sum(layer.spec.mode != "normal" for layer in document.layers))
