"""Each cell's dots, split into the lighter and the darker, with a colour for each.

Every step works on the whole image at once, and no cell depends on another.
"""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageMath

from tui_editor.core.base.geometry import Point

_FLAT = 4  # a cell whose channels differ by less than this isn't worth a second colour's bytes
_ANY = [0] + [255] * 255
_NEARLY_NONE = [255] * _FLAT + [0] * (256 - _FLAT)
_ALL_CHANNELS = (0.4, 0.6, 0.2, 0)


class Split(NamedTuple):
    """Images with a pixel for each cell."""

    inks: Image.Image
    papers: Image.Image
    patterns: Image.Image


def split(dots: Image.Image, lines: int) -> Split:
    """A cell is two dots across and so many `lines` down."""
    cell = (2, lines)
    light = dots.convert("L")
    middle = light.reduce(cell).resize(dots.size, Image.Resampling.NEAREST)
    is_ink = ImageChops.subtract(light, middle).point(_ANY)
    bits = _means(ImageChops.darker(is_ink, _bits(dots.size, lines)), cell)
    patterns = bits.point(lambda mean: mean * 2 * lines + 0.5).convert("L")
    inks, papers = (_colours(dots, mask, cell) for mask in (is_ink, ImageChops.invert(is_ink)))
    contrast = ImageChops.difference(inks, papers).convert("L", _ALL_CHANNELS)
    is_flat = contrast.point(_NEARLY_NONE)
    papers.paste(dots.reduce(cell), mask=is_flat)
    patterns.paste(0, mask=is_flat)
    return Split(inks, papers, patterns)


def _colours(dots: Image.Image, mask: Image.Image, cell: Point) -> Image.Image:
    """The mean of each cell's dots in a mask. Floats keep it exact where they are all alike."""
    share = _means(mask, cell).point(lambda mean: mean / 255)
    bands = [
        ImageMath.lambda_eval(
            lambda of: of["part"] / of["share"] + 0.5,
            part=_means(ImageChops.darker(band, mask), cell),
            share=share,
        ).convert("L")
        for band in dots.split()
    ]
    return Image.merge("RGB", bands)


def _means(band: Image.Image, cell: Point) -> Image.Image:
    return band.convert("F").reduce(cell)


@lru_cache(maxsize=8)
def _bits(size: Point, lines: int) -> Image.Image:
    """Each dot's bit in its cell's pattern."""
    width, height = size
    row = b"".join(bytes([1 << 2 * line, 2 << 2 * line]) * (width // 2) for line in range(lines))
    return Image.frombytes("L", size, row * (height // lines))
