"""Artwork at the sizes it shows at. Its colours are premultiplied, so that it averages rightly."""

from PIL import Image

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.artwork import Artwork

from .pasting import bare_pixels
from .scaling import shrunk

PREMULTIPLIED = "RGBa"
_KEPT_PIXELS = 4_000_000
_UPKEEP = 200  # an entry's own weight, in pixels
_LARGEST_ENLARGED = 250_000  # pixels

_Key = tuple[Artwork, int, Point]  # with a frame and a size


class ArtImages(dict[_Key, tuple[Image.Image, object]]):
    """By artwork, frame and size: an image, and its bare pixels.

    One that would be vast at that size stays at its own, and has None for those.
    """

    def __init__(self) -> None:
        self._pixels = 0
        self._largest = 0

    def __missing__(self, key: _Key) -> tuple[Image.Image, object]:
        art, frame, (width, height) = key
        image = art.image(frame, (width, height)).convert(PREMULTIPLIED)
        if width * height <= max(image.width * image.height, _LARGEST_ENLARGED):
            image = shrunk(image, (width, height))
        pixels = image.width * image.height + _UPKEEP
        self._largest = max(self._largest, pixels)
        if self._pixels > _KEPT_PIXELS + 4 * self._largest:  # a few large backgrounds always fit
            self.clear()
            self._pixels = 0
        self._pixels += pixels
        self[key] = image, bare_pixels(image) if image.size == (width, height) else None
        return self[key]


class ArtLines(dict[_Key, list[bytes]]):
    """By artwork, frame and a size of a few dots: the bytes of each line."""

    def __missing__(self, key: _Key) -> list[bytes]:
        art, frame, (width, height) = key
        if len(self) * _UPKEEP > _KEPT_PIXELS * 2:
            self.clear()
        image = art.image(frame, (width, height)).convert(PREMULTIPLIED)
        data = shrunk(image, (width, height)).tobytes()
        lines = self[key] = [data[at : at + 4 * width] for at in range(0, len(data), 4 * width)]
        return lines
