"""The half of a map's plane that is about where objects are: finding, moving and copying them."""

from abc import ABC
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Self

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural
from tui_editor.core.maps.changes.objects import clips
from tui_editor.core.maps.changes.objects.clips import (
    CopiedObjects,
    LooseObject,
    ObjectClip,
    PreferredLayer,
)
from tui_editor.core.maps.changes.objects.shaping import Shaper
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.editor.layers.names import is_locked
from tui_editor.core.maps.formats.inheritance import class_of, made_from
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.scene.plane import Edges, Plane, Thing, ThingLayer, ThingRef, rows_by_layer
from tui_editor.core.tiled.maps import ResolvedObject, nearest
from tui_editor.core.tiled.placing import object_bounds, placed_points

from .index import ObjectIndex
from .other_maps import OtherMaps
from .outlines import touches

_SORTED_AT_MOST = 500  # of the objects in one area; more than that are only ever selected together


class LayoutPlane(Plane[ObjectClip], ABC):
    """Its layers are all of the map's, though only object layers have rows."""

    noun = "map"
    title = "this map"

    def __init__(
        self,
        document: MapDocument,
        index: ObjectIndex,
        other_maps: OtherMaps,
        shown: frozenset[int],
        chosen: int,
    ) -> None:
        self.document = document
        self.assets = index.assets
        self.index = index
        self.other_maps = other_maps
        self.chosen_layer = chosen
        self.bounds = document.area
        self.is_endless = document.spec.infinite
        self.layers = [
            ThingLayer(
                "object",
                len(layer.objects),
                is_hidden=place not in shown,
                is_locked=bool(layer.objects) and is_locked(document, place),
            )
            for place, layer in enumerate(document.layers)
        ]
        self._shown = shown

    # What is on it

    def instance(self, ref: ThingRef) -> MapObject:
        return self.document.layers[ref.layer].objects[ref.row]

    def resolved(self, ref: ThingRef) -> ResolvedObject:
        return self.assets.resolved(self.instance(ref).spec)

    def shaper(self, ref: ThingRef) -> Shaper:
        return Shaper(self.instance(ref), self.assets)

    def thing(self, ref: ThingRef) -> Thing:
        resolved = self.resolved(ref)
        spec, area = resolved.spec, self._bounds_of(resolved, ref.layer)
        problem = "its template is missing or damaged" if resolved.problem else ""
        return Thing(
            area, spec.name, class_of(resolved), spec.values(), problem, made_from(resolved)
        )

    def area(self, ref: ThingRef) -> Rect:
        return self._bounds_of(self.resolved(ref), ref.layer)

    def _bounds_of(self, resolved: ResolvedObject, layer: int) -> Rect:
        return object_bounds(resolved, self.document.placements[layer].offset)

    def edges(self, layer: int) -> Sequence[Edges]:
        return self.index.edges(self.document, layer)

    def types(self, layer: int) -> Sequence[Hashable]:
        """By class, or else by what they are made from."""
        examples = self.index.examples_of(self.document).by_object
        listed = (examples[each] for each in self.document.layers[layer].objects)
        return [each.class_ or (each.name, each.made_from) for each in listed]

    def likeliest(self, refs: list[ThingRef], area: Rect) -> list[ThingRef]:
        """The smallest first, so that a zone hides nothing; but no tile before one in front."""
        refs = [ref for ref in refs if self._touches(ref, area)]
        if len(refs) > _SORTED_AT_MOST:
            return refs
        ranks, largest_tile = {}, 0
        for ref in sorted(refs, key=self._depth, reverse=True):
            spec, (_, _, width, height) = self.resolved(ref).spec, self.area(ref)
            if spec.gid and spec.visible is not False:
                largest_tile = max(largest_tile, width * height)
            ranks[ref] = (
                spec.visible is False or self.layers[ref.layer].is_locked,
                largest_tile if spec.gid else width * height,
            )
        return sorted(ranks, key=ranks.__getitem__)

    def _touches(self, ref: ThingRef, area: Rect) -> bool:
        left, top, right, bottom = self.edges(ref.layer)[ref.row]
        if area.x <= left and area.y <= top and right <= area.right and bottom <= area.bottom:
            return True
        return touches(self.resolved(ref), self.document.placements[ref.layer].offset, area)

    def _depth(self, ref: ThingRef) -> tuple[int, float, int]:
        y = self.instance(ref).spec.y if self.is_top_down(ref.layer) else 0
        return ref.layer, y, ref.row

    def is_top_down(self, layer: int) -> bool:
        """Whether it draws its objects by their y, whatever their order."""
        return self.document.layers[layer].spec.draworder != "index"

    def points(self, ref: ThingRef) -> Sequence[Point]:
        spec, offset = self.resolved(ref).spec, self.document.placements[ref.layer].offset
        points = [] if spec.gid else placed_points(spec, offset)
        return [(nearest(x), nearest(y)) for x, y in points]

    # Edits

    def with_document(self, document: MapDocument) -> Self:
        new_layers = range(len(self.layers), len(document.layers))
        shown = self._shown.union(new_layers)
        return type(self)(document, self.index, self.other_maps, shown, self.chosen_layer)

    def with_objects(self, by_layer: Mapping[int, Iterable[MapObject]]) -> Self:
        document = self.document
        for index, objects in by_layer.items():
            document = document.with_layer(index, document.layers[index].with_objects(objects))
        return self.with_document(document)

    def with_each(self, refs: Iterable[ThingRef], change: Callable[[ThingRef], MapObject]) -> Self:
        by_layer = {}
        for layer, rows in rows_by_layer(refs).items():
            objects = by_layer[layer] = list(self.document.layers[layer].objects)
            for row in rows:
                objects[row] = change(ThingRef(layer, row))
        return self.with_objects(by_layer)

    def moved(self, shifts: Mapping[ThingRef, Point]) -> Self:
        return self.with_each(shifts, lambda ref: self.instance(ref).moved(*shifts[ref]))

    def resized(self, areas: Mapping[ThingRef, Rect]) -> Self:
        return self.with_each(
            areas, lambda ref: self.shaper(ref).with_edges_moved(self.area(ref), areas[ref])
        )

    def removed(self, refs: Collection[ThingRef]) -> Self:
        by_layer = {}
        for layer, rows in rows_by_layer(refs).items():
            objects, gone = self.document.layers[layer].objects, set(rows)
            by_layer[layer] = [each for row, each in enumerate(objects) if row not in gone]
        return self.with_objects(by_layer)

    def restacked(self, layer: int, order: Sequence[int]) -> Self:
        objects = self.document.layers[layer].objects
        return self.with_objects({layer: [objects[row] for row in order]})

    def with_point_moved(self, ref: ThingRef, index: int, shift: Point) -> Self:
        return self.with_each([ref], lambda _: self.shaper(ref).with_point_moved(index, shift))

    def with_point_added(self, ref: ThingRef, index: int) -> Self:
        return self.with_each([ref], lambda _: self.shaper(ref).with_point_added(index))

    def without_point(self, ref: ThingRef, index: int) -> Self:
        return self.with_each([ref], lambda _: self.shaper(ref).without_point(index))

    # Clips

    def open_layers(self) -> list[int]:
        """Those that new objects may go to: the chosen one, then the shown ones from the front."""
        layers = [
            index for index in self.front_to_back() if self.document.layers[index].holds_objects
        ]
        return sorted(
            layers,
            key=lambda index: (
                index != self.chosen_layer,
                index not in self._shown,
                is_locked(self.document, index),
            ),
        )

    def added(self, clip: ObjectClip, corner: Point) -> Self:
        layers = self.open_layers()
        return self.with_document(clips.with_clip(self.document, self.assets, clip, corner, layers))

    def copied(self, refs: Collection[ThingRef], corner: Point) -> CopiedObjects:
        objects = []
        for layer, rows in sorted(rows_by_layer(refs).items()):
            shift = clips.shift_between(self.document.placements[layer].offset, corner)
            source = self.document.layers[layer]
            objects += [
                LooseObject(source.objects[row], shift, PreferredLayer(source.name, layer))
                for row in rows
            ]
        return CopiedObjects(objects, self.assets, self.chosen_layer)

    def clip_from(self, clipboard: object) -> ObjectClip | None:
        """Each goes to a layer of the same name, unless another has been chosen since the copy."""
        if not isinstance(clipboard, CopiedObjects):
            return None
        clip = clips.clip_for(clipboard, self.document, self.assets)
        has_chosen = clipboard.chosen_layer != self.chosen_layer
        if clip.is_from_here and has_chosen and self.chosen_layer in self.open_layers():
            return clip._replace(objects=[loose._replace(preferred=None) for loose in clip.objects])
        return clip

    def remark_on(self, clip: ObjectClip) -> str:
        if not clip.cleared:
            return ""
        return f"cleared {plural(clip.cleared, 'reference')} to what is in the other map"

    def rectangle(self, size: Point) -> ObjectClip:
        return ObjectClip([LooseObject(self.document.new_object(width=size[0], height=size[1]))])
