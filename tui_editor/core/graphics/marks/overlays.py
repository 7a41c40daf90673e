"""All of a picture's marks over its cells, each by the overlay for its sort."""

from collections.abc import Sequence

from tui_editor.core.graphics.cells import Grid, marked
from tui_editor.core.graphics.picture import (
    Gridlines,
    Marks,
    Outlines,
    Picture,
    Shapes,
    SpriteGlyphs,
    Tags,
)
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .contrast import Yielding, legible
from .marking import GlyphOverlay, LineOverlay, Marker, StillOverlay
from .outline_marks import outline_glyphs

_Overlay = StillOverlay | GlyphOverlay


class Overlays:
    """For one camera. An overlay is kept for as long as its marks hold."""

    def __init__(self, capabilities: Capabilities) -> None:
        self._capabilities = capabilities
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
        camera = picture.camera
        if isinstance(marks, Outlines):
            marker = self._marker(picture, "paper" if marks.darkens else "ink")
            return LineOverlay(marks, outline_glyphs(marks, camera), marker)
        if isinstance(marks, SpriteGlyphs):
            return GlyphOverlay(marks, camera, picture.paper)
        from .grid_marks import grid_glyphs  # a stage's first frame needs none of these
        from .labelling import LabelOverlay
        from .shape_marks import shape_glyphs
        from .tagging import TagOverlay

        if isinstance(marks, Tags):
            return TagOverlay(marks, picture.canvas[1])
        if isinstance(marks, Gridlines):
            return LineOverlay(marks, grid_glyphs(marks, camera), self._legibly("ink"))
        if isinstance(marks, Shapes):
            return LineOverlay(marks, shape_glyphs(marks, camera), self._marker(picture, "ink"))
        return LabelOverlay(marks, camera)

    def _marker(self, picture: Picture, yielding: Yielding) -> Marker:
        """With no art, the theme has chosen inks to suit its paper."""
        return self._legibly(yielding) if picture.layers else marked

    def _legibly(self, yielding: Yielding) -> Marker:
        return lambda cell, glyph, ink: legible(cell, glyph, ink, yielding, self._capabilities)
