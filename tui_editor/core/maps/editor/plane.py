"""A map's objects as a plane, with their names and properties and those of the map and a layer."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import folded, is_number, plural, shortened
from tui_editor.core.editor.completion import paths_from
from tui_editor.core.maps.changes.objects.clips import ObjectClip
from tui_editor.core.maps.changes.objects.properties import with_value, without_value
from tui_editor.core.maps.formats.inheritance import object_properties, whole_properties
from tui_editor.core.maps.formats.parts import WrittenPart
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.properties.named_plane import Detail, NamedPlane, Owner
from tui_editor.core.scene.properties.values import ThingProperty, Value, ValueType, parsed, spelled
from tui_editor.core.scene.properties.vocabulary import Vocabulary
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.schema import Part

from .objects.examples import LAYER_FLAG, MAP_FLAG, count_wholes
from .objects.layout import LayoutPlane
from .objects.properties import chain_to, thing_properties, value_types

_TARGETS_OFFERED = 200


class MapPlane(LayoutPlane, NamedPlane[ObjectClip]):
    @property
    def wholes(self) -> Mapping[str, str]:
        if not self.layers:
            return {MAP_FLAG: "the map"}
        name = shortened(self.document.layers[self.chosen_layer].name)
        return {LAYER_FLAG: f"layer {name}", MAP_FLAG: "the map"}

    def properties(self, owner: Owner) -> Sequence[ThingProperty]:
        return thing_properties(self._tree(owner), self.assets)

    def _tree(self, owner: Owner) -> list[ResolvedProperty]:
        if isinstance(owner, ThingRef):
            return object_properties(self.resolved(owner), self.assets)
        whole = self.document if owner == MAP_FLAG else self.document.layers[self.chosen_layer]
        return whole_properties(whole.spec, self.assets)

    def details(self, ref: ThingRef) -> Sequence[Detail]:
        shaper, area = self.shaper(ref), self.area(ref)
        spec, (width, height) = shaper.spec, map(float, shaper.size)
        details = [Detail("at", f"{area.x},{area.y}", "move-to")]
        if spec.shape != "point":
            details.append(Detail("size", f"{spelled(width)}×{spelled(height)}", "size"))
        if points := shaper.points:
            details.append(Detail("points", f"{len(points):,}", "pick-point"))
        if shaper.angle:
            details.append(Detail("turned", f"{shaper.angle:g}°", "rotate"))
        if isinstance(spec.text, dict):
            details.append(Detail("text", shaper.text, "text"))
        if spec.template:
            details.append(Detail("from", spec.template))
        if spec.visible is False:
            details.append(Detail("shown", "no", "object-visible"))
        return [*details, Detail("layer", self.document.layers[ref.layer].name, "to-layer")]

    # What may be typed

    def vocabularies(self) -> Iterator[Vocabulary]:
        yield self.index.examples_of(self.document).vocabulary
        wholes = Vocabulary()
        specs = [self.document.spec, *(layer.spec for layer in self.document.layers)]
        count_wholes(wholes, specs, self.assets)
        yield wholes
        yield self.index.project_vocabulary
        yield self.other_maps.examples().vocabulary

    def value_types(self) -> Mapping[str, ValueType]:
        return value_types(self.assets)

    def default_members(self, entry: ThingProperty) -> Sequence[ThingProperty]:
        holder = Part(properties=chain_to(entry, self.assets))
        return thing_properties(whole_properties(holder, self.assets), self.assets)

    def value_from(self, text: str, type_: ValueType) -> Value:
        return self._id_meant(text.strip()) if type_.base == "object" else parsed(text, type_)

    def _id_meant(self, text: str) -> int:
        """An object is given by its id, or by a name that only it has."""
        word = text.removeprefix("#")
        if is_number(word):
            if int(word) and int(word) not in self._by_id:
                raise EditorError(f"takes an object, and this map has none with the id {word}")
            return int(word)
        ids = [
            id_ for id_, ref in self._by_id.items() if folded(self.thing(ref).label) == folded(text)
        ]
        if len(ids) == 1 or text.lower() in ("", "none"):
            return ids[0] if ids else 0
        if not self._by_id:
            raise EditorError("takes an object's id, and this map's objects have none")
        found = plural(len(ids), "object") if ids else "no object"
        raise EditorError(f"takes an object's id or name, and '{shortened(text)}' names {found}")

    @cached_property
    def _by_id(self) -> dict[int, ThingRef]:
        return {
            each.spec.id: ThingRef(index, row)
            for index, layer in enumerate(self.document.layers)
            for row, each in enumerate(layer.objects)
            if each.spec.id
        }

    def possible_values(self, type_: ValueType, typed: str) -> Iterable[tuple[str, str]]:
        if type_.base == "file":
            return [(choice.line, "") for choice in paths_from(self.assets.path.parent, typed)]
        if type_.base != "object":
            return super().possible_values(type_, typed)
        ids = [id_ for id_ in self._by_id if str(id_).startswith(typed)][:_TARGETS_OFFERED]
        return [(str(id_), self.described(self._by_id[id_])) for id_ in ids]

    def shown_value(self, entry: ThingProperty) -> str:
        if entry.type.base != "object":
            return entry.text
        if not entry.value:
            return "none"
        ref = self._by_id.get(entry.value) if isinstance(entry.value, int) else None
        return f"#{entry.text} {self.thing(ref).label if ref else '(gone)'}"

    # Edits

    def with_properties(self, entries: Mapping[Owner, ThingProperty]) -> Self:
        def change(owner: Owner, part: WrittenPart[Any]) -> WrittenPart[Any]:
            chain = chain_to(entries[owner], self.assets)
            return with_value(part, self._tree(owner), chain, self.assets.path)

        return self._with_owners(entries, change)

    def without_properties(self, entries: Mapping[Owner, ThingProperty]) -> Self:
        def change(owner: Owner, part: WrittenPart[Any]) -> WrittenPart[Any]:
            return without_value(part, self._tree(owner), entries[owner].path, self.assets.path)

        return self._with_owners(entries, change)

    def _with_owners(self, owners: Collection[Owner], change: Callable[[Owner, Any], Any]) -> Self:
        refs = [owner for owner in owners if isinstance(owner, ThingRef)]
        document = self.with_each(refs, lambda ref: change(ref, self.instance(ref))).document
        if LAYER_FLAG in owners:
            layer = document.layers[self.chosen_layer]
            document = document.with_layer(self.chosen_layer, change(LAYER_FLAG, layer))
        return self.with_document(change(MAP_FLAG, document) if MAP_FLAG in owners else document)

    def renamed(self, refs: Collection[ThingRef], name: str) -> Self:
        return self.with_each(refs, lambda ref: self.instance(ref).with_name(name))

    def reclassed(self, refs: Collection[ThingRef], class_: str) -> Self:
        return self.with_each(refs, lambda ref: self.instance(ref).with_class(class_))

    def can_flip(self, ref: ThingRef) -> bool:
        return self.shaper(ref).can_flip

    def flipped(self, refs: Collection[ThingRef], vertical: bool) -> Self:
        return self.with_each(refs, lambda ref: self.shaper(ref).flipped(vertical))
