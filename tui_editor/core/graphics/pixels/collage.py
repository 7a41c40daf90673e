"""Figures as one image, pasted one by one. Each fills just the dots that it is projected on."""

import math
from collections.abc import Iterable, Mapping, Sequence

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import Artwork
from tui_editor.core.graphics.camera import HAIR, Camera

from .art_cache import PREMULTIPLIED, ArtImages
from .pasting import bare_paste

_Edges = tuple[int, int, int, int]


class Collage:
    def __init__(
        self, figures: Iterable[tuple[Artwork, tuple[int, int, int, int]]], camera: Camera
    ) -> None:
        """A figure's area is a Rect, or the same as a plain tuple."""
        across, down = camera.dots
        (first_x, first_y), scale, floor = camera.origin, camera.scale, math.floor
        self._placed: list[tuple[Artwork, Point, _Edges]] = []
        for art, (x, y, width, height) in figures:  # `camera.project`, without its calls
            left = floor(x * scale + HAIR) - first_x
            if left >= across or (right := floor((x + width) * scale + HAIR) - first_x) < 0:
                continue
            top = floor(y * scale + HAIR) - first_y
            if top >= down or (bottom := floor((y + height) * scale + HAIR) - first_y) < 0:
                continue
            right += right == left
            bottom += bottom == top
            if right > 0 and bottom > 0:
                self._placed.append((art, (right - left, bottom - top), (left, top, right, bottom)))
        self.arts = {art for art, _, _ in self._placed}
        self.area = _around([edges for _, _, edges in self._placed], camera.dots)

    def image(self, frames: Mapping[Artwork, int], art_images: ArtImages) -> Image.Image:
        """Of its area."""
        x, y, width, height = self.area
        surface = Image.new(PREMULTIPLIED, (width, height))
        paste = bare_paste(surface)
        for art, size, (left, top, right, bottom) in self._placed:
            edges = (left - x, top - y, right - x, bottom - y)
            image, pixels = art_images[art, frames.get(art, 0), size]
            if pixels is None:
                _paste_part(surface, image, edges)
            else:
                paste(pixels, edges, pixels)
        return surface


def _around(all_edges: Sequence[_Edges], dots: Point) -> Rect:
    """The camera's dots that hold them all."""
    lefts, tops, rights, bottoms = zip(*all_edges or [(0, 0, 0, 0)], strict=True)
    x, y = max(0, min(lefts)), max(0, min(tops))
    return Rect(x, y, min(dots[0], max(rights)) - x, min(dots[1], max(bottoms)) - y)


def _paste_part(surface: Image.Image, image: Image.Image, edges: _Edges) -> None:
    """Stretch only as much of an image as falls on the surface."""
    left, top, right, bottom = edges
    x, y = max(left, 0), max(top, 0)
    size = min(right, surface.width) - x, min(bottom, surface.height) - y
    across, down = image.width / (right - left), image.height / (bottom - top)
    mapping = (across, 0, (x - left) * across, 0, down, (y - top) * down)
    part = image.transform(size, Image.Transform.AFFINE, mapping)
    surface.paste(part, (x, y), part)
