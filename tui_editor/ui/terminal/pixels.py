"""The real pixels that the terminal has yet to be sent, and those that are yet to be drawn.

A picture that is long in the drawing is sketched in cells, and is finished between keys.
"""

import time
from collections.abc import Sequence

from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .pixel_painter import LateArea, PixelPainter
from .room import TURN

_DRAWING_WORTH_WAITING = 0.08  # seconds


class Pixels:
    def __init__(self, painter: PixelPainter) -> None:
        self.painter = painter
        self._undrawn: Grid | None = None  # the wanted one, until the painter can be given it

    @property
    def is_drawing(self) -> bool:
        return self._undrawn is not None

    @property
    def is_done(self) -> bool:
        return not self.is_drawing and self.painter.is_done

    def want(self, grid: Grid, link_rate: float, *, urgent: bool) -> Sequence[LateArea]:
        """Returns what is to be sketched. A frame of animation isn't, since it would flicker."""
        if _draw(grid, seconds=0 if self.is_drawing else _DRAWING_WORTH_WAITING):
            self._undrawn = None
            return self.painter.want(grid, link_rate, may_sketch=urgent)
        self._undrawn = grid
        without_viewports = Grid(grid.rows, grid.width)
        self.painter.want(without_viewports, link_rate, may_sketch=False)
        return [LateArea(viewport, viewport.area) for viewport in grid.viewports]

    def draw_for_a_turn(self, link_rate: float) -> None:
        if self._undrawn and _draw(self._undrawn, TURN):
            self.painter.want(self._undrawn, link_rate, may_sketch=False)  # it has been sketched
            self._undrawn = None


def painter_for(capabilities: Capabilities) -> PixelPainter:
    """Each is imported only now, since a board needs no Pillow."""
    if capabilities.protocol == "sixel":
        from .sixel.painter import SixelPainter

        return SixelPainter(capabilities)
    from .kitty.painter import KittyPainter

    return KittyPainter(capabilities)


def _draw(grid: Grid, seconds: float) -> bool:
    """Returns whether its pictures are finished."""
    deadline = time.monotonic() + seconds
    return all(picture.prepare(deadline) for _, picture in grid.viewports)
