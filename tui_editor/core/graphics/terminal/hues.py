"""A picture in the 256-colour palette, with its hues kept.

The palette has many greys and few dull colours, so the nearest to a dark green is a grey. Here
nearness is measured after each clear colour has been moved away from grey, which also makes a
change of hue count for more than one of vividness. A colour's match depends on nothing else in
the picture, so none flickers, and the palette's own colours stay as they are.
"""

from array import array
from collections.abc import Collection
from functools import cache, reduce
from operator import mul

from PIL import Image, ImageChops

from tui_editor.core.base.geometry import clamp
from tui_editor.core.graphics.pixelwise import pixelwise

from .colour import PALETTE

_TWIN_GREYS = (0x5F5F5F, 0x878787, 0xAFAFAF, 0xD7D7D7)  # too like four others to be told apart
_COLOURS = b"".join(colour.to_bytes(3) for colour in PALETTE if colour not in _TWIN_GREYS)
_MOST_REMEMBERED = 1 << 15
_FAINT, _CLEAR = 10, 40  # in chroma: a colour's highest channel less its lowest
_CHROMA_WEIGHT = 0.35  # beside brightness
_PUSH = 38  # how far a clear colour is moved from grey
_GREY = 128  # on both axes of hue
_FROM_GREY = [value - _GREY for value in range(256)]

_matches: dict[int, int] = {}


def matches(colours: Collection[int]) -> list[int]:
    """The palette's colour for each. It is quicker to ask for many new ones at once."""
    if len(_matches) > _MOST_REMEMBERED:
        _matches.clear()
    if new := [colour for colour in colours if colour not in _matches]:
        image = Image.frombytes("RGB", (len(new), 1), array("I", new).tobytes(), "raw", "BGRX")
        found = array("I", in_palette(image).tobytes("raw", "BGRX"))
        _matches.update(zip(new, found, strict=True))
    return [_matches[colour] for colour in colours]


def in_palette(image: Image.Image) -> Image.Image:
    numbers = _as_seen(image).quantize(palette=_palette_as_seen(), dither=Image.Dither.NONE)
    numbers.putpalette(_COLOURS)
    return numbers.convert("RGB")


@cache
def _palette_as_seen() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(_as_seen(Image.frombytes("RGB", (len(_COLOURS) // 3, 1), _COLOURS)).tobytes())
    return image


def _as_seen(image: Image.Image) -> Image.Image:
    """Its three bands are those in which nearness is measured."""
    red, green, blue = bands = image.split()
    chroma = ImageChops.subtract(
        reduce(ImageChops.lighter, bands), reduce(ImageChops.darker, bands)
    )
    gains = chroma.point(_gains(), "F")
    # These are about halved, to fit a byte.
    redness = ImageChops.subtract(red, green, 2, _GREY)
    yellowness = ImageChops.subtract(ImageChops.add(red, green, 2), blue, 2.4, _GREY)
    axes = (_stretched(axis, gains) for axis in (redness, yellowness))
    return Image.merge("RGB", (image.convert("L"), *axes))


@cache
def _gains() -> list[float]:
    """For the axes of hue, by chroma."""
    span = _CLEAR - _FAINT
    pushes = (_PUSH * clamp(chroma - _FAINT, 0, span) / span for chroma in range(256))
    return [2 * (_CHROMA_WEIGHT + push / max(chroma, 1)) for chroma, push in enumerate(pushes)]


def _stretched(axis: Image.Image, gains: Image.Image) -> Image.Image:
    stretched = pixelwise(mul, axis.point(_FROM_GREY, "F"), gains)
    return stretched.point(lambda value: value + _GREY).convert("L")
