"""A map's objects as a plane."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.document import Map
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.scene.plane import Plane, Thing, ThingLayer, ThingRef, rows_by_layer
from tui_editor.core.tiled.placing import object_bounds


class MapPlane(Plane[Any]):
    noun = "map"
    title = "this map"

    def __init__(self, document: Map, assets: Assets, shown: frozenset[int]) -> None:
        self.document, self.assets, self._shown = document, assets, shown
        self.bounds = document.area
        self.is_endless = document.spec.infinite
        self.layers = [
            ThingLayer("object", len(layer.objects), index not in shown)
            for index, layer in enumerate(document.layers)
        ]

    def thing(self, ref: ThingRef) -> Thing:
        resolved, problem = self.assets.resolved(
            self.document.layers[ref.layer].objects[ref.row].spec
        )
        spec, area = (
            resolved.spec,
            object_bounds(resolved, self.document.placements[ref.layer].offset),
        )
        return Thing(area, spec.name, spec.class_name, spec.values(), problem, spec.shape)

    def moved(self, shifts: Mapping[ThingRef, Point]) -> Self:
        document = self.document
        for index, rows in rows_by_layer(shifts).items():
            objects = list(document.layers[index].objects)
            for row in rows:
                objects[row] = objects[row].moved(*shifts[ThingRef(index, row)])
            document = document.with_layer(index, document.layers[index].with_objects(objects))
        return type(self)(document, self.assets, self._shown)

    def resized(self, areas: Mapping[ThingRef, Rect]) -> Self:
        raise NotImplementedError

    def removed(self, refs: Collection[ThingRef]) -> Self:
        raise NotImplementedError

    def restacked(self, layer: int, order: Sequence[int]) -> Self:
        raise NotImplementedError

    def added(self, clip: Any, corner: Point) -> Self:
        raise NotImplementedError

    def copied(self, refs: Collection[ThingRef], corner: Point) -> object:
        raise NotImplementedError

    def clip_from(self, clipboard: object) -> Any:
        raise NotImplementedError

    def rectangle(self, size: Point) -> Any:
        raise NotImplementedError
