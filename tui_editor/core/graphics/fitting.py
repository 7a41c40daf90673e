"""From a picture to cells: the one place where that is done.

Each canvas has a fitter, which keeps the work of the latest picture for the next. So memory goes
by the canvases, however many documents are open, and one canvas never undoes another's work.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tui_editor.core.base.progress import Progress

from .cells import Grid
from .marks.marking import GlyphOverlay, OutlineOverlay, StillOverlay, draw_cursor
from .picture import Marks, Outlines, Picture, Shapes, SpriteGlyphs

if TYPE_CHECKING:
    from .half_blocks import HalfBlocks
    from .pixels.image_cache import ImageCache

_Overlay = StillOverlay | GlyphOverlay


class Fitter:
    def __init__(self, images: ImageCache | None = None) -> None:
        self._images = images
        self._latest: Picture | None = None
        self._true_colour = True
        self._blank = Grid((), 0)
        self._pixels: HalfBlocks | None = None
        self._overlays: list[_Overlay] = []
        self._insets: dict[Picture, Grid] = {}

    def fit(self, picture: Picture, *, true_colour: bool = True) -> Grid:
        """A row that hasn't changed since the last call, or the last loop, is the same object."""
        self._prepare(picture, true_colour)
        grid, frames_kept = self._blank, 1
        if self._pixels:
            grid, frames_kept = self._pixels.grid_at(picture.tick), self._pixels.frames_kept
        for overlay in self._overlays:
            if isinstance(overlay, GlyphOverlay):
                grid, frames_kept = overlay.over(grid, picture.tick), overlay.frames_kept
            else:
                grid = overlay.over(grid, frames_kept)
        grid = grid.copy()
        self._draw_insets(grid, picture)
        if picture.cursor:
            draw_cursor(grid, picture.cursor, picture.camera)
        return grid

    def loading(self) -> Callable[[Progress], None] | None:
        """Work for another thread, if the latest picture lacks images. Fit it again afterwards."""
        if not (self._pixels and self._pixels.awaited):
            return None
        images = self._image_cache()
        sources, scale = self._pixels.awaited, self._pixels.image_scale

        def load(progress: Progress) -> None:
            for source in progress.each(sources):
                images.get(source, scale)

        return load

    def _prepare(self, picture: Picture, true_colour: bool) -> None:
        """Keep what still holds. Parts that are the same objects aren't looked into."""
        latest = self._latest
        if not latest or (latest.camera, latest.paper) != (picture.camera, picture.paper):
            self._blank = Grid.blank(picture.canvas, picture.paper)
            self._pixels, self._overlays = None, []
        elif (latest.layers, self._true_colour) != (picture.layers, true_colour):
            self._pixels = None
        self._latest, self._true_colour = picture, true_colour
        if picture.layers and (not self._pixels or self._pixels.is_out_of_date):
            from .half_blocks import HalfBlocks  # a board needs no Pillow

            self._pixels = HalfBlocks(
                picture.camera, picture.paper, picture.layers, self._image_cache(), true_colour
            )
        self._overlays = [self._overlay_for(marks, picture) for marks in picture.marks]

    def _overlay_for(self, marks: Marks, picture: Picture) -> _Overlay:
        for overlay in self._overlays:
            if overlay.marks is marks or overlay.marks == marks:
                return overlay
        if isinstance(marks, Outlines):
            return OutlineOverlay(marks, picture.camera)
        if isinstance(marks, SpriteGlyphs):
            return GlyphOverlay(marks, picture.camera, picture.paper)
        from .marks.labelling import LabelOverlay  # only a map has these
        from .marks.shape_marks import ShapeOverlay

        if isinstance(marks, Shapes):
            return ShapeOverlay(marks, picture.camera)
        return LabelOverlay(marks, picture.camera)

    def _draw_insets(self, grid: Grid, picture: Picture) -> None:
        earlier, self._insets = self._insets, {}
        for content, corner in picture.insets:
            if isinstance(content, Grid):
                grid.blit(content, *corner)
            else:
                cells = earlier.get(content) or Fitter(self._image_cache()).fit(content)
                self._insets[content] = cells
                grid.blit(cells, *corner)

    def _image_cache(self) -> ImageCache:
        if self._images is None:
            from .pixels.image_cache import ImageCache  # a board needs no Pillow

            self._images = ImageCache()
        return self._images
