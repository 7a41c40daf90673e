"""A plane whose things can be given names, classes and properties, and be flipped."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from tui_editor.core.scene.plane import Plane, ThingRef

from .values import PLAIN_TYPES, ThingProperty, Value, ValueType, parsed
from .vocabulary import Vocabulary

Owner = ThingRef | str  # what has properties: a thing, or one of the plane's `wholes`


class Detail(NamedTuple):
    """A row of the panel."""

    label: str
    value: str
    line: str = ""  # the command that changes it


class NamedPlane[ClipT](Plane[ClipT]):
    can_lengthen_lists = False  # by setting the member after the last

    @abstractmethod
    def properties(self, owner: Owner) -> Sequence[ThingProperty]:
        """Inherited ones too. A class or a list is followed by its members."""

    @property
    def wholes(self) -> Mapping[str, str]:
        """What has properties besides things: the flag that means each, and its title."""
        return {}

    def class_of(self, owner: Owner) -> str:
        """Owners of one class tend to have the same properties."""
        return self.thing(owner).class_ if isinstance(owner, ThingRef) else owner

    def details(self, ref: ThingRef) -> Sequence[Detail]:
        """For the panel, after the name and class."""
        area = self.area(ref)
        return [
            Detail("at", f"{area.x},{area.y}", "move-to"),
            Detail("size", f"{area.width}×{area.height}", "size"),
        ]

    def all_details(self, ref: ThingRef) -> Sequence[Detail]:
        thing = self.thing(ref)
        words = Detail("name", thing.name, "name"), Detail("class", thing.class_, "class")
        return [*words, *self.details(ref)]

    # What may be typed

    def vocabularies(self) -> Iterable[Vocabulary]:
        """The nearest first. Later ones may be slow to make, so take only as many as are needed."""
        vocabulary = Vocabulary()
        for ref in self.refs():
            thing = self.thing(ref)
            vocabulary.add(thing.name, thing.class_, self.properties(ref))
        return [vocabulary]

    @property
    def has_typed_properties(self) -> bool:
        """A game whose properties are all text reads them as text, so its new ones are text too."""
        return any(vocabulary.has_types for vocabulary in self.vocabularies())

    def value_types(self) -> Mapping[str, ValueType]:
        """By what `set-as` calls them."""
        return PLAIN_TYPES

    def type_of_key(self, key: str) -> ValueType | None:
        """That of a new property with this key, whatever its value looks like."""
        return None

    def default_members(self, entry: ThingProperty) -> Sequence[ThingProperty]:
        """Those that a new property would have from its class."""
        return ()

    def value_from(self, text: str, type_: ValueType) -> Value:
        return parsed(text, type_)

    def possible_values(self, type_: ValueType, typed: str) -> Iterable[tuple[str, str]]:
        """Those that the type itself suggests, each with a few words about it."""
        values = ("true", "false") if type_.base == "bool" else type_.choices
        return [(value, "") for value in values]

    def shown_value(self, entry: ThingProperty) -> str:
        return entry.text

    # Words that mean something to the editor itself, each with a few words about it

    def special_classes(self, owners: Sequence[Owner]) -> Iterable[tuple[str, str]]:
        return ()

    def special_keys(self) -> Iterable[tuple[str, str]]:
        return ()

    def special_values(self, owner: Owner, key: str, typed: str) -> Iterable[tuple[str, str]]:
        return ()

    # What else an edit means, for its message. These are asked of the plane before it.

    def remarks_on_name(self, refs: Collection[ThingRef], name: str) -> Iterable[str]:
        return ()

    def remarks_on_class(self, refs: Collection[ThingRef], class_: str) -> Iterable[str]:
        return ()

    def remarks_on_property(self, owner: Owner, entry: ThingProperty) -> Iterable[str]:
        return ()

    # Edits

    @abstractmethod
    def with_properties(self, entries: Mapping[Owner, ThingProperty]) -> Self: ...

    @abstractmethod
    def without_properties(self, entries: Mapping[Owner, ThingProperty]) -> Self: ...

    @abstractmethod
    def renamed(self, refs: Collection[ThingRef], name: str) -> Self: ...

    @abstractmethod
    def reclassed(self, refs: Collection[ThingRef], class_: str) -> Self: ...

    @abstractmethod
    def flipped(self, refs: Collection[ThingRef], vertical: bool) -> Self:
        """Each where it is."""

    def can_flip(self, ref: ThingRef) -> bool:
        return True
