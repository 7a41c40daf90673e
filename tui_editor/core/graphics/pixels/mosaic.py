"""Small tiles as one image, joined from bytes a line at a time: no call is made for a tile."""

import math
from collections.abc import Mapping
from operator import itemgetter

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import Artwork, Figure
from tui_editor.core.graphics.camera import Camera

from .art_cache import PREMULTIPLIED, ArtLines
from .sampling import Samples, window


class Mosaic:
    """Each tile fills its square. `grid` is the size of a sample's, in pixels."""

    def __init__(
        self, samples: Samples, tiles: Mapping[int, Figure], grid: Point, camera: Camera
    ) -> None:
        self.arts = {tile.art for tile in tiles.values()}
        view = Rect(0, 0, *camera.dots)
        filled = camera.project(samples.filled.scaled(grid)).grown(1)
        self.area = x, y, across, down = filled.shared_with(view) or Rect(0, 0, 1, 1)  # in dots
        camera = Camera((camera.origin[0] + x, camera.origin[1] + y), (across, down), camera.scale)
        area, _ = window(grid, camera)
        self._samples = samples.within(area)
        self._tiles = tiles
        self._camera = camera
        width, height = grid
        self._sample_dots = _tidy(width * camera.scale), _tidy(height * camera.scale)
        self._tile_dots = tuple(map(_tile_side, self._sample_dots, grid, strict=True))

    def image(self, frames: Mapping[Artwork, int], art_lines: ArtLines) -> Image.Image:
        """Of its area. Artwork that isn't in `frames` shows its first."""
        joined = self._joined(frames, art_lines)
        area, camera = self._samples.area, self._camera
        left, right = self._edges(0, area.x, joined.width)
        top, bottom = self._edges(1, area.y, joined.height)
        if self._tile_dots == self._sample_dots:
            return joined.crop((round(left), round(top), round(right), round(bottom)))
        return joined.resize(camera.dots, Image.Resampling.BOX, (left, top, right, bottom))

    def _edges(self, axis: int, first_sample: int, length: int) -> tuple[float, float]:
        """Those of the camera's view, in the joined image."""
        first = self._camera.origin[axis]
        start, end = (
            (dot / self._sample_dots[axis] - first_sample) * self._tile_dots[axis]
            for dot in (first, first + self._camera.dots[axis])
        )
        return max(0, start), min(end, length)

    def _joined(self, frames: Mapping[Artwork, int], art_lines: ArtLines) -> Image.Image:
        (across, down), area = self._tile_dots, self._samples.area
        lines_of = {
            number: art_lines[art, frames.get(art, 0), (across, down)]
            for number, (art, _) in self._tiles.items()
        }
        lines_of[0] = [bytes(4 * across)] * down
        tables = [{number: lines[at] for number, lines in lines_of.items()} for at in range(down)]
        empty_row = bytes(4 * across * down * area.width)
        parts = []
        for row in range(area.y, area.bottom):
            numbers = self._samples.rows.get(row)
            if numbers is None:
                parts.append(empty_row)
            elif len(numbers) == 1:  # of which itemgetter would make no tuple
                parts += lines_of[numbers[0]]
            else:
                parts += map(b"".join, map(itemgetter(*numbers), tables))
        size = (area.width * across, area.height * down)
        return Image.frombytes(PREMULTIPLIED, size, b"".join(parts))


def _tidy(dots: float) -> float:
    """Whole, if only floats' rounding kept it from being so."""
    return round(dots) if math.isclose(dots, round(dots)) else dots


def _tile_side(dots: float, pixels: int) -> int:
    """Just the dots that a square has if they are whole, or else enough to average down from."""
    if dots <= 1 or dots == int(dots):
        return math.ceil(dots)
    return min(pixels, math.ceil(2 * dots))
