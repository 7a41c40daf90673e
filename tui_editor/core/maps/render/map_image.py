"""A whole map as an image, for export and for scripts."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

from PIL import Image

from tui_editor.core.art.exporting import require_fit
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import Timing
from tui_editor.core.graphics.camera import Camera, scaled_size
from tui_editor.core.graphics.marks.drawn_marks import draw_shapes
from tui_editor.core.graphics.pixels.compositing import Compositor
from tui_editor.core.graphics.pixels.image_cache import ImageCache
from tui_editor.core.graphics.pixels.scaling import scaled
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.tile_grid import filled_area

from .map_art import MapArt

_PATCH = 1024  # dots a side. It is drawn in patches, so that only the result is held whole.

_EachPatch = Callable[[Sequence[Point]], Iterable[Point]]


class MapImage:
    """In RGBA, and clear where nothing is drawn. Only the layers that the file shows are drawn."""

    def __init__(self, document: MapDocument, path: Path, area: Rect, scale: float) -> None:
        self.assets = Assets(path, document.spec)
        self.size = scaled_size((area.width, area.height), scale)
        art = MapArt(self.assets, void=None, draws_text=True)
        shown = [index for index, placement in enumerate(document.placements) if placement.visible]
        self.unreadable = art.unreadable
        self._parts = art.parts(document, shown)
        self._images = ImageCache()
        self._area = area
        self._scale = scale
        self._camera = self._camera_at(min(1, scale))  # enlarging comes last

    def at(self, tick: int, has_outlines: bool = False, each: _EachPatch = iter) -> Image.Image:
        image = Image.new("RGBA", self._camera.dots)
        for corner in each(self._corners()):
            image.paste(self._patch(corner).image_at(tick), corner)
        if self._scale > 1:
            image = scaled(image, self._scale)
        if has_outlines:
            shapes = (shape for shape in self._parts.shapes.shapes if shape.edge != "dashed")
            draw_shapes(image, shapes, self._camera_at(self._scale))
        return image

    def timings(self) -> set[Timing]:
        """Of all that moves in it."""
        return {timing for corner in self._corners() for timing in self._patch(corner).timings}

    def _corners(self) -> list[Point]:
        width, height = self._camera.dots
        return list(product(range(0, width, _PATCH), range(0, height, _PATCH)))

    def _patch(self, corner: Point) -> Compositor:
        (left, top), (width, height), scale, _ = self._camera
        x, y = corner
        size = min(_PATCH, width - x), min(_PATCH, height - y)
        camera = Camera((left + x, top + y), size, scale)
        return Compositor(camera, None, self._parts.all_layers, self._images)

    def _camera_at(self, scale: float) -> Camera:
        size = scaled_size((self._area.width, self._area.height), scale)
        dots = Camera((0, 0), size, scale).project(self._area)
        return Camera((dots.x, dots.y), size, scale)


def render_map(
    document: MapDocument, tick: int = 0, scale: float = 1, area: Rect | None = None
) -> Image.Image:
    """A map, or an area of its pixels, as an RGBA picture. A tick is a millisecond."""
    area = Rect(*area) if area else pictured_area(document)
    if not (scale > 0 and area.width > 0 and area.height > 0):
        raise EditorError("a picture's scale, width and height must be more than 0")
    require_fit((area.width, area.height), scale, "scale")
    return MapImage(document, document.origin.home or Path("map"), area, scale).at(tick)


def pictured_area(document: MapDocument) -> Rect:
    """The map's own, with room for its layers' offsets, as Tiled gives it."""
    area = document.area
    if document.spec.infinite and (filled := list(_filled_areas(document))):
        area = document.in_pixels(Rect.union(filled))
    offsets = [each.offset for each in document.placements if each.spec.type != "group"]
    xs, ys = zip((0, 0), *offsets, strict=True)
    least = area.moved(math.floor(min(xs)), math.floor(min(ys)))
    return Rect.union([least, area.moved(math.ceil(max(xs)), math.ceil(max(ys)))])


def _filled_areas(document: MapDocument) -> Iterator[Rect]:
    for layer in document.layers:
        for chunk in layer.tiles.chunks if layer.tiles else ():
            unpacked = schema.Chunk(*chunk.area, array("I", b"".join(chunk.rows)))
            if not chunk.is_blank and (area := filled_area(layer.spec, unpacked)):
                yield area
