"""One layer of a map: of tiles, of objects, a picture, or a group of others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from msgspec import structs

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.maps.model.tiles import Tiles
from tui_editor.core.tiled.schema import LayerSpec, MapSpec, Part, shaped

from .objects import MapObject
from .parts import WrittenPart
from .syntax.nodes import Node
from .tile_data import TileData


@dataclass(frozen=True, eq=False, repr=False)
class Layer(WrittenPart[LayerSpec]):
    frame: Node
    spec: LayerSpec
    objects: tuple[MapObject, ...] = ()
    layers: tuple[Layer, ...] = ()  # a group's, from the back
    tiles: Tiles | None = None
    _data: TileData | None = None
    _has_new_members: bool = False

    @classmethod
    def read(cls, node: Node, spec: LayerSpec, owner: MapSpec) -> Self:
        """`spec` is all that the node says."""
        try:
            data = TileData(node, spec, owner) if spec.type == "tilelayer" else None
        except FormatError as error:
            raise error.within(f"layer '{shortened(spec.name)}'") from None
        holds_objects, is_group = spec.type == "objectgroup", spec.type == "group"
        objects = _paired(node.children("objects"), spec.objects) if holds_objects else ()
        return cls(
            node,
            _bare(spec),
            objects=tuple(MapObject(*each) for each in objects),
            layers=read_layers(node, spec.layers, owner) if is_group else (),
            tiles=data.as_read if data else None,
            _data=data,
        )

    @classmethod
    def of(cls, node: Node, owner: MapSpec) -> Self:
        return cls.read(node, shaped(node.tree(), LayerSpec), owner)

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def holds_objects(self) -> bool:
        return self.spec.type == "objectgroup"

    @property
    def node(self) -> Node:
        if self._data and self.tiles:
            return self._data.written_into(self.frame, self.tiles)
        if not self._has_new_members:
            return self.frame
        if self.spec.type == "group":
            return self.frame.with_children("layers", [layer.node for layer in self.layers])
        return self._node_with_objects

    @cached_property
    def _node_with_objects(self) -> Node:
        return self.frame.with_children("objects", [each.frame for each in self.objects])

    def with_frame(self, frame: Node) -> Self:
        return replace(self, frame=frame, spec=_bare(shaped(frame.bare().tree(), LayerSpec)))

    def with_objects(self, objects: Iterable[MapObject]) -> Self:
        return replace(self, objects=tuple(objects), _has_new_members=True)

    def with_layers(self, layers: Iterable[Layer]) -> Self:
        return replace(self, layers=tuple(layers), _has_new_members=True)

    def with_tiles(self, tiles: Tiles) -> Self:
        """They must come from this layer's own by edits."""
        return self if tiles is self.tiles else replace(self, tiles=tiles)

    def prepare_for_painting(self) -> None:
        """Do now, on any thread, what would slow the first edit of a large layer's tiles."""
        if self._data and self.tiles:
            self._data.prepare(self.tiles)


def read_layers(parent: Node, specs: list[LayerSpec], owner: MapSpec) -> tuple[Layer, ...]:
    nodes = _paired(parent.children("layers"), specs)
    return tuple(Layer.read(node, spec, owner) for node, spec in nodes)


def _paired[SpecT: Part](nodes: Sequence[Node], specs: list[SpecT]) -> Iterable[tuple[Node, SpecT]]:
    if len(nodes) != len(specs):
        raise FormatError("it lists its layers, or a layer's objects, twice; remove one list")
    return zip(nodes, specs, strict=True)


def _bare(spec: LayerSpec) -> LayerSpec:
    return structs.replace(spec, objects=[], layers=[], chunks=[], data=None)
