"""A picture's layers that are made of many small images: tiles in a grid, and loose figures."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tui_editor.core.base.geometry import Point, Rect

if TYPE_CHECKING:
    from PIL import Image


class Timing(NamedTuple):
    """When each frame of an animation shows."""

    ends: tuple[int, ...]  # for each frame, the first tick after it
    loops: bool = True  # or else it rests on its last frame

    def frame_at(self, tick: int) -> int:
        if self.loops:
            tick %= self.ends[-1]
        return min(bisect_right(self.ends, tick), len(self.ends) - 1)

    def start_of_frame(self, tick: int) -> int:
        """The tick since which the frame at this one has shown."""
        return self._start_of_loop(tick) + (0, *self.ends)[self.frame_at(tick)]

    def end_of_frame(self, tick: int) -> int | None:
        """The first later tick that has another frame, if there is one."""
        end = self._start_of_loop(tick) + self.ends[self.frame_at(tick)]
        return end if end > tick else None

    def _start_of_loop(self, tick: int) -> int:
        return tick - tick % self.ends[-1] if self.loops else 0


class Artwork(Protocol):
    """Images that are made only when they come into view. It is hashed by identity."""

    def __hash__(self) -> int: ...

    @property
    def timing(self) -> Timing | None:
        """None for a still."""

    def image(self, frame: int, size: Point) -> Image.Image:
        """In RGBA, to be shown at that size. If it has another, it is stretched."""


class Figure(NamedTuple):
    art: Artwork
    area: Rect


class Figures:
    """Figures, the later in front. There may be thousands, so it equals only itself."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        self.figures = figures


class TileSource(Protocol):
    """What the numbers in a grid stand for."""

    @property
    def grid(self) -> Point:
        """A square's size in pixels."""

    @property
    def reach(self) -> Rect:
        """All that any tile may cover, from its square's top left."""

    def __getitem__(self, number: int, /) -> Figure:
        """Its area is from its square's top left."""


class Squares(Protocol):
    """A block of a grid's squares."""

    @property
    def area(self) -> Rect: ...

    @property
    def rows(self) -> Sequence[bytes]:
        """Each square's number as an unsigned int of this machine. 0 is an empty square."""


class TileLayer:
    """Tiles in a grid. There may be millions, so it equals only itself.

    Where tiles overlap, the later is in front. `order` has the steps across and down, 1 or -1.
    """

    def __init__(
        self,
        tiles: TileSource,
        blocks: Iterable[Squares],
        corner: Point = (0, 0),
        order: Point = (1, 1),
    ) -> None:
        self.tiles = tiles
        self.blocks = tuple(blocks)
        self.corner = corner  # the pixel where square 0,0 starts
        self.order = order


class Wallpaper(NamedTuple):
    """A figure that is repeated on every side of its place, to fill an area."""

    figure: Figure
    area: Rect


ArtLayer = Figures | TileLayer | Wallpaper
