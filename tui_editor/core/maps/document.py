"""A Tiled map as a document: its file's own text, with the edits spliced in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple, Self

from tui_editor.core.base.blob import Blob, require_within
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.documents.origin import Origin
from tui_editor.core.tiled.files import MAP_LIMIT
from tui_editor.core.tiled.maps import NO_GROUP, PlacedLayer, require_unpackable
from tui_editor.core.tiled.schema import LayerSpec, MapSpec, shaped

from .formats.layers import Layer
from .formats.map_file import Envelope, decode_map
from .formats.objects import MapObject
from .formats.parts import WrittenPart
from .formats.syntax.json_nodes import JsonNode
from .formats.syntax.nodes import Fields, Node
from .formats.tile_text import TileText
from .model.tiles import TileChunk, Tiles

NewLayer = Literal["layer", "objectgroup", "group"]
Siblings = list[Layer]


class _Listed(NamedTuple):
    layer: Layer
    placement: PlacedLayer
    path: tuple[int, ...]  # its index in each group, from the outermost


@dataclass(frozen=True, eq=False, repr=False)
class MapDocument(WrittenPart[MapSpec]):
    """It knows no path, so its tilesets and templates are looked up through `Assets`."""

    envelope: Envelope
    frame: Node
    spec: MapSpec
    top_layers: tuple[Layer, ...]  # those in no group, from the back
    origin: Origin = field(default_factory=Origin)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        document = cls(*decode_map(data))
        document.__dict__["blob"] = Blob.of(data)  # which saves joining it again
        return document

    @cached_property
    def blob(self) -> Blob:
        return Blob(replace(self).encoded)  # a copy's, or only the collector could free the two

    def encoded(self) -> bytes:
        data = self.envelope.around(self.node)
        require_within(MAP_LIMIT, data, "the map")
        return data

    @property
    def node(self) -> Node:
        return self.frame.with_children("layers", [layer.node for layer in self.top_layers])

    def _replace(self, *, origin: Origin) -> Self:
        return replace(self, origin=origin)

    # What it holds

    @cached_property
    def _listing(self) -> list[_Listed]:
        return list(_listed(self.top_layers, NO_GROUP, ()))

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        """Every layer in file order, which is from the back. A group comes before its own."""
        return tuple(listed.layer for listed in self._listing)

    @cached_property
    def placements(self) -> tuple[PlacedLayer, ...]:
        """For each layer, the offset, tint and visibility that it has within its groups."""
        return tuple(listed.placement for listed in self._listing)

    @cached_property
    def objects(self) -> tuple[MapObject, ...]:
        """In file order, over all layers."""
        return tuple(chain.from_iterable(layer.objects for layer in self.layers))

    @property
    def is_json(self) -> bool:
        return isinstance(self.frame, JsonNode)

    @property
    def grid(self) -> Point:
        """A tile's size in pixels."""
        return self.spec.tilewidth, self.spec.tileheight

    @cached_property
    def cells(self) -> Rect:
        """Its extent in tiles. An infinite map's is that of its chunks."""
        tiles = [layer.tiles for layer in self.layers if layer.tiles and self.spec.infinite]
        if filled := [each.bounds for each in tiles if each.bounds]:
            return Rect.union(filled)
        return Rect(0, 0, max(1, self.spec.width), max(1, self.spec.height))

    @property
    def area(self) -> Rect:
        """Its extent in pixels."""
        return self.in_pixels(self.cells)

    def in_pixels(self, cells: Rect) -> Rect:
        return cells.scaled(self.grid)

    # Edits

    def with_frame(self, frame: Node) -> Self:
        spec = shaped(frame.bare().tree(), MapSpec)
        if spec.tilesets == self.spec.tilesets:
            spec.tilesets = self.spec.tilesets  # the same object, by which `Assets` are kept
        return replace(self, frame=frame, spec=spec)

    def with_top_layers(self, layers: Sequence[Layer]) -> Self:
        return replace(self, top_layers=tuple(layers))

    def with_siblings(self, index: int, change: Callable[[Siblings, int], object]) -> Self:
        """`change` alters the list of layers that one is in, and is told its place there."""
        return self.with_top_layers(_changed(self.top_layers, self._listing[index].path, change))

    def with_layer(self, index: int, layer: Layer) -> Self:
        def put(siblings: Siblings, place: int) -> None:
            siblings[place] = layer

        return self if layer is self.layers[index] else self.with_siblings(index, put)

    def with_tiles(self, index: int, tiles: Tiles) -> Self:
        document = self.with_layer(index, self.layers[index].with_tiles(tiles))
        if tiles.growth:
            document._require_unpackable()
        return document

    def _require_unpackable(self, *more: Rect) -> None:
        chunks = (chunk for layer in self.layers if layer.tiles for chunk in layer.tiles.chunks)
        require_unpackable([*more, *(chunk.area for chunk in chunks)])

    def with_new_layer(self, tag: NewLayer, name: str, above: int | None = None) -> Self:
        """A blank layer, just in front of another or else of all."""
        document, fields = self, dict[str, object](name=name)
        if self.spec.nextlayerid or any(layer.spec.id for layer in self.layers):
            new_id = max([self.spec.nextlayerid, *(layer.spec.id + 1 for layer in self.layers)])
            document = self._with_counter("nextlayerid", new_id + 1)
            fields["id"] = new_id
        node = self._blank_tile_layer(fields) if tag == "layer" else self.frame.new(tag, fields)
        layer = Layer.of(node, self.spec)
        if above is None:
            return document.with_top_layers([*self.top_layers, layer])
        return document.with_siblings(above, lambda siblings, at: siblings.insert(at + 1, layer))

    def _blank_tile_layer(self, fields: Fields) -> Node:
        """In the encoding of the map's other tile layers."""
        others = (layer.spec for layer in reversed(self.layers) if layer.tiles)
        model = next(others, LayerSpec(type="tilelayer", encoding="csv"))
        area = Rect(0, 0, self.spec.width, self.spec.height)
        size = {"width": area.width, "height": area.height}
        encoding = {"encoding": model.encoding, "compression": model.compression}
        node = self.frame.new("layer", {**fields, **size, **encoding})
        if self.spec.infinite:
            return (
                node.with_fields({"chunks": [], "startx": 0, "starty": 0}) if self.is_json else node
            )
        self._require_unpackable(area)
        rows = TileChunk.blank(area).rows
        return node.with_data(TileText.of(node, model, area, rows).written(rows)) if rows else node

    def new_object(self, **fields: object) -> MapObject:
        """One that is on no layer yet. A shape is `ellipse=True`, or `polygon=` its points."""
        return MapObject.new(self.frame, fields)

    @property
    def next_object_id(self) -> int:
        """0 for a map whose objects have no ids, which new ones then lack too."""
        highest = max((each.spec.id for each in self.objects), default=0)
        return max(self.spec.nextobjectid, highest + 1) if highest else self.spec.nextobjectid

    def with_new_objects(self, index: int, objects: Sequence[MapObject]) -> Self:
        """After a layer's last. They take the ids from `next_object_id` on."""
        first, layer = self.next_object_id, self.layers[index]
        numbered = [
            each.with_fields(id=number if first else None).copied()
            for number, each in enumerate(objects, first)
        ]
        document = self.with_layer(index, layer.with_objects([*layer.objects, *numbered]))
        return document._with_counter("nextobjectid", first + len(objects))

    def _with_counter(self, name: str, value: int) -> Self:
        """A map that doesn't state it is left so."""
        return self.with_fields(**{name: value}) if getattr(self.spec, name) else self


def _listed(
    layers: Sequence[Layer], group: PlacedLayer, path: tuple[int, ...]
) -> Iterator[_Listed]:
    for place, layer in enumerate(layers):
        listed = _Listed(layer, group.holding(layer.spec), (*path, place))
        yield listed
        yield from _listed(layer.layers, listed.placement, listed.path)


def _changed(
    layers: Sequence[Layer], path: Sequence[int], change: Callable[[Siblings, int], object]
) -> Siblings:
    siblings, (place, *within) = list(layers), path
    if within:
        group = siblings[place]
        siblings[place] = group.with_layers(_changed(group.layers, within, change))
    else:
        change(siblings, place)
    return siblings
