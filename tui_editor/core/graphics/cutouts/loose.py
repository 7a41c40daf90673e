"""Sprites and figures as a cutout each, so that one can move without the rest being drawn again."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.artwork import Artwork, Figure, Figures
from tui_editor.core.graphics.camera import HAIR, Camera
from tui_editor.core.graphics.cutout import Cutout, Group, Plate
from tui_editor.core.graphics.picture import Animated, Layer, Sprites, wrapped_place
from tui_editor.core.graphics.pixels.scaling import shrunk

_MOST_CUTOUTS = 2000  # of a layer; a terminal draws each of them every time
_CROWD = 300  # sprites; placing more in every frame costs more than drawing them as a sheet
_LARGEST_PLATE = 600_000  # dots
_MOST_FRAMES = 16  # on one plate


class LooseSprites:
    def __init__(self, sprites: Sprites, camera: Camera) -> None:
        self.is_crowd = len(sprites.places) > _CROWD
        self._sprites = sprites
        self._camera = camera
        self._latest: tuple[int, Group] | None = None

    def group_at(self, tick: int) -> Group:
        tick %= self._sprites.loop
        if not self._latest or self._latest[0] != tick:
            self._latest = tick, Group(self._cutouts(tick))
        return self._latest[1]

    def _cutouts(self, tick: int) -> list[Cutout | None]:
        (first_x, first_y), (across, down), scale, _ = self._camera
        poses = [
            _pose(animation, (start + tick) % animation.period, scale)
            for animation, start in self._sprites.tracks
        ]
        cutouts: list[Cutout | None] = []
        corner_x, corner_y = self._sprites.corner
        for track, x, y in self._sprites.places:
            plate, frame, dx, dy, wrapping = poses[track]
            x, y = wrapped_place(wrapping, x + dx, y + dy) if wrapping else (x + dx, y + dy)
            left = math.floor((corner_x + x) * scale + HAIR) - first_x
            top = math.floor((corner_y + y) * scale + HAIR) - first_y
            is_in_view = -plate.size[0] < left < across and -plate.frame_height < top < down
            cutouts.append(Cutout(plate, left, top, frame) if is_in_view else None)
        return cutouts


class LooseFigures:
    def __init__(self, figures: Sequence[Figure], camera: Camera) -> None:
        self._figures = figures
        self._camera = camera
        self._timings = {art: timing for art, _ in figures if (timing := art.timing)}
        self._latest: tuple[dict[Artwork, int], Group] | None = None

    def group_at(self, tick: int) -> Group:
        frames = {art: timing.frame_at(tick) for art, timing in self._timings.items()}
        if not self._latest or self._latest[0] != frames:
            cutouts = [self._cutout(figure, frames.get(figure.art, 0)) for figure in self._figures]
            self._latest = frames, Group(cutouts)
        return self._latest[1]

    def _cutout(self, figure: Figure, frame: int) -> Cutout:
        art, area = figure
        dots = self._camera.project(area)
        plate = _figure_plate(art, frame, (area.width, area.height), self._camera.scale)
        return Cutout(plate, dots.x, dots.y)


def loosened(layer: Layer, camera: Camera) -> LooseSprites | LooseFigures | None:
    """None for a layer of another sort, or one whose things are too many or too large."""
    if isinstance(layer, Sprites):
        sizes = {animation.size for animation, _ in layer.tracks}
        if len(layer.places) <= _MOST_CUTOUTS and _are_small(sizes, camera.scale):
            return LooseSprites(layer, camera)
    elif isinstance(layer, Figures) and layer.figures:
        seen = camera.seen
        figures = [figure for figure in layer.figures if figure.area.overlaps(seen)]
        sizes = {(area.width, area.height) for _, area in figures}
        if len(figures) <= _MOST_CUTOUTS and _are_small(sizes, camera.scale):
            return LooseFigures(figures, camera)
    return None


def _are_small(sizes: set[Point], scale: float) -> bool:
    return all(width * height * scale**2 <= _LARGEST_PLATE for width, height in sizes)


def _in_dots(size: Point, scale: float) -> Point:
    """Rounded up, so that things which touch leave no gap."""
    width, height = (max(1, math.ceil(side * scale - HAIR)) for side in size)
    return width, height


@lru_cache(maxsize=4096)
def _pose(
    animation: Animated, phase: int, scale: float
) -> tuple[Plate, int, int, int, Animated | None]:
    """A plate, a frame of it, the offset in pixels, and the animation if it wraps."""
    width, height = _in_dots(animation.size, scale)
    together = max(1, min(_MOST_FRAMES, _LARGEST_PLATE // (width * height)))
    index = animation.frame_at(phase)
    frame = index % together
    plate = _strip(animation, index - frame, together, scale)
    return plate, frame, *animation.offset_at(phase), animation if any(animation.laps) else None


@lru_cache(maxsize=1024)
def _strip(animation: Animated, first: int, most: int, scale: float) -> Plate:
    """Some frames on one plate, since showing another part of it takes the fewest bytes."""
    frames, dots = animation.frames[first : first + most], _in_dots(animation.size, scale)
    width, height = size = min(animation.size, dots)
    strip = Image.new("RGBA", (width, height * len(frames)))
    for index, frame in enumerate(frames):
        strip.paste(shrunk(frame, size), (0, index * height))
    return Plate(strip, (dots[0], dots[1] * len(frames)), frames=len(frames))


@lru_cache(maxsize=2 * _MOST_CUTOUTS)
def _figure_plate(art: Artwork, frame: int, size: Point, scale: float) -> Plate:
    dots = _in_dots(size, scale)
    size = min(size, dots)
    return Plate(shrunk(art.image(frame, size), size), dots)
