"""Reading the picture of a tileset, a tile or an image layer. Importing this loads Pillow."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageChops

from tui_editor.core.art.images import MAX_PIXELS, decode_image, is_image, require_within_limit
from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import FormatError

from .files import MAP_LIMIT, find, unbase64
from .schema import Pictured, channels

_OTHER_FORMATS = ("JPEG", "BMP", "WEBP", "TIFF", "TGA")


def read_picture(part: Pictured, owner: Path, dependencies: Dependencies) -> Image.Image:
    """A tileset's, tile's or layer's picture as RGBA, with its colour key made transparent.

    Others may be given the same image, so it mustn't be drawn on.
    """
    if part.image:
        image = dependencies.read(find(part.image, owner, dependencies), picture_at)
    else:
        try:
            image = _decoded(unbase64(part.imagedata))
        except FormatError as error:
            raise error.within(owner) from None
    return _keyed(image, part.transparentcolor) if part.transparentcolor else image


def picture_at(path: Path) -> Image.Image:
    data = read_bytes(path, MAP_LIMIT)
    try:
        return _decoded(data)
    except FormatError as error:
        raise error.within(path) from None


def _keyed(image: Image.Image, colour: str) -> Image.Image:
    key = Image.new("RGBA", image.size, channels(colour))
    red, green, blue, _ = ImageChops.difference(image, key).split()
    differs = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    keyed = image.copy()
    keyed.paste(0, mask=differs.point(lambda value: 0 if value else 255))
    return keyed


def _decoded(data: bytes) -> Image.Image:
    if is_image(data):
        return decode_image(data).frames[0]
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_OTHER_FORMATS)
            require_within_limit(image.size)
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise FormatError(f"over the limit of {MAX_PIXELS:,} pixels a picture") from None
    except OSError, ValueError, SyntaxError:
        raise FormatError(f"not a whole PNG, GIF, {', '.join(_OTHER_FORMATS)} picture") from None
