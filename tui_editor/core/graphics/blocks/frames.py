"""A picture's layers as cells, at tick after tick."""

from collections.abc import Hashable, Sequence

from PIL import Image

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.artwork import TileLayer
from tui_editor.core.graphics.block_glyphs import LINES, Blocks
from tui_editor.core.graphics.camera import TWO_DOTS, Camera
from tui_editor.core.graphics.cells import Grid, frames_to_keep
from tui_editor.core.graphics.enlarging import enlarged, pixel_for_pixel, unenlarged
from tui_editor.core.graphics.picture import Layer
from tui_editor.core.graphics.pixels.compositing import Compositor
from tui_editor.core.graphics.pixels.image_cache import ImageCache
from tui_editor.core.graphics.pixels.scaling import shrunk
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .rows import FEW_COLOURS, fine_blocks, half_blocks

_LEAST_DRAWN_WHOLE = 1 / 3  # dots a pixel; further out, that would be too many pixels


class BlockFrames:
    """Some layers through one camera. A short loop is drawn only once round."""

    def __init__(
        self,
        camera: Camera,
        paper: int,
        layers: Sequence[Layer],
        images: ImageCache,
        capabilities: Capabilities,
    ) -> None:
        self._blocks = capabilities.blocks_for(camera)
        self._size = _dots_in_cells(camera, self._blocks)
        self._camera = capabilities.sampling(camera)
        self._depth = capabilities.depth
        self._is_drawn_whole = self._blocks != "halves" and _has_uneven_tiles(layers, self._camera)
        drawn = pixel_for_pixel(self._camera) if self._is_drawn_whole else unenlarged(self._camera)
        self._compositor = Compositor(drawn, paper, layers, images)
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
        if self._is_drawn_whole:
            image = image.resize(self._size, Image.Resampling.BOX, _view_in_pixels(self._camera))
        else:
            image = shrunk(enlarged(image, self._camera), self._size)
        if self._depth in ("16", "none"):
            # Rounded here all at once, most cells repeat, and need no working out or sending.
            return half_blocks(image, to_palette=image.getcolors(FEW_COLOURS) is None)
        if self._blocks == "halves":
            return half_blocks(image, to_palette=self._depth == "256")
        return fine_blocks(image, self._blocks, to_palette=self._depth == "256")


def _dots_in_cells(camera: Camera, blocks: Blocks) -> Point:
    """How many the glyphs show, across and down."""
    columns, rows = camera.canvas
    if blocks != "halves":
        return 2 * columns, LINES[blocks] * rows
    return camera.dots if camera.cell_dots == TWO_DOTS else (columns, 2 * rows)


def _has_uneven_tiles(layers: Sequence[Layer], camera: Camera) -> bool:
    """Reduced one by one, those would each be moved to a whole dot, and stretched."""
    sides = {side for layer in layers if isinstance(layer, TileLayer) for side in layer.tiles.grid}
    is_uneven = any(side * camera.scale % 1 for side in sides)
    return is_uneven and _LEAST_DRAWN_WHOLE <= camera.scale < 1


def _view_in_pixels(camera: Camera) -> tuple[float, float, float, float]:
    """Its edges, among the pixels that it sees."""
    seen, (x, y), (width, height), scale = camera.seen, camera.origin, camera.dots, camera.scale
    left, top = max(0, x / scale - seen.x), max(0, y / scale - seen.y)
    return left, top, min(left + width / scale, seen.width), min(top + height / scale, seen.height)
