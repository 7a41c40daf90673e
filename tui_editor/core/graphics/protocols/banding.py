"""A plate as PNG files of a limited size, each a band of its lines."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.sequences import even_parts
from tui_editor.core.graphics.cutout import Plate
from tui_editor.core.graphics.image_files import png_of, with_exact_palette

_PALETTE_SIZE = 256
_MOST_EFFORT_IN_TRUE_COLOUR = 6  # more takes three times as long, and makes real art larger
_FILL = 0.85  # of the most bytes, which each part of too large a band aims at


class Band(NamedTuple):
    top: int
    height: int
    png: bytes


def bands_of(plate: Plate, most_bytes: float, effort: int) -> list[Band]:
    """`effort` is zlib's level."""
    source = with_exact_palette(plate.source, _PALETTE_SIZE) or plate.source
    if source.mode != "P":
        effort = min(effort, _MOST_EFFORT_IN_TRUE_COLOUR)

    def bands(top: int, bottom: int) -> Iterator[Band]:
        height = bottom - top
        png = png_of(plate.enlargement.part(source, Rect(0, top, plate.size[0], height)), effort)
        if len(png) <= most_bytes or height == 1:
            yield Band(top, height, png)
            return
        step = plate.frame_height if height > plate.frame_height else 1  # a frame stays whole
        for part in even_parts(height // step, math.ceil(len(png) / (_FILL * most_bytes))):
            yield from bands(top + part.start * step, top + part.stop * step)

    return list(bands(0, plate.size[1]))


def coarse_copy_of(plate: Plate, colours: int) -> Plate:
    """Just as sharp, in a few colours."""
    source = plate.source.quantize(colours, Image.Quantize.FASTOCTREE)
    return Plate(source.convert(plate.source.mode), plate.size, plate.enlargement)
