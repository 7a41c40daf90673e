"""From a picture to cells: the one place where that is done.

Each canvas has a fitter, which keeps the work of the latest picture for the next. So memory goes
by the canvases, however many documents are open, and one canvas never undoes another's work.
"""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import repeat
from typing import TYPE_CHECKING

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.progress import Progress

from .camera import Camera
from .cells import HOLE, Grid, Row, Viewport
from .marks.character_cells import draw_character
from .marks.marking import draw_cursor, uncover_cursor
from .marks.overlays import Overlays
from .miniatures import Miniatures
from .picture import Backdrop, ImageSource, Labels, Layer, Picture, Tags
from .terminal.capabilities import Capabilities

if TYPE_CHECKING:  # a board needs no Pillow
    from .blocks.frames import BlockFrames
    from .cutouts.assembly import Assembler
    from .pixels.image_cache import ImageCache
    from .pixels.miniature_cache import Wanted

_QUICK_PIXELS = 100_000  # an image this small loads in about a millisecond
_ANY_TERMINAL = Capabilities("truecolor")


class Fitter:
    def __init__(self, images: ImageCache | None = None) -> None:
        if images:
            self._images = images
        self._view: tuple[object, ...] = ()
        self._layers: tuple[Layer, ...] = ()
        self._ready_layers: tuple[Layer, ...] = ()
        self._awaited: list[ImageSource] = []  # of the layers that are left out
        self._unmade: list[Wanted] = []  # miniatures that are left out, or have stand-ins
        self._has_made_more = False
        self._image_scale = 1.0
        self._blank = Grid((), 0)
        self._blocks: BlockFrames | None = None
        self._overlays = Overlays(_ANY_TERMINAL)
        self._inset_fitters: list[Fitter] = []
        self._insets: dict[Picture, Grid] = {}

    def fit(self, picture: Picture, capabilities: Capabilities = _ANY_TERMINAL) -> Grid:
        """A row that hasn't changed since the last call, or the last loop, is the same object."""
        has_own_dots = picture.camera.cell_dots == capabilities.cell_dots
        is_in_pixels = bool(picture.layers) and capabilities.shows_pixels and has_own_dots
        self._prepare(picture, capabilities, is_in_pixels)
        if is_in_pixels:
            grid = self._as_viewport(picture, capabilities)
        else:
            grid = self._as_blocks(picture, capabilities)
        self._draw_insets(grid, picture, capabilities)
        if picture.cursor and not is_in_pixels:
            draw_cursor(grid, picture.cursor, picture.camera)
        if picture.character and not is_in_pixels:
            draw_character(grid, picture.character, picture.camera, capabilities)
        return grid

    def loading(self) -> Callable[[Progress], None] | None:
        """Work for another thread, if the latest picture lacks images. Fit it again afterwards."""
        if not (self._awaited or self._unmade):
            return None
        images, sources, scale = self._images, self._awaited, self._image_scale
        unmade = self._unmade

        def load(progress: Progress) -> None:
            for source in progress.each(sources):
                images.get(source, scale)
            if unmade:
                images.miniatures.make_some(unmade, progress)
                self._has_made_more = True

        return load

    def _prepare(self, picture: Picture, capabilities: Capabilities, is_in_pixels: bool) -> None:
        """Keep what still holds. Parts that are the same objects aren't looked into."""
        view = (picture.camera, picture.paper, capabilities, is_in_pixels)
        if view != self._view:
            canvas = picture.canvas
            self._blank = _holes(canvas) if is_in_pixels else Grid.blank(canvas, picture.paper)
            self._overlays, self._insets = Overlays(capabilities), {}
            self._image_scale = _image_scale(picture, capabilities)
        elif picture.layers == self._layers and not self._can_show_more:
            return
        self._view, self._layers, self._blocks = view, picture.layers, None
        slow = {layer: source for layer in picture.layers if (source := self._slow_image(layer))}
        self._awaited = list(slow.values())
        self._unmade, self._has_made_more = [], False
        camera = picture.camera if is_in_pixels else capabilities.sampling(picture.camera)
        self._ready_layers = tuple(
            self._with_images(layer, camera) if isinstance(layer, Miniatures) else layer
            for layer in picture.layers
            if not (isinstance(layer, Backdrop) and layer in slow)
        )

    @property
    def _can_show_more(self) -> bool:
        """Miniatures count only once a job has ended, or each key would redraw the picture."""
        return self._has_made_more or any(map(self._has_loaded, self._awaited))

    def _with_images(self, layer: Miniatures, camera: Camera) -> Miniatures:
        from .enlarging import unenlarged

        ready, unmade = self._images.miniatures.ready(layer, unenlarged(camera))
        self._unmade += unmade
        return ready

    def _slow_image(self, layer: Layer) -> ImageSource | None:
        """A layer's image, if that would hold up a key and needn't."""
        if not (isinstance(layer, Backdrop) and layer.can_wait and layer.image):
            return None
        is_quick = layer.area.width * layer.area.height <= _QUICK_PIXELS
        return None if is_quick or self._has_loaded(layer.image) else layer.image

    def _has_loaded(self, source: ImageSource) -> bool:
        return self._images.holds(source, self._image_scale)

    def _as_blocks(self, picture: Picture, capabilities: Capabilities) -> Grid:
        if not picture.layers:
            return self._overlays.over(self._blank, picture.marks, picture)
        if not self._blocks:
            from .blocks.frames import BlockFrames

            self._blocks = BlockFrames(
                picture.camera, picture.paper, self._ready_layers, self._images, capabilities
            )
        grid = self._blocks.grid_at(picture.tick)
        return self._overlays.over(grid, picture.marks, picture, self._blocks.frames_kept)

    def _as_viewport(self, picture: Picture, capabilities: Capabilities) -> Grid:
        """Of the marks, only words are cells."""
        labels = [marks for marks in picture.marks if isinstance(marks, Labels | Tags)]
        grid = self._overlays.over(self._blank, labels, picture)
        if labels and picture.cursor:
            uncover_cursor(grid, picture.cursor, picture.camera)
        ready = picture._replace(layers=self._ready_layers, insets=())
        area = Rect(0, 0, grid.width, grid.height)
        sketch = partial(self._sketch, ready, capabilities)
        grid.viewports = (Viewport(area, self._assembler.lazily(ready, sketch)),)
        return grid

    def _draw_insets(self, grid: Grid, picture: Picture, capabilities: Capabilities) -> None:
        earlier, self._insets = self._insets, {}
        for index, (content, corner) in enumerate(picture.insets):
            if isinstance(content, Grid):
                grid.blit(content, *corner)
            else:
                cells = earlier.get(content) or self._inset_fitter(index).fit(content, capabilities)
                self._insets[content] = cells
                grid.blit(cells, *corner)
        del self._inset_fitters[len(picture.insets) :]

    def _inset_fitter(self, index: int) -> Fitter:
        while len(self._inset_fitters) <= index:
            self._inset_fitters.append(Fitter(self._images))
        return self._inset_fitters[index]

    @cached_property
    def _images(self) -> ImageCache:
        from .pixels.image_cache import ImageCache

        return ImageCache()

    @cached_property
    def _assembler(self) -> Assembler:
        from .cutouts.assembly import Assembler

        return Assembler(self._images)

    @cached_property
    def _sketcher(self) -> Fitter:
        return Fitter(self._images)

    def _sketch(self, picture: Picture, capabilities: Capabilities) -> Grid:
        """By another fitter, so that this one's work is kept. Marks would show twice over."""
        plain = capabilities._replace(protocol=None, blocks="halves")
        return self._sketcher.fit(picture._replace(marks=(), character=None), plain)


def _holes(canvas: Point) -> Grid:
    width, height = canvas
    return Grid(repeat(Row([HOLE] * width), height), width)


def _image_scale(picture: Picture, capabilities: Capabilities) -> float:
    """That at which a backdrop is drawn."""
    camera = picture.camera
    return min(1, (camera if capabilities.shows_pixels else capabilities.sampling(camera)).scale)
