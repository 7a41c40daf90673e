"""The names, classes and properties that some things use, which new ones should follow."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from .values import TEXT, ThingProperty


class Vocabulary:
    """Each word is counted with the class of the things that use it."""

    def __init__(self) -> None:
        self.classes = Counter[str]()
        self.names = Counter[tuple[str, str]]()
        self.properties = defaultdict[str, Counter[tuple[str, ThingProperty]]](Counter)  # by key

    def add(
        self,
        name: str,
        class_: str,
        properties: Iterable[ThingProperty],
        times: int = 1,
        type_: str = "",
    ) -> None:
        """A negative number of times takes a thing out again. A type stands in for a class."""
        if class_:
            _count(self.classes, class_, times)
        if name:
            _count(self.names, (class_ or type_, name), times)
        self.add_properties(class_ or type_, properties, times)

    def add_properties(
        self, class_: str, properties: Iterable[ThingProperty], times: int = 1
    ) -> None:
        for entry in properties:
            _count(self.properties[entry.key], (class_, entry), times)
            if not self.properties[entry.key]:
                del self.properties[entry.key]

    @property
    def has_types(self) -> bool:
        """Whether any property is more than text."""
        return any(entry.type != TEXT for uses in self.properties.values() for _, entry in uses)

    def uses_of(self, key: str, class_: str) -> list[tuple[ThingProperty, int]]:
        """With their counts: those on things of this class first, and then the most common."""
        uses = sorted(
            self.properties.get(key, Counter()).most_common(), key=lambda use: use[0][0] != class_
        )
        return [(entry, count) for (_, entry), count in uses]


def _count[T](counts: Counter[T], word: T, times: int) -> None:
    counts[word] += times
    if not counts[word]:
        del counts[word]
