"""A map as a PNG, and the loop of its animated tiles as a GIF."""

import math
from functools import partial

from tui_editor.core.art.exporting import Footage, fitting_scale, gif_result, png_result
from tui_editor.core.documents.conversion.converter import Conversion, Loss, Result
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.render.map_art import absent_files
from tui_editor.core.maps.render.map_image import MapImage, pictured_area
from tui_editor.core.tiled.tilesets import TICKS_PER_SECOND

_BLENDED = Loss("layers with a blend mode", "drawn without it")


def export_png(document: MapDocument, conversion: Conversion) -> Result:
    picture, name = _pictured(document, conversion)
    options = conversion.options
    image = picture.at(options.tick or 0, options.boxes, partial(conversion.each, "part"))
    return _finished(png_result(name, image, conversion), document, picture, conversion)


def export_gif(document: MapDocument, conversion: Conversion) -> Result:
    picture, name = _pictured(document, conversion)
    timings = picture.timings()
    loop = math.lcm(*(timing.ends[-1] for timing in timings if timing.loops))
    once = max((timing.ends[-1] + 1 for timing in timings if not timing.loops), default=1)
    footage = Footage(
        name,
        picture.size,
        draw=lambda tick: picture.at(tick, conversion.options.boxes),
        moment=lambda tick: [timing.frame_at(tick) for timing in timings],
        loop=math.ceil(once / loop) * loop,  # long enough for those that play only once
        ticks_per_second=TICKS_PER_SECOND,
        stride=math.gcd(*(end for timing in timings for end in timing.ends)) or TICKS_PER_SECOND,
    )
    return _finished(gif_result(footage, conversion), document, picture, conversion)


def _pictured(document: MapDocument, conversion: Conversion) -> tuple[MapImage, str]:
    """With its name for the summary."""
    area = pictured_area(document)
    scale, shrinking = fitting_scale((area.width, area.height), conversion)
    return MapImage(document, conversion.source, area, scale), f"the map{shrinking}"


def _finished(
    result: Result, document: MapDocument, picture: MapImage, conversion: Conversion
) -> Result:
    """With its losses noted, and kept off the map's own pictures."""
    absent = absent_files(document.spec.tilesets, picture.assets)
    for name in sorted(absent | picture.unreadable):
        conversion.lose(Loss(f"missing or damaged files ({name})", "marked by crosses, if used"))
    conversion.lose(_BLENDED, sum(layer.spec.mode != "normal" for layer in document.layers))
    return result._replace(needs=picture.assets.library.dependencies.paths)
