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

    # What may be typed

    def vocabularies(self) -> Iterable[Vocabulary]:
        """The nearest first. Later ones may be slow to make, so take only as many as are needed."""
        vocabulary = Vocabulary()
        for ref in self.refs():
            thing = self.thing(ref)
            vocabulary.add(thing.name, thing.class_, self.properties(ref))
        return [vocabulary]

    def value_types(self) -> Mapping[str, ValueType]:
        """By what `set-as` calls them."""
        return PLAIN_TYPES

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
