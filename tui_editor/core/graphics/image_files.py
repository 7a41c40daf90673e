"""Pictures as PNG and GIF files."""

import io
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PIL import Image

GIF_SIDE = 65_535
GIF_COLOURS = 255  # and one more index, for clear or unchanged pixels
_PALETTE_SAMPLES, _SAMPLE_SIDE = 8, 512


class Gif(NamedTuple):
    data: bytes
    reduced: bool  # whether some colours had to go
    translucent: int  # frames with pixels that were neither solid nor clear


def encode_png(image: Image.Image) -> bytes:
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    return png_of(image, effort=3)  # more takes twice as long to save little


def png_of(image: Image.Image, effort: int) -> bytes:
    """In the image's own mode. `effort` is zlib's level."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=effort)
    return file.getvalue()


def with_exact_palette(image: Image.Image, most_colours: int) -> Image.Image | None:
    """An RGB or RGBA image with a palette of just its colours. None if they are too many."""
    if not (colours := image.getcolors(most_colours)):
        return None
    if image.mode == "RGB":  # Pillow's only exact method, which can't take RGBA
        return image.quantize(len(colours), Image.Quantize.MAXCOVERAGE)
    pixels = memoryview(image.tobytes()).cast("I")
    index_of = {colour: index for index, colour in enumerate(set(pixels))}
    result = Image.frombytes("P", image.size, bytes(map(index_of.__getitem__, pixels)))
    result.putpalette(b"".join(colour.to_bytes(4, sys.byteorder) for colour in index_of), "RGBA")
    return result


def encode_gif(
    draw: Callable[[int], Image.Image], milliseconds: Sequence[int], indices: Iterable[int]
) -> Gif:
    """An endless loop of the RGB or RGBA frames that `draw` gives for each of `indices`.

    A frame keeps its exact colours where they fit. The others share one palette, or still
    parts of the picture would flicker.
    """
    frames = []
    shared = None
    translucent, has_alpha = 0, False
    for index in indices:
        image = draw(index)
        solid = image.convert("RGB")
        if not (frame := with_exact_palette(solid, GIF_COLOURS)):
            shared = shared or _shared_palette(draw, len(milliseconds))
            frame = solid.quantize(palette=shared, dither=Image.Dither.NONE)
        if image.mode == "RGBA":
            has_alpha, alpha = True, image.getchannel("A")
            if any(alpha.histogram()[1:255]):
                translucent += 1
            frame.putpalette([*(frame.getpalette() or ()), *bytes(768)][:768])
            frame.paste(GIF_COLOURS, mask=alpha.point(lambda value: 255 if value < 128 else 0))
        frames.append(frame)
    file = io.BytesIO()
    clearing = {"transparency": GIF_COLOURS, "disposal": 2, "optimize": False} if has_alpha else {}
    delays = list(milliseconds) if len(frames) > 1 else milliseconds[0]
    frames[0].save(
        file, "GIF", save_all=True, append_images=frames[1:], duration=delays, loop=0, **clearing
    )
    return Gif(file.getvalue(), shared is not None, translucent)


def _shared_palette(draw: Callable[[int], Image.Image], count: int) -> Image.Image:
    indices = range(0, count, math.ceil(count / _PALETTE_SAMPLES))
    montage = Image.new("RGB", (_SAMPLE_SIDE, _SAMPLE_SIDE * len(indices)))
    for row, index in enumerate(indices):
        sample = draw(index).convert("RGB")
        sample = sample.resize((_SAMPLE_SIDE, _SAMPLE_SIDE), Image.Resampling.NEAREST)
        montage.paste(sample, (0, row * _SAMPLE_SIDE))
    return montage.quantize(GIF_COLOURS, Image.Quantize.MAXCOVERAGE)
