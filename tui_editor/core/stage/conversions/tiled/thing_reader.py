"""What one of a map's objects has of its own, as the data of a row."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.stage.formats.folder import LEVEL_LIMIT, MANIFEST
from tui_editor.core.stage.model.door_ends import DOOR_KEY
from tui_editor.core.stage.model.thing_data import NO_DATA, ThingData
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.files import written_path
from tui_editor.core.tiled.maps import ResolvedObject, TiledMap
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.tilesets import Tile

from . import losses, round_trip
from .hints import KEY, folder_from, folder_of, hints_of, table_in, text_in, with_hints
from .object_properties import ObjectProperties
from .property_values import ValueReader, storable_text, xml_text
from .remainder import NO_REMAINDER, Remainder


class MapObjects:
    """The objects of all the maps, looked through only if a reference or a cut calls for it."""

    def __init__(self, maps: Sequence[TiledMap], *, share_screens: bool) -> None:
        self._maps = maps
        self._share_screens = share_screens

    def first_id(self, source: TiledMap) -> int:
        """What is added to a map's ids, so that two maps on one screen have none in common."""
        return sum(map(self.last_id, self._earlier(source)))

    def last_id(self, source: TiledMap) -> int:
        """With one for each object of a map so old that they have none."""
        specs = self._specs[source]
        return max((spec.id for spec in specs), default=0) + sum(not spec.id for spec in specs)

    def name_of(self, source: TiledMap, number: int) -> str:
        return self._names[source].get(number, "")

    def is_only_one(self, name: str) -> bool:
        return self._name_counts[name] == 1

    def _earlier(self, source: TiledMap) -> Sequence[TiledMap]:
        return self._maps[: self._maps.index(source)] if self._share_screens else ()

    @cached_property
    def _specs(self) -> dict[TiledMap, list[schema.ObjectSpec]]:
        return {
            source: [
                source.resolved(spec).spec for layer in source.layers for spec in layer.spec.objects
            ]
            for source in self._maps
        }

    @cached_property
    def _names(self) -> dict[TiledMap, dict[int, str]]:
        specs = self._specs.items()
        return {source: {spec.id: spec.name for spec in found} for source, found in specs}

    @cached_property
    def _name_counts(self) -> Counter[str]:
        return Counter(spec.name for found in self._specs.values() for spec in found if spec.name)


class ThingReader:
    """Read all of a map's objects, and then `finish` each: a later one may refer to an earlier."""

    def __init__(
        self,
        source: TiledMap,
        screens: int,
        everything: MapObjects,
        properties: ObjectProperties,
        conversion: Conversion,
    ) -> None:
        self._map, self._everything = source, everything
        self._properties, self._conversion = properties, conversion
        self._is_export = round_trip.is_export(source)
        self._last_exported = round_trip.number(source.spec.values(), round_trip.LAST_ID) or 0
        self._room = screens * LEVEL_LIMIT
        self._references: Counter[int] = Counter()
        self._kept_ids: set[int] = set()

    def read(self, resolved: ResolvedObject, tile: Tile | None = None) -> ThingData:
        spec = resolved.spec
        class_name = spec.class_name or (self._properties.class_of(tile) if tile else "")
        if not (spec.name or class_name or spec.properties):
            return NO_DATA
        remainder = Remainder.of(spec) if spec.properties else NO_REMAINDER
        stored = remainder.row
        properties, hints = self._properties_and_hints(resolved, tile, remainder)
        fields = {
            "name": _restored(spec.name, stored.name),
            "class": _restored(class_name, stored.class_name),
            "properties": properties,
        }
        entries = {key: value for key, value in fields.items() if value}
        for key, value in stored.entries.items():
            has_field = key in fields or (tile and key == "flip")
            if not (has_field and value):
                entries.setdefault(key, value)
        if hints:
            entries[KEY] = hints
        elif hints_of(stored):
            del entries[KEY]
        self._make_room(entries)
        return ThingData(entries) if entries else NO_DATA

    def finish(self, data: ThingData, number: int) -> ThingData:
        """`number` is the object's id."""
        if number in self._references:
            return with_hints(data, id=self._first_id + number)
        return data

    def in_pieces(self, data: ThingData, number: int) -> ThingData:
        """For a thing that became several rows, whose pieces are known by their one id."""
        if self._is_export:
            return data
        return with_hints(data, id=self._first_id + (number or next(self._spare_ids)))

    def note_kept(self, number: int) -> None:
        self._kept_ids.add(number)

    def note_references(self) -> None:
        missing = self._references.keys() - self._kept_ids
        self._conversion.lose(losses.NO_TARGET, sum(self._references[each] for each in missing))

    @cached_property
    def _first_id(self) -> int:
        return 0 if self._is_export else self._everything.first_id(self._map)

    @cached_property
    def _spare_ids(self) -> count[int]:
        return count(self._everything.last_id(self._map), -1)

    def _properties_and_hints(
        self, resolved: ResolvedObject, tile: Tile | None, remainder: Remainder
    ) -> tuple[dict[str, Any], dict[Any, Any]]:
        spec, stored = resolved.spec, remainder.row
        hints = hints_of(stored)
        if remainder.id != spec.id:
            hints.pop("id", None)
        # What an export wrote is whole, whichever project it has come to lie in.
        takes_defaults = not 0 < spec.id <= self._last_exported
        tree = self._properties.of_object(resolved, tile, takes_defaults=takes_defaults)
        if not (tree or stored.properties):
            return {}, hints
        folder = self._folder_of(remainder)
        reader = ValueReader(folder, self._id_referred_to)
        values, types = self._values_and_types(tree, spec, remainder, reader)
        if types:
            hints["types"] = types
        elif table_in(hints, "types"):
            del hints["types"]
        # An export that was moved has lost its files, and the stage knows best where they are.
        has_paths = reader.has_paths or (remainder.folder and os.path.isdir(folder))
        if has_paths and folder.resolve() != folder_of(stored, self._conversion.dest):
            hints["folder"] = storable_text(written_path(folder, self._conversion.dest / MANIFEST))
        return values, hints

    def _values_and_types(
        self,
        tree: Sequence[ResolvedProperty],
        spec: schema.ObjectSpec,
        remainder: Remainder,
        reader: ValueReader,
    ) -> tuple[dict[str, Any], dict[Any, Any]]:
        """Those that are untouched since an export are as the stage had them."""
        stored, old_types = remainder.row.properties, table_in(hints_of(remainder.row), "types")
        untouched = self._untouched(spec, remainder) if stored else set()
        changed = stored.keys() - untouched
        values = {name: value for name, value in stored.items() if name in untouched}
        types = {name: hint for name, hint in old_types.items() if name not in changed}
        for entry in tree:
            name = storable_text(entry.spec.name)
            if name in untouched:
                continue
            self._properties.note_undefined(entry)
            door = self._door_target(entry.spec)
            if door and self._everything.is_only_one(door):
                values[name], types[name] = storable_text(door), "object"
                continue
            values[name], hint = reader.value_and_hint(entry)
            if hint := hint or _surviving_hint(old_types.get(name), entry, remainder):
                types[name] = hint
        order = spec.entries() if self._is_export else ()
        return {name: values[name] for name in order if name in values} | values, types

    def _untouched(self, spec: schema.ObjectSpec, remainder: Remainder) -> set[str]:
        """A reference may be as it was while its object has been renamed or removed."""
        found, stored = round_trip.user_properties(spec.entries()), remainder.row.properties
        untouched = remainder.untouched(found, self._map.path.parent)
        for name in untouched & found.keys():
            number = found[name].scalar()
            if found[name].type != "object" or type(number) is not int or not number:
                continue
            if stored[name] == number:
                self._id_referred_to(number)
            elif xml_text(str(stored[name])) != self._everything.name_of(self._map, number):
                untouched.remove(name)
        return untouched

    def _folder_of(self, remainder: Remainder) -> Path:
        """Where the row's paths are to start."""
        if remainder.folder:
            return folder_from(self._map.path.parent, remainder.folder)
        return self._conversion.source.parent

    def _door_target(self, entry: schema.Property) -> str:
        """The name of the object that a door refers to, if it is one and that has a name."""
        number = entry.scalar() if (entry.name, entry.type) == (DOOR_KEY, "object") else None
        return self._everything.name_of(self._map, number) if type(number) is int and number else ""

    def _id_referred_to(self, number: int) -> int:
        self._references[number] += 1
        return self._first_id + number

    def _make_room(self, entries: Mapping[Any, Any]) -> None:
        """A class's defaults are copied into every row, so a small map could fill the memory."""
        self._room -= len(msgspec.msgpack.encode(entries))
        if self._room < 0:
            raise FormatError(
                f"its objects' properties are over the limit of {LEVEL_LIMIT:,} bytes a screen"
            )


def _surviving_hint(old: object, entry: ResolvedProperty, remainder: Remainder) -> object:
    """Without its project, Tiled saves an enum's value and forgets the enum's name."""
    type_shown, _ = remainder.shown.get(entry.spec.name, ("", None))
    return old if text_in(old, "enum") and entry.type == type_shown else None


def _restored(text: str, stored: str) -> str:
    return stored if stored and text == xml_text(stored) else storable_text(text)
