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
        self.has_types = False  # whether any property is more than text

    def add(
        self, name: str, class_: str, properties: Iterable[ThingProperty], times: int = 1
    ) -> None:
        if class_:
            self.classes[class_] += times
        if name:
            self.names[class_, name] += times
        for entry in properties:
            self.properties[entry.key][class_, entry] += times
            if entry.type != TEXT:
                self.has_types = True

    def uses_of(self, key: str, class_: str) -> list[tuple[ThingProperty, int]]:
        """With their counts: those on things of this class first, and then the most common."""
        uses = sorted(
            self.properties.get(key, Counter()).most_common(), key=lambda use: use[0][0] != class_
        )
        return [(entry, count) for (_, entry), count in uses]
