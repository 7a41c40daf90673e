"""What a kind draws: layers of pixels, marks over those, and ready-made cells over all.

A picture says what is where, and nothing of how a terminal will show it: that is `fitting.py`.
Nothing in it changes. Hand over the very same parts for as long as they hold, since that is how
whoever shows them knows at a glance what work it can keep.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from tui_editor.core.base.geometry import Direction, Point, Rect, Side, wrapped

from .artwork import ArtLayer
from .camera import Camera
from .cells import Cell, Grid
from .miniatures import Miniatures

if TYPE_CHECKING:
    from PIL import Image

# A "shelf" has a strong top, dashed sides and no bottom.
LineStyle = Literal["thin", "heavy", "double", "dashed", "rounded", "corners", "shelf"]


class ImageSource(Protocol):
    """Stands for an image that is costly to hold. Equal sources give the same image."""

    def __hash__(self) -> int: ...

    def load(self) -> Image.Image | None:
        """In RGBA, or None if it is damaged. This may be called on any thread."""


class Animated(Protocol):
    """Frames and their timing. It is hashed by identity, so with an index it names an image."""

    def __hash__(self) -> int: ...

    @property
    def frames(self) -> Sequence[Image.Image]: ...

    @property
    def size(self) -> Point: ...

    @property
    def period(self) -> int:
        """The phase runs up to this, and then starts again from 0."""

    @property
    def laps(self) -> Point:
        """On each axis, the pixels after which it is back where it was, or 0. See `wrapped`."""

    def frame_at(self, phase: int) -> int: ...

    def offset_at(self, phase: int) -> Point: ...

    def glyph_at(self, phase: int) -> str:
        """What stands for it where there are no pixels."""


# Layers


class Backdrop(NamedTuple):
    """An area of one colour, and maybe an image at its top left."""

    area: Rect
    colour: int
    image: ImageSource | None = None
    can_wait: bool = False  # it may be left out until its image has loaded


class Fade(NamedTuple):
    """Fades all that is beneath it into the paper."""

    strength: float  # from 0 to 1


class Greys(NamedTuple):
    """Turns all that is beneath it into greys, spread from black up to one brightness."""

    lightest: int  # up to 255


class StillFrame(NamedTuple):
    """One frame of an animation."""

    animation: Animated
    frame: int
    corner: Point = (0, 0)


class Track(NamedTuple):
    """An animation, begun at some phase."""

    animation: Animated
    start: int

    def phase_at(self, tick: int) -> int:
        return (self.start + tick) % self.animation.period


def wrapped_place(animation: Animated, x: int, y: int) -> Point:
    """Where an animation is that has drifted so far, once it has wrapped."""
    (width, height), (lap_across, lap_down) = animation.size, animation.laps
    return wrapped(x, width, lap_across), wrapped(y, height, lap_down)


class Sprites:
    """Placed animations, the later in front. There may be thousands, so it equals only itself.

    A place is a track's index, x and y. Sprites on one track share each tick's frame and offset.
    Places are counted from `corner`, which is also that of the area that any of them wrap around.
    """

    def __init__(
        self,
        tracks: Sequence[Track],
        places: Sequence[tuple[int, int, int]],
        corner: Point = (0, 0),
    ) -> None:
        self.tracks = tracks
        self.places = places
        self.corner = corner
        self.loop = math.lcm(*{track.animation.period for track in tracks})  # in ticks


Layer = Backdrop | Fade | Greys | StillFrame | Sprites | Miniatures | ArtLayer


# Marks


class Outline(NamedTuple):
    """A line along the edge of each of some areas of pixels."""

    areas: tuple[Rect, ...]
    style: LineStyle
    ink: int
    outside: bool = False  # just around the area, which leaves all of it in view
    side: Side | None = None  # only this one
    stays_in_view: bool = False  # in cells, a side with no room outside the area lies on its edge


class Outlines(NamedTuple):
    """Outlines that change together, the later on top."""

    outlines: tuple[Outline, ...]
    darkens: bool = False  # the art beneath a line that would be lost on it, and not the line


class SpriteGlyphs(NamedTuple):
    """Each sprite as its glyph, in the middle of its place."""

    sprites: Sprites
    ink: int


class Line(Protocol):
    """An edge at any slant. Of thousands few are drawn, so it may be worked out when asked for."""

    def __hash__(self) -> int: ...

    @property
    def points(self) -> Sequence[tuple[float, float]]:
        """The pixels that it runs through."""


class Shape(NamedTuple):
    """A thing's edge and its name. One that is too small to outline shows as a spot."""

    area: Rect
    ink: int
    label: str = ""
    edge: Literal["box", "dashed", "point", "none"] | Line = "box"
    text: str = ""  # words that fill the area

    @property
    def line(self) -> Line | None:
        return None if isinstance(self.edge, str) else self.edge


class Shapes:
    """Shapes, the later on top. There may be thousands, so it equals only itself."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self.shapes = shapes


class Labels(NamedTuple):
    """The labels of as many shapes as there is room for, and always of the `urgent` ones."""

    shapes: Shapes
    paper: int
    urgent: tuple[Shape, ...] = ()


class Tag(NamedTuple):
    """Words that start at a cell of the canvas."""

    x: int
    y: int
    cells: tuple[Cell, ...]


class Tags(NamedTuple):
    """The later are on top. Unlike insets, they cost nothing for as long as they hold."""

    tags: tuple[Tag, ...]


class Gridlines(NamedTuple):
    """A grid over an area of pixels. It is thinned out where its lines would crowd."""

    area: Rect
    square: Point
    corner: Point = (0, 0)  # of any one square


Marks = Gridlines | Outlines | SpriteGlyphs | Shapes | Labels | Tags


class Cursor(NamedTuple):
    """It is over everything, and stays at the edge when its pixel is out of view."""

    pixel: Point
    ink: int
    paper: int
    keeps_letter: bool = False  # one under it stays readable


class Character(NamedTuple):
    """A figure that moves in every frame. It is over all else, so nothing else is drawn again."""

    area: Rect
    facing: Direction
    ink: int

    def dots(self, camera: Camera, least: Point) -> Rect:
        """It has one size wherever it is, so it doesn't flicker, and its feet are in place."""
        exact = camera.project(self.area)
        width, height = (
            max(fewest, round(side * camera.scale))
            for side, fewest in zip(self.area.size, least, strict=True)
        )
        return Rect(exact.x + (exact.width - width) // 2, exact.bottom - height, width, height)


# Cells


class Inset(NamedTuple):
    """Ready-made cells or a smaller picture, with its top left at a cell."""

    content: Grid | Picture
    corner: Point = (0, 0)


class Picture(NamedTuple):
    """Its parts are drawn in the order of these fields."""

    camera: Camera
    paper: int
    layers: tuple[Layer, ...] = ()
    marks: tuple[Marks, ...] = ()
    insets: tuple[Inset, ...] = ()
    cursor: Cursor | None = None
    tick: int = 0
    crop: Rect | None = None  # in real pixels, only the paper shows beyond it
    character: Character | None = None

    @classmethod
    def of_cells(cls, grid: Grid, *insets: Inset) -> Picture:
        """Cells from edge to edge, and maybe more over them."""
        camera = Camera.on_canvas((grid.width, grid.height))
        return cls(camera, paper=0, insets=(Inset(grid), *insets))

    @property
    def canvas(self) -> Point:
        """The size in cells."""
        return self.camera.canvas

    @property
    def has_pixels(self) -> bool:
        """Whether it has layers, or any picture within it has."""
        within = (content for content, _ in self.insets if isinstance(content, Picture))
        return bool(self.layers) or any(picture.has_pixels for picture in within)

    def centred_in(self, area: Rect) -> Inset:
        """Placed in the middle of an area of another picture's cells."""
        width, height = self.canvas
        return Inset(
            self, (area.x + (area.width - width) // 2, area.y + (area.height - height) // 2)
        )
