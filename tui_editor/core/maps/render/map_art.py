"""A map as a picture's layers and shapes, from the back.

Parallax is left out, as Tiled's rasterizer leaves it: each layer lies where it is edited.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from PIL import Image

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.memo import last_result
from tui_editor.core.graphics.artwork import ArtLayer, Figure, Figures, TileLayer, Wallpaper
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Shape, Shapes
from tui_editor.core.graphics.pixels.drawn_layers import DrawnLayers
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.model.tiles import TileChunk, Tiles
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import PlacedLayer, Tint
from tui_editor.core.tiled.poses import tinted

from .art import StillArt, file_name, missing_art
from .object_layers import ObjectLayerArt, ObjectStyle
from .object_shapes import ink_of
from .tile_art import TileArt


class MapParts(NamedTuple):
    ground: Figures  # its background colour
    layers: dict[int, ArtLayer]  # by their indexes in the map
    shapes: Shapes
    shapes_by_layer: dict[int, list[Shape]]  # a shape for each of a layer's objects

    @property
    def all_layers(self) -> tuple[ArtLayer, ...]:
        return self.ground, *self.layers.values()


class MapArt:
    """One map, through its edits. Whatever an edit leaves alone stays the very same object."""

    def __init__(self, assets: Assets, void: int | None, draws_text: bool = False) -> None:
        """`void` is the colour of a map that has no background colour; None leaves it clear."""
        self.unreadable: set[str] = set()  # the names of files, as they are found to be so
        self.parts = last_result(self._parts)
        self._has_read_a_view = False
        self._assets = assets
        self._void = void
        self._draws_text = draws_text
        self._tile_arts: dict[tuple[Point, Tint], TileArt] = {}
        self._kept: dict[Hashable, Any] = {}
        self._kept_earlier: dict[Hashable, Any] = {}
        self._joined = last_result(_joined)

    def read_first_view(self, parts: MapParts, camera: Camera) -> None:
        """Read the first view's tiles before they are drawn, so that damage is known by then."""
        if not self._has_read_a_view:
            self._has_read_a_view = True
            tile_layers = [each for each in parts.all_layers if isinstance(each, TileLayer)]
            DrawnLayers().of(tile_layers, camera)

    def block(self, document: MapDocument, index: int, block: TileChunk) -> TileLayer:
        """Some tiles as they would look on one of the layers."""
        return self._tile_layer(document, document.placements[index], [block])

    def _parts(self, document: MapDocument, shown: Collection[int]) -> MapParts:
        self._kept_earlier, self._kept = self._kept, {}
        layers: dict[int, ArtLayer] = {}
        shapes: dict[int, list[Shape]] = {}
        object_layers = 0
        for index, placement in enumerate(document.placements):
            layer = document.layers[index]
            if layer.holds_objects:
                art = self._objects(layer, placement, ink_of(layer.spec, object_layers))
                object_layers += 1
                if index in shown:
                    art.update(layer)
                    layers[index], shapes[index] = art.figures, art.shapes
            elif index in shown and layer.tiles:
                layers[index] = self._tiles(document, placement, layer.tiles)
            elif index in shown and layer.spec.type == "imagelayer" and layer.spec.has_picture:
                layers[index] = self._picture(document, placement, layer)
        return MapParts(self._ground(document), layers, self._joined(*shapes.values()), shapes)

    def _keep[T](self, key: Hashable, make: Callable[[], T]) -> T:
        """What the latest parts had under this key, or else something new."""
        if key not in self._kept:
            self._kept[key] = self._kept_earlier.get(key) or make()
        kept: T = self._kept[key]
        return kept

    def _ground(self, document: MapDocument) -> Figures:
        colour, area = document.spec.backgroundcolor, document.area
        if not colour and self._void is not None:
            colour = f"{self._void:06x}"

        def make() -> Figures:
            fill = StillArt(Image.new("RGBA", (1, 1), schema.channels(colour)))
            return Figures([Figure(fill, area)] if colour else [])

        return self._keep((colour, area), make)

    def _objects(self, layer: Layer, placement: PlacedLayer, ink: int) -> ObjectLayerArt:
        style = ObjectStyle(placement.offset, placement.tint, ink, self._draws_text)
        return self._keep(
            (layer.frame, style), lambda: ObjectLayerArt(self._assets, style, self.unreadable)
        )

    def _tiles(self, document: MapDocument, placement: PlacedLayer, tiles: Tiles) -> TileLayer:
        key = (tiles, placement.shift, placement.tint, document.spec.renderorder)
        return self._keep(key, lambda: self._tile_layer(document, placement, tiles.chunks))

    def _tile_layer(
        self, document: MapDocument, placement: PlacedLayer, chunks: Sequence[TileChunk]
    ) -> TileLayer:
        grid, tint = key = (document.grid, placement.tint)
        if key not in self._tile_arts:
            self._tile_arts[key] = TileArt(self._assets.gids, grid, tint, self.unreadable)
        order = document.spec.renderorder
        steps = (-1 if order.startswith("left") else 1, -1 if order.endswith("up") else 1)
        return TileLayer(self._tile_arts[key], chunks, placement.shift, steps)

    def _picture(self, document: MapDocument, placement: PlacedLayer, layer: Layer) -> ArtLayer:
        key = (layer, placement.shift, placement.tint)
        figure = self._keep(key, lambda: self._picture_figure(placement, document.grid))
        place, whole, spec = figure.area, document.area, layer.spec
        if figure.art is missing_art() or not (spec.repeatx or spec.repeaty):
            return self._keep(figure, lambda: Figures([figure]))
        if spec.repeatx:
            place = place._replace(x=whole.x, width=whole.width)
        if spec.repeaty:
            place = place._replace(y=whole.y, height=whole.height)
        return Wallpaper(figure, place)

    def _picture_figure(self, placement: PlacedLayer, grid: Point) -> Figure:
        """A missing picture is marked at its corner, since it might cover all that is behind it."""
        try:
            image = self._assets.library.picture(placement.spec, self._assets.path)
        except FormatError:
            self.unreadable.add(file_name(placement.spec.image))
            return Figure(missing_art(), Rect(*placement.shift, 2 * grid[0], 2 * grid[1]))
        return Figure(StillArt(tinted(image, placement.tint)), Rect(*placement.shift, *image.size))


def _joined(*shapes: list[Shape]) -> Shapes:
    return Shapes(list(chain.from_iterable(shapes)))


def absent_files(tilesets: list[schema.TilesetSpec], assets: Assets) -> set[str]:
    """The names of the tilesets that can't be read, and of their sheets that aren't there."""
    names = set()
    for entry in tilesets:
        written = entry.source
        try:
            tileset = assets.library.tileset(entry, assets.path)
            if written := tileset.spec.image:
                assets.library.find(written, tileset.path)
        except FormatError:
            names.add(file_name(written))
    return names
