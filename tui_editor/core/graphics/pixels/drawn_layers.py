"""Layers of artwork, each drawn on a clear image of its own that is kept while it holds.

So an edit draws one layer again, and hiding a layer draws none.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, compress
from typing import assert_never
from weakref import WeakValueDictionary

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import (
    ArtLayer,
    Artwork,
    Figure,
    Figures,
    TileLayer,
    Timing,
    Wallpaper,
)
from tui_editor.core.graphics.camera import HAIR, Camera

from .art_cache import ArtImages, ArtLines
from .collage import Collage
from .mosaic import Mosaic
from .sampling import Samples, in_view, window

_LARGEST_JOINED = 8  # dots a side; larger tiles are few enough to paste
_MOST_PASTED = 4000  # at a dot a tile or less, beyond which each keeps to its own square


class DrawnLayer:
    """One layer through one camera, whose scale is at most 1."""

    def __init__(self, layer: ArtLayer, camera: Camera) -> None:
        self._content = _content(layer, camera)
        self._limits = camera.project(layer.area) if isinstance(layer, Wallpaper) else None
        self.timings: dict[Artwork, Timing] = {  # of the animations in view
            art: timing for art in self._content.arts if (timing := art.timing)
        }
        self._latest: tuple[dict[Artwork, int], Image.Image] | None = None

    def image_at(self, tick: int, drawn_layers: DrawnLayers) -> Image.Image:
        """Of only the part of the view that has anything on it."""
        frames = {art: timing.frame_at(tick) for art, timing in self.timings.items()}
        if self._latest is None or self._latest[0] != frames:
            if isinstance(self._content, Mosaic):
                self._latest = frames, self._content.image(frames, drawn_layers.art_lines)
            else:
                self._latest = frames, self._content.image(frames, drawn_layers.art_images)
        return self._latest[1]

    def draw(self, surface: Image.Image, tick: int, drawn_layers: DrawnLayers) -> None:
        if not self._content.arts:
            return
        image, area = self.image_at(tick, drawn_layers), self._content.area
        if self._limits is None:
            surface.paste(image, (area.x, area.y), image)
        elif shown := self._limits.shared_with(area):
            image = image.crop(shown.moved(-area.x, -area.y).edges)
            surface.paste(image, (shown.x, shown.y), image)


class DrawnLayers:
    """Those that one canvas still uses, and the scaled artwork that they are drawn with."""

    def __init__(self) -> None:
        self.art_images = ArtImages()
        self.art_lines = ArtLines()
        self._in_use: WeakValueDictionary[tuple[ArtLayer, Camera], DrawnLayer] = (
            WeakValueDictionary()
        )
        self._latest: dict[ArtLayer, DrawnLayer] = {}

    def of(self, layers: Iterable[ArtLayer], camera: Camera) -> dict[ArtLayer, DrawnLayer]:
        self._latest = {layer: self.one(layer, camera) for layer in layers}
        return self._latest

    def one(self, layer: ArtLayer, camera: Camera) -> DrawnLayer:
        """It is found again for as long as the caller holds it."""
        drawn = self._in_use.get((layer, camera)) or DrawnLayer(layer, camera)
        self._in_use[layer, camera] = drawn
        return drawn


def _content(layer: ArtLayer, camera: Camera) -> Mosaic | Collage:
    match layer:
        case Figures():
            return Collage(layer.figures, camera)
        case TileLayer():
            camera = camera.from_corner(layer.corner)
            samples = in_view(layer, camera)
            used = set().union(*samples.rows.values()) - {0}
            tiles = {number: layer.tiles[number] for number in used}
            return _tiled(samples, tiles, layer.tiles.grid, camera, layer.order)
        case Wallpaper(Figure(art, (x, y, width, height))):
            camera = camera.from_corner((x, y))
            area, step = window((width, height), camera)
            rows = dict.fromkeys(range(area.y, area.bottom), [1] * area.width)
            tiles = {1: Figure(art, Rect(0, 0, width, height))}
            return _tiled(Samples(area, step, rows), tiles, (width, height), camera, (1, 1))
    assert_never(layer)


def _tiled(
    samples: Samples, tiles: Mapping[int, Figure], grid: Point, camera: Camera, order: Point
) -> Mosaic | Collage:
    """Far out, a tile of any size is squeezed into the square that it stands for."""
    square = Rect(0, 0, grid[0] * samples.step[0], grid[1] * samples.step[1])
    grid, dots = (square.width, square.height), max(square.width, square.height) * camera.scale
    is_far_out = dots <= 1 + HAIR and camera.scale < 1
    if samples.step != (1, 1) or (is_far_out and _is_dense(samples)):
        tiles = {number: Figure(art, square) for number, (art, _) in tiles.items()}
    if dots <= _LARGEST_JOINED + HAIR and all(tile.area == square for tile in tiles.values()):
        return Mosaic(samples, tiles, grid, camera)
    return Collage(_placed(samples, tiles, grid, order), camera)


def _is_dense(samples: Samples) -> bool:
    filled = accumulate(len(numbers) - numbers.count(0) for numbers in samples.rows.values())
    return any(count > _MOST_PASTED for count in filled)


def _placed(
    samples: Samples, tiles: Mapping[int, Figure], grid: Point, order: Point
) -> Iterator[tuple[Artwork, tuple[int, int, int, int]]]:
    (across, down), (sideways, downwards) = grid, order
    for row in sorted(samples.rows)[::downwards]:
        numbers = samples.rows[row]
        filled = list(compress(enumerate(numbers, samples.area.x), numbers))
        for column, number in filled[::sideways]:
            art, (x, y, width, height) = tiles[number]
            yield art, (x + column * across, y + row * down, width, height)
