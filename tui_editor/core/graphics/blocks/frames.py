"""A picture's layers as cells, at tick after tick."""

from collections.abc import Hashable, Sequence

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.block_glyphs import LINES, Blocks
from tui_editor.core.graphics.camera import TWO_DOTS, Camera
from tui_editor.core.graphics.cells import Grid, frames_to_keep
from tui_editor.core.graphics.enlarging import enlarged, unenlarged
from tui_editor.core.graphics.picture import Layer
from tui_editor.core.graphics.pixels.compositing import Compositor
from tui_editor.core.graphics.pixels.image_cache import ImageCache
from tui_editor.core.graphics.pixels.scaling import shrunk
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .rows import FEW_COLOURS, fine_blocks, half_blocks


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
        image = shrunk(enlarged(self._compositor.image_at(tick), self._camera), self._size)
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
