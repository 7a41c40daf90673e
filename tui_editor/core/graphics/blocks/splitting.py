"""Each cell's dots, split into the lighter and the darker, with a colour for each.

Every step works on the whole image at once, and no cell depends on another.
"""

from functools import lru_cache
from operator import truediv
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.pixelwise import pixelwise

_FLAT = 4  # a cell whose channels differ by less than this isn't worth a second colour's bytes
_ANY = [0] + [255] * 255
_NEARLY_NONE = [255] * _FLAT + [0] * (256 - _FLAT)
_SQUARES = [value**2 for value in range(256)]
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
    inks, papers = _two_colours(dots, light, is_ink, cell)
    contrast = ImageChops.difference(inks, papers).convert("L", _ALL_CHANNELS)
    is_flat = contrast.point(_NEARLY_NONE)
    papers.paste(dots.reduce(cell), mask=is_flat)
    patterns.paste(0, mask=is_flat)
    return Split(inks, papers, patterns)


def _two_colours(
    dots: Image.Image, light: Image.Image, is_ink: Image.Image, cell: Point
) -> tuple[Image.Image, Image.Image]:
    """Inks and papers that keep each cell's mean colour, and the variance of its brightness.

    The means of the two parts alone would lose contrast. A cell of just two colours keeps them.
    """
    share = _means(is_ink, cell).point(lambda mean: mean / 255)

    def moments(band: Image.Image) -> tuple[Image.Image, Image.Image]:
        """Each cell's mean, and how the band varies with being ink: their covariance."""
        mean, inked = _means(band, cell), _means(ImageChops.darker(band, is_ink), cell)
        return mean, pixelwise(lambda inked, mean, share: inked - mean * share, inked, mean, share)

    gain = pixelwise(_gain, *moments(light), light.point(_SQUARES, "F").reduce(cell), share)
    bands = [moments(band) for band in dots.split()]

    def colours(reach: Image.Image) -> Image.Image:
        return Image.merge("RGB", [pixelwise(_away, *band, reach).convert("L") for band in bands])

    ink_reach = pixelwise(truediv, gain, share)
    paper_reach = pixelwise(lambda gain, share: gain / (share - 1), gain, share)
    return colours(ink_reach), colours(paper_reach)


def _gain(mean: float, covariance: float, mean_square: float, share: float) -> Any:
    """How much further apart than their means a cell's two colours must be."""
    variance = abs(mean_square - mean * mean)
    return (variance * share * (1 - share)) ** 0.5 / covariance


def _away(mean: float, covariance: float, reach: float) -> float:
    return mean + covariance * reach + 0.5


def _means(band: Image.Image, cell: Point) -> Image.Image:
    return band.convert("F").reduce(cell)


@lru_cache(maxsize=8)
def _bits(size: Point, lines: int) -> Image.Image:
    """Each dot's bit in its cell's pattern."""
    width, height = size
    row = b"".join(bytes([1 << 2 * line, 2 << 2 * line]) * (width // 2) for line in range(lines))
    return Image.frombytes("L", size, row * (height // lines))
