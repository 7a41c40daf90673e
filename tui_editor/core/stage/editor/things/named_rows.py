"""The part of a screen's plane that has its things' names, classes, flips and properties."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.memo import Memo
from tui_editor.core.base.text import folded, plural, shortened
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.properties.named_plane import Detail, NamedPlane, Owner
from tui_editor.core.scene.properties.values import TEXT, ThingProperty, Value, ValueType
from tui_editor.core.scene.properties.vocabulary import Vocabulary
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.door_ends import DOOR_KEY
from tui_editor.core.stage.model.screen import Box, Placed, Row, Screen
from tui_editor.core.stage.model.thing_data import FLIP_NAMES, ThingData

from .property_tree import (
    STORED_TYPES,
    Properties,
    thing_properties,
    with_property,
    without_property,
)
from .stage_words import NamedThing, StageWords, directory_vocabulary, type_name
from .thing_words import ROLE_EFFECTS, ROLE_NAMES, classes_of_boxes


class NamedRows(NamedPlane[Screen]):
    """An object has its type's properties, except where it has its own.

    Thousands of things may share their data. What is worked out from it is worked out once, and
    they still share it after an edit, so that it is checked and compared only once too.
    """

    can_lengthen_lists = True
    has_typed_properties = True

    def __init__(self, stage: Stage, memo: Memo) -> None:
        self._stage = stage
        self._memo = memo  # the tab's, so that an edit keeps what still holds
        self._listed: dict[tuple[int | None, int], Sequence[ThingProperty]] = {}

    @abstractmethod
    def row(self, ref: ThingRef) -> Row: ...

    @abstractmethod
    def screen_of(self, ref: ThingRef) -> int: ...

    @abstractmethod
    def _with_rows(self, rows: Mapping[ThingRef, Row]) -> Self: ...

    def _row_of(self, owner: Owner) -> Row:
        assert isinstance(owner, ThingRef), "a screen has no wholes"
        return self.row(owner)

    def properties(self, owner: Owner) -> Sequence[ThingProperty]:
        row = self._row_of(owner)
        key = _type_of(row), id(row.data)
        if key not in self._listed:
            self._listed[key] = thing_properties(row.properties, self._inherited(row))
        return self._listed[key]

    def _inherited(self, row: Row) -> Properties:
        entry = self._stage.manifest.objects.get(row.type) if isinstance(row, Placed) else None
        return entry.properties if entry else {}

    def class_of(self, owner: Owner) -> str:
        row = self._row_of(owner)
        return row.class_name or type_name(self._stage.manifest, _type_of(row))

    def details(self, ref: ThingRef) -> Sequence[Detail]:
        row, manifest = self.row(ref), self._stage.manifest
        at, size = super().details(ref)
        if isinstance(row, Box):
            return [Detail("is", ROLE_NAMES[manifest.walker.role_of(row)], "class"), at, size]
        page = f"object {row.type}" if row.type in manifest.objects else ""
        return [
            Detail("type", manifest.name_of(row.type), page),
            at,
            Detail("flip", FLIP_NAMES.get(row.flip, "no"), "flip"),
            Detail("start", str(row.start), "start"),
        ]

    # What may be typed

    def vocabularies(self) -> Iterator[Vocabulary]:
        yield self._stage_words().vocabulary
        yield self._memo(directory_vocabulary)(self._stage.manifest)

    def _stage_words(self) -> StageWords:
        return self._memo(StageWords)().updated(self._stage)

    def value_types(self) -> Mapping[str, ValueType]:
        return STORED_TYPES

    def type_of_key(self, key: str) -> ValueType | None:
        return TEXT if key == DOOR_KEY else None

    def value_from(self, text: str, type_: ValueType) -> Value:
        if type_.base not in STORED_TYPES:
            raise EditorError(f"holds a {type_.base} value; 'set-as' can replace that")
        return super().value_from(text, type_)

    def special_classes(self, owners: Sequence[Owner]) -> Iterable[tuple[str, str]]:
        has_boxes = any(isinstance(self._row_of(owner), Box) for owner in owners)
        return classes_of_boxes(self._stage.manifest.walker) if has_boxes else ()

    def special_keys(self) -> Iterable[tuple[str, str]]:
        return [(DOOR_KEY, "makes it a door to the thing with this name")]

    def special_values(self, owner: Owner, key: str, typed: str) -> Iterator[tuple[str, str]]:
        own = self._row_of(owner).data
        for thing in self._stage_words().named_from(typed) if key == DOOR_KEY else ():
            if thing.data != own:
                yield thing.data.name, thing.whereabouts

    # What an edit leads to

    def remarks_on_name(self, refs: Collection[ThingRef], name: str) -> Iterator[str]:
        old_name = self.row(min(refs)).name
        if len(refs) == 1 and folded(old_name) not in ("", folded(name)):
            words = self._stage_words()
            if len(words.named(old_name)) == 1 and (doors := words.doors_to(old_name)):
                yield f"that leaves {plural(doors, 'door')} to '{shortened(old_name)}' with no end"

    def remarks_on_class(self, refs: Collection[ThingRef], class_: str) -> Iterator[str]:
        walker = self._stage.manifest.walker
        role, rows = walker.role_of_class(class_), map(self.row, refs)
        if any(isinstance(row, Box) and walker.role_of(row) != role for row in rows):
            yield f"now {ROLE_EFFECTS[role]}"

    def remarks_on_property(self, owner: Owner, entry: ThingProperty) -> Iterator[str]:
        if not (entry.key == DOOR_KEY and entry.text and isinstance(owner, ThingRef)):
            return
        row = self.row(owner)
        its_type = type_name(self._stage.manifest, _type_of(row))
        door = NamedThing(row.data, its_type, self.screen_of(owner))
        if end := self._stage_words().end_of_door(entry.text, door):
            yield f"it leads to the {end.whereabouts}"
        else:
            nothing = "nothing else" if folded(row.name) == folded(entry.text) else "nothing"
            yield f"{nothing} has that name yet"

    # Edits

    def with_properties(self, entries: Mapping[Owner, ThingProperty]) -> Self:
        def changes(row: Row, entry: ThingProperty) -> dict[str, object]:
            return {"properties": with_property(row.properties, self._inherited(row), entry)}

        return self._with_data(entries, changes)

    def without_properties(self, entries: Mapping[Owner, ThingProperty]) -> Self:
        return self._with_data(
            entries, lambda row, entry: {"properties": without_property(row.properties, entry)}
        )

    def renamed(self, refs: Collection[ThingRef], name: str) -> Self:
        return self._with_data(dict.fromkeys(refs), lambda *_: {"name": name})

    def reclassed(self, refs: Collection[ThingRef], class_: str) -> Self:
        return self._with_data(dict.fromkeys(refs), lambda *_: {"class": class_})

    def can_flip(self, ref: ThingRef) -> bool:
        return isinstance(self.row(ref), Placed)

    def flipped(self, refs: Collection[ThingRef], vertical: bool) -> Self:
        return self._with_data(
            dict.fromkeys(refs, "y" if vertical else "x"),
            lambda row, axis: {"flip": "".join(sorted(set(row.data.flip) ^ {axis}))},
        )

    def _with_data[T](
        self, values: Mapping[Any, T], changes: Callable[[Row, T], Mapping[str, object]]
    ) -> Self:
        """Each thing with the `changes` to its map that its value calls for."""
        made: dict[object, ThingData] = {}
        rows = {}
        for ref, value in values.items():
            row = self.row(ref)
            key = _type_of(row), id(row.data), value
            if key not in made:
                made[key] = row.data.with_entries(changes(row, value))
            rows[ref] = row.with_data(made[key])
        return self._with_rows(rows)


def _type_of(row: Row) -> int | None:
    return row.type if isinstance(row, Placed) else None
