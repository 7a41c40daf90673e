"""Merging what one part says of itself, aspect by aspect and property by property."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.maps.changes.comparing.meanings import with_aspect
from tui_editor.core.maps.changes.comparing.own import Meaning
from tui_editor.core.maps.changes.comparing.settings import (
    PropertyPath,
    Setting,
    Settings,
    changed_settings,
    with_setting,
)
from tui_editor.core.maps.changes.comparing.words import Names
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.tiled import schema


class Takings(NamedTuple):
    """What is to be as they have it."""

    aspects: Sequence[str] = ()
    settings: Sequence[PropertyPath] = ()

    @classmethod
    def all(cls, ours: Meaning, theirs: Meaning) -> Takings:
        paths = [path for path, _, _ in changed_settings(ours.settings, theirs.settings)]
        return cls(list(_unlike_aspects(ours, theirs)), paths)

    def written_into(self, node: Node, source: Node, spec: schema.Part) -> Node:
        """`spec` is that of their node, which is the source."""
        for aspect in self.aspects:
            node = with_aspect(node, aspect, source, spec)
        for path in self.settings:
            node = with_setting(node, path, source, spec)
        return node


def takings(
    meanings: Sequence[Meaning], names: Sequence[Names], ask: Callable[[str, str], bool]
) -> Takings:
    """`names` are the two sides'. `ask` is told what each did, and says if theirs wins."""
    base, ours, theirs = meanings
    sides = list(zip(names, (ours, theirs), strict=True))
    aspects, paths = [], []
    for aspect in _unlike_aspects(ours, theirs):
        old, mine, other = (meaning.aspects.get(aspect) for meaning in meanings)
        said = (
            words.aspect_deed("it", aspect, base.aspects, side.aspects) for words, side in sides
        )
        if mine == old or (other != old and ask(*said)):
            aspects.append(aspect)
    for path, old, mine, other in _unlike_settings(base.settings, ours.settings, theirs.settings):
        said = (
            words.setting_deed("it", path, old, new)
            for words, new in zip(names, (mine, other), strict=True)
        )
        if mine == old or (other != old and ask(*said)):
            paths.append(path)
    return Takings(aspects, paths)


def _unlike_aspects(ours: Meaning, theirs: Meaning) -> Iterator[str]:
    for aspect in {**ours.aspects, **theirs.aspects}:
        if ours.aspects.get(aspect) != theirs.aspects.get(aspect):
            yield aspect


def _unlike_settings(
    base: Settings, ours: Settings, theirs: Settings, path: PropertyPath = ()
) -> Iterator[tuple[PropertyPath, Setting | None, Setting | None, Setting | None]]:
    """Where the sides differ. A class that both have is gone through member by member."""
    for name in {**ours, **theirs}:
        old, mine, other = base.get(name), ours.get(name), theirs.get(name)
        if mine and other and mine.members is not None and mine.outside == other.outside:
            members = (old.members if old else None) or {}
            yield from _unlike_settings(members, mine.value, other.value, (*path, name))
        elif mine != other:
            yield (*path, name), old, mine, other
