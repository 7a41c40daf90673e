"""A picture's layers as cells of two dots each, one above the other."""

import math
from array import array
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache

from PIL import Image

from .camera import Camera
from .cells import PIXELS, RGB, Cell, Grid, Row, frames_to_keep
from .picture import Backdrop, ImageSource, Layer
from .pixels.compositing import Compositor
from .pixels.image_cache import ImageCache
from .terminal.colour import PALETTE

_FEW_COLOURS = 256
_QUICK_PIXELS = 100_000  # an image this small loads in about a millisecond


class HalfBlocks:
    """Some layers through one camera, at tick after tick. A short loop is drawn only once round."""

    def __init__(
        self,
        camera: Camera,
        paper: int,
        layers: Sequence[Layer],
        images: ImageCache,
        true_colour: bool,
    ) -> None:
        self._camera = camera
        self._images = images
        self._true_colour = true_colour
        unenlarged = _unenlarged(camera)
        self.image_scale = unenlarged.scale
        self.awaited: list[ImageSource] = []  # of the layers that are left out
        ready = []
        for layer in layers:
            if source := self._slow_image(layer):
                self.awaited.append(source)
            else:
                ready.append(layer)
        self._compositor = Compositor(unenlarged, paper, ready, images)
        self.frames_kept = frames_to_keep(self._compositor.most_moments, camera.canvas)
        self._frames: dict[Hashable, Grid] = {}

    @property
    def is_out_of_date(self) -> bool:
        """Whether an image that was left out has loaded since."""
        return any(self._images.holds(source, self.image_scale) for source in self.awaited)

    def grid_at(self, tick: int) -> Grid:
        moment = self._compositor.moment(tick)
        if moment not in self._frames:
            if len(self._frames) >= self.frames_kept:
                self._frames.clear()
            self._frames[moment] = self._drawn(tick)
        return self._frames[moment]

    def _slow_image(self, layer: Layer) -> ImageSource | None:
        """A layer's image, if that would hold up a key and needn't."""
        if not (isinstance(layer, Backdrop) and layer.can_wait and layer.image):
            return None
        is_quick = layer.area.width * layer.area.height <= _QUICK_PIXELS
        if is_quick or self._images.holds(layer.image, self.image_scale):
            return None
        return layer.image

    def _drawn(self, tick: int) -> Grid:
        image = self._compositor.image_at(tick)
        if not self._true_colour and image.getcolors(_FEW_COLOURS) is None:
            # Rounded here all at once, most cells repeat, and need no working out or sending.
            image = image.quantize(palette=_palette(), dither=Image.Dither.NONE).convert("RGB")
        if self._camera.scale > 1:
            image = _enlarged(image, self._camera)
        return half_blocks(image)


def _unenlarged(camera: Camera) -> Camera:
    """One that takes in as much, at no more than a dot a pixel."""
    if camera.scale <= 1:
        return camera
    times = int(camera.scale)
    left, top = camera.origin
    width, height = (math.ceil(dots / times) + 1 for dots in camera.dots)
    return Camera((left // times, top // times), (width, height))


def _enlarged(image: Image.Image, camera: Camera) -> Image.Image:
    """From what `_unenlarged` saw to what the camera sees."""
    times = int(camera.scale)
    left, top = (dot % times for dot in camera.origin)
    width, height = camera.dots
    image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    return image.crop((left, top, left + width, top + height))


@cache
def _palette() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join(colour.to_bytes(3) for colour in PALETTE))
    return image


def half_blocks(image: Image.Image) -> Grid:
    """An RGB image as cells. An odd last line gets black below it."""
    line = 4 * image.width  # bytes
    data = image.tobytes("raw", "BGRX") + bytes(line)
    starts = range(0, line * image.height, 2 * line)
    return Grid([_row(data[start : start + 2 * line]) for start in starts], image.width)


class _PixelCells(dict[int, Cell]):
    """One cell object for each pair of pixels: few objects are much quicker to compare and hash."""

    def __missing__(self, pair: int) -> Cell:
        if len(self) > 1 << 16:
            self.clear()
        cell = self[pair] = (PIXELS, pair & RGB, pair >> 32)
        return cell


_pixel_cell = _PixelCells().__getitem__


@lru_cache(maxsize=1024)
def _row(two_lines: bytes) -> Row:
    """Remembered, because most rows of a picture are the same from one frame to the next."""
    pixels = array("I", two_lines)
    width = len(pixels) // 2
    interleaved = pixels[:]
    interleaved[::2] = pixels[:width]
    interleaved[1::2] = pixels[width:]
    pairs = memoryview(interleaved).cast("B").cast("Q").tolist()
    return Row(map(_pixel_cell, pairs))
