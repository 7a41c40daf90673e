"""Merging what one part says of itself, aspect by aspect and property by property."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui_editor.core.maps.changes.comparing.aspects import unlike_aspects, with_aspect
from tui_editor.core.maps.changes.comparing.meanings import Meaning
from tui_editor.core.maps.changes.comparing.properties import (
    PropertyPath,
    PropertyTable,
    TypedValue,
    changed_properties,
    with_property_of,
)
from tui_editor.core.maps.changes.comparing.words import Names
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.tiled import schema


class Takings(NamedTuple):
    """What is to be as they have it."""

    aspects: Sequence[str] = ()
    properties: Sequence[PropertyPath] = ()

    @classmethod
    def all(cls, ours: Meaning, theirs: Meaning) -> Takings:
        paths = [path for path, _, _ in changed_properties(ours.properties, theirs.properties)]
        return cls(unlike_aspects(ours.aspects, theirs.aspects), paths)

    def written_into(self, node: Node, source: Node, spec: schema.Part) -> Node:
        """`spec` is that of their node, which is the source."""
        for aspect in self.aspects:
            node = with_aspect(node, aspect, source, spec)
        for path in self.properties:
            node = with_property_of(node, path, source, spec)
        return node


def takings(
    meanings: Sequence[Meaning], names: Sequence[Names], ask: Callable[[str, str], bool]
) -> Takings:
    """`names` are the two sides'. `ask` is told what each did, and says if theirs wins."""
    base, ours, theirs = meanings
    sides = list(zip(names, (ours, theirs), strict=True))
    aspects, paths = [], []
    for aspect in unlike_aspects(ours.aspects, theirs.aspects):
        old, mine, other = (meaning.aspects.get(aspect) for meaning in meanings)
        said = (
            words.aspect_deed("it", aspect, base.aspects, side.aspects) for words, side in sides
        )
        if mine == old or (other != old and ask(*said)):
            aspects.append(aspect)
    for path, mine, other in changed_properties(ours.properties, theirs.properties):
        old = _at(base.properties, path)
        said = (
            words.property_deed("it", path, old, new)
            for words, new in zip(names, (mine, other), strict=True)
        )
        if mine == old or (other != old and ask(*said)):
            paths.append(path)
    return Takings(aspects, paths)


def _at(table: PropertyTable, path: PropertyPath) -> TypedValue | None:
    name, *within = path
    found = table.get(name)
    return _at(found.members or {}, tuple(within)) if found and within else found
