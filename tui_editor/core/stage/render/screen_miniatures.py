"""Screens as miniatures: still pictures that are known by the files which they are made from.

So an edit makes one screen's anew. Nothing that is decoded for one is held on to.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.camera import Camera, dot_span, scaled_size
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.miniatures import LARGEST_MINIATURE, Miniature
from tui_editor.core.graphics.picture import Backdrop, Sprites
from tui_editor.core.graphics.theme import VOID_COLOUR
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.folder import backdrop_name
from tui_editor.core.stage.formats.level_file import decode_level
from tui_editor.core.stage.model.animation import cycles_of
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.screen import Screen
from tui_editor.core.stage.model.walker import Walker

from .box_styles import INKS
from .layers import BackdropFile, object_layer

if TYPE_CHECKING:  # an edit may need no pixels
    from PIL import Image

# About, in microseconds
_EFFORT_A_SCREEN, _EFFORT_A_ROW = 200, 4
_EFFORT_A_BACKDROP_PIXEL, _EFFORT_A_PIXEL = 0.025, 0.004

_OPACITY, _OPACITY_WHEN_TINY = 170, 80  # of a line that isn't bold
_TINY = 1000  # dots; in so few, lines are much of the picture
_CASING = (16, 16, 16, 255)


class LevelRows(NamedTuple):
    """A level file, of whose rows a miniature draws so many."""

    level: Blob
    number: int

    def decoded(self) -> Screen:
        with suppress(FormatError):  # `check` names it
            return self.level.passing().decoded("level", decode_level).screen
        return Screen()

    def effort(self, size: Point) -> float:
        return _EFFORT_A_SCREEN + self.number * _EFFORT_A_ROW + math.prod(size) * _EFFORT_A_PIXEL


class _ObjectsArt(NamedTuple):
    """At tick 0, and clear where there is none."""

    objects: LevelRows
    directory: Directory

    def sprites(self) -> Sprites:
        return object_layer(cycles_of(self.objects.decoded().objects), self.directory)

    def effort(self, size: Point) -> float:
        return self.objects.effort(size)

    def image(self, size: Point) -> Image.Image:
        from PIL import Image

        from tui_editor.core.graphics.pixels.stamping import stamp_sprites

        surface = Image.new("RGBa", size)
        scale = min(1, size[0] / self.directory.manifest.size[0])
        stamp_sprites(self.sprites(), 0, Camera((0, 0), size, scale), surface)
        return surface.convert("RGBA")


class _ScreenArt(NamedTuple):
    """It is drawn large and then averaged down, which leaves no gaps between small objects."""

    screen_size: Point
    backdrop: Blob | None
    objects: _ObjectsArt | None

    def effort(self, size: Point) -> float:
        per_pixel = _EFFORT_A_BACKDROP_PIXEL if self.backdrop else _EFFORT_A_PIXEL
        rows = self.objects.effort(size) if self.objects else 0
        return rows + math.prod(self.screen_size) * per_pixel

    def image(self, size: Point) -> Image.Image:
        from tui_editor.core.graphics.pixels.compositing import Compositor
        from tui_editor.core.graphics.pixels.image_cache import ImageCache

        whole = self.screen_size
        scale = min(1, math.sqrt(LARGEST_MINIATURE / math.prod(whole)))
        file = BackdropFile(self.backdrop.passing(), whole) if self.backdrop else None
        backdrop = Backdrop(Rect(0, 0, *whole), VOID_COLOUR, file)
        layers = (backdrop, self.objects.sprites()) if self.objects else (backdrop,)
        camera = Camera((0, 0), scaled_size(whole, scale), scale)
        return Compositor(camera, VOID_COLOUR, layers, ImageCache()).image_at(0)


class _BoxesArt(NamedTuple):
    screen_size: Point
    boxes: LevelRows
    walker: Walker

    def effort(self, size: Point) -> float:
        return self.boxes.effort(size)

    def image(self, size: Point) -> Image.Image:
        inked = ((box, INKS[self.walker.role_of(box)]) for box in self.boxes.decoded().boxes)
        return outlines_image(inked, self.screen_size, size)


def outlines_image(
    inked: Iterable[tuple[Rect, int]], screen_size: Point, size: Point, is_bold: bool = False
) -> Image.Image:
    """Lines of a dot, however small the screen is. Bold ones go around their areas, in a casing."""
    from PIL import Image, ImageDraw

    image, screen = Image.new("RGBA", size), Rect(0, 0, *screen_size)
    drawing, across, down = ImageDraw.Draw(image), size[0] / screen.width, size[1] / screen.height
    opacity = _OPACITY if math.prod(size) > _TINY else _OPACITY_WHEN_TINY
    near = screen.grown(math.ceil(2 / min(across, down)))

    def outline(dots: Rect, paint: tuple[int, ...]) -> None:
        fill = paint if min(dots.size) <= 2 else None  # Pillow's outline would spill
        drawing.rectangle((dots.x, dots.y, dots.right - 1, dots.bottom - 1), fill, paint)

    for area, ink in inked:
        if shown := near.shared_with(area):
            x, width = dot_span(shown.x, shown.width, across)
            y, height = dot_span(shown.y, shown.height, down)
            dots = Rect(x, y, width, height)
            if is_bold:
                outline(dots.grown(2), _CASING)
                outline(dots.grown(1), (*channels(ink), 255))
            outline(dots, (*channels(ink), 255 if is_bold else opacity))
    return image


class ScreenMiniatures:
    """Those of one tab."""

    def __init__(self) -> None:
        self._latest: Directory | None = None
        self._alike: Directory | None = None

    def art(self, stage: Stage, number: int, area: Rect, hidden: frozenset[str]) -> Miniature:
        """Its backdrop and its objects, but for those of the two that are hidden."""
        backdrop = stage.directory.pictures.get(backdrop_name(number))
        backdrop = None if "backdrop" in hidden else backdrop
        objects = None if "objects" in hidden else self._objects_art(stage, number)
        source = _ScreenArt(stage.manifest.size, backdrop, objects) if backdrop or objects else None
        return Miniature(area, source, VOID_COLOUR, subject=(self, number, "art"))

    def objects(self, stage: Stage, number: int, area: Rect) -> Miniature:
        return Miniature(area, self._objects_art(stage, number), subject=(self, number, "objects"))

    def boxes(self, stage: Stage, number: int, area: Rect) -> Miniature:
        level, census = stage.levels[number - 1], stage.census(number)
        if not (level and census and census.boxes):
            return Miniature(area)
        source = _BoxesArt(
            stage.manifest.size, LevelRows(level, census.boxes), stage.manifest.walker
        )
        return Miniature(area, source, subject=(self, number, "boxes"))

    def _objects_art(self, stage: Stage, number: int) -> _ObjectsArt | None:
        level, census = stage.levels[number - 1], stage.census(number)
        if not (level and census and census.objects):
            return None
        return _ObjectsArt(LevelRows(level, census.objects), self._first_like(stage.directory))

    def _first_like(self, directory: Directory) -> Directory:
        """A new chapter or backdrop makes a new directory, which draws objects as the old did."""
        if directory is not self._latest:
            self._latest = directory
            if self._alike is None or _art_of(self._alike) != _art_of(directory):
                self._alike = directory
        assert self._alike is not None
        return self._alike


def _art_of(directory: Directory) -> tuple[object, ...]:
    manifest, pictures = directory.manifest, dict(directory.pictures)
    named = {entry.art.casefold() for entry in manifest.objects.values()}
    for name in set(map(backdrop_name, NUMBERS)) - named:
        pictures.pop(name, None)
    return manifest.size, manifest.ticks_per_second, manifest.objects, pictures
