"""All of a picture's marks over its cells, each by the overlay for its sort."""

from collections.abc import Sequence

from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.picture import Marks, Outlines, Picture, Shapes, SpriteGlyphs

from .marking import GlyphOverlay, OutlineOverlay, StillOverlay

_Overlay = StillOverlay | GlyphOverlay


class Overlays:
    """For one camera. An overlay is kept for as long as its marks hold."""

    def __init__(self) -> None:
        self._overlays: list[_Overlay] = []

    def over(
        self, grid: Grid, marks: Sequence[Marks], picture: Picture, frames_kept: int = 1
    ) -> Grid:
        """A new grid. `frames_kept` is how many different ones come beneath in a loop."""
        self._overlays = [self._overlay_for(each, picture) for each in marks]
        for overlay in self._overlays:
            if isinstance(overlay, GlyphOverlay):
                grid, frames_kept = overlay.over(grid, picture.tick), overlay.frames_kept
            else:
                grid = overlay.over(grid, frames_kept)
        return grid.copy()

    def _overlay_for(self, marks: Marks, picture: Picture) -> _Overlay:
        for overlay in self._overlays:
            if overlay.marks is marks or overlay.marks == marks:
                return overlay
        if isinstance(marks, Outlines):
            return OutlineOverlay(marks, picture.camera)
        if isinstance(marks, SpriteGlyphs):
            return GlyphOverlay(marks, picture.camera, picture.paper)
        from .labelling import LabelOverlay  # only a map has these
        from .shape_marks import ShapeOverlay

        if isinstance(marks, Shapes):
            return ShapeOverlay(marks, picture.camera)
        return LabelOverlay(marks, picture.camera)
