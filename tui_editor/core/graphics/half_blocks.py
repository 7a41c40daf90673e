"""A picture's layers as cells of two dots each, one above the other."""

from array import array
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache

from PIL import Image

from .camera import TWO_DOTS, Camera
from .cells import PIXELS, RGB, Cell, Grid, Row, frames_to_keep
from .enlarging import enlarged, unenlarged
from .picture import Layer
from .pixels.compositing import Compositor
from .pixels.image_cache import ImageCache
from .pixels.scaling import shrunk
from .terminal.capabilities import Capabilities
from .terminal.colour import PALETTE

_FEW_COLOURS = 256


class HalfBlocks:
    """Some layers through one camera, at tick after tick. A short loop is drawn only once round."""

    def __init__(
        self,
        camera: Camera,
        paper: int,
        layers: Sequence[Layer],
        images: ImageCache,
        capabilities: Capabilities,
    ) -> None:
        columns, rows = camera.canvas
        self._size = (columns, 2 * rows) if camera.cell_dots != TWO_DOTS else camera.dots
        self._camera = capabilities.sampling(camera)
        self._true_colour = capabilities.depth == "truecolor"
        self._compositor = Compositor(unenlarged(self._camera), paper, layers, images)
        self.frames_kept = frames_to_keep(self._compositor.most_moments, camera.canvas)
        self._frames: dict[Hashable, Grid] = {}

    def grid_at(self, tick: int) -> Grid:
        moment = self._compositor.moment(tick)
        if moment not in self._frames:
            if len(self._frames) >= self.frames_kept:
                self._frames.clear()
            self._frames[moment] = self._drawn(tick)
        return self._frames[moment]

    def _drawn(self, tick: int) -> Grid:
        image = self._compositor.image_at(tick)
        if not self._true_colour and image.getcolors(_FEW_COLOURS) is None:
            # Rounded here all at once, most cells repeat, and need no working out or sending.
            image = image.quantize(palette=_palette(), dither=Image.Dither.NONE).convert("RGB")
        return half_blocks(shrunk(enlarged(image, self._camera), self._size))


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
