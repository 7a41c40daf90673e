"""A plate as PNG files of a limited size, each a band of its lines."""

import io
import math
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cutout import Plate

_PALETTE_SIZE = 256


class Band(NamedTuple):
    top: int
    height: int
    png: bytes


def bands_of(plate: Plate, most_bytes: float, effort: int) -> list[Band]:
    """`effort` is zlib's level."""
    source = indexed(plate.source)

    def bands(top: int, bottom: int) -> Iterator[Band]:
        height = bottom - top
        png = png_of(plate.enlargement.part(source, Rect(0, top, plate.size[0], height)), effort)
        if len(png) <= most_bytes or height == 1:
            yield Band(top, height, png)
            return
        step = plate.frame_height if height > plate.frame_height else 1  # a frame stays whole
        count = min(height // step, math.ceil(len(png) / (0.85 * most_bytes)))
        cuts = [top + height // step * at // count * step for at in range(count + 1)]
        for first, last in pairwise(cuts):
            yield from bands(first, last)

    return list(bands(0, plate.size[1]))


def coarse_copy_of(plate: Plate, colours: int) -> Plate:
    """Just as sharp, in a few colours."""
    source = plate.source.quantize(colours, Image.Quantize.FASTOCTREE)
    return Plate(source.convert(plate.source.mode), plate.size, plate.enlargement)


def indexed(image: Image.Image) -> Image.Image:
    """With a palette of just its colours, if they are few enough."""
    if not (colours := image.getcolors(_PALETTE_SIZE)):
        return image
    if image.mode == "RGB":  # Pillow's only exact method, which can't take RGBA
        return image.quantize(len(colours), Image.Quantize.MAXCOVERAGE)
    pixels = memoryview(image.tobytes()).cast("I")
    index_of = {colour: index for index, colour in enumerate(set(pixels))}
    result = Image.frombytes("P", image.size, bytes(map(index_of.__getitem__, pixels)))
    result.putpalette(b"".join(colour.to_bytes(4, sys.byteorder) for colour in index_of), "RGBA")
    return result


def png_of(image: Image.Image, effort: int = 6) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=effort)
    return file.getvalue()
