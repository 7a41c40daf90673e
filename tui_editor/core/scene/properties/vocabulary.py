"""The names, classes and properties that some things use, which new ones should follow."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice

from .values import TEXT, ThingProperty

_MOST_RANKED = 2000  # at each key that is typed; more come up as a word gets longer

type _Use[T] = tuple[tuple[str, T], int]  # a class and a word, with their count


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

    def uses_of(self, key: str, class_: str, start: str = "") -> list[tuple[ThingProperty, int]]:
        """With their counts, where the value starts so."""
        uses = self.properties.get(key, Counter()).items()
        start = start.casefold()
        matching = (use for use in uses if use[0][1].text.casefold().startswith(start))
        return [(entry, count) for (_, entry), count in _ranked(matching, class_)]

    def names_from(self, start: str, class_: str) -> list[tuple[str, str]]:
        """Those that start so, each after the class of the things that have it."""
        start = start.casefold()
        matching = (use for use in self.names.items() if use[0][1].casefold().startswith(start))
        return [pair for pair, _ in _ranked(matching, class_)]


def _ranked[T](uses: Iterable[_Use[T]], class_: str) -> list[_Use[T]]:
    """Those on things of this class first, and then the most common."""
    return sorted(islice(uses, _MOST_RANKED), key=lambda use: (use[0][0] != class_, -use[1]))


def _count[T](counts: Counter[T], word: T, times: int) -> None:
    counts[word] += times
    if not counts[word]:
        del counts[word]
