"""What the presenter asks of whatever sends real pixels, by one protocol or another."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import Grid, Viewport

WORTH_WAITING = 0.15  # seconds; pixels that come sooner need no sketch ahead of them
LARGEST_UPLOAD = 2400  # bytes that nothing may come between: 75 ms at 256 kbit/s


class LateArea(NamedTuple):
    """Part of a viewport whose pixels will be a while in coming."""

    viewport: Viewport
    area: Rect  # in the window's cells


class PixelPainter(Protocol):
    """It shows a grid's viewports through its holes, and never draws on its other cells.

    `room` is in bytes, and the last thing that is sent may go beyond it.
    """

    @property
    def is_done(self) -> bool: ...

    def want(self, grid: Grid, link_rate: float, *, may_sketch: bool) -> Sequence[LateArea]:
        """Drop what is unsent of earlier grids. The rate is in bytes a second.

        If it `may_sketch`, it returns the areas that are to be shown in cells meanwhile.
        """

    def urgent(self, room: float) -> bytes:
        """The small changes, such as a key makes. They go ahead of the grid's text."""

    def rest(self, room: float) -> bytes:
        """This is asked for only when all the cells have been sent."""

    def look_ahead(self) -> None:
        """All has been sent, and the next key may be like the last."""

    def parting(self) -> bytes:
        """What takes away all that it left on the terminal. It isn't used afterwards."""
