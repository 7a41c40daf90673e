"""Which of the properties that Tiled shows for an object go to its type, and which to its row."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.project import Project, RivalProjectsError
from tui_editor.core.tiled.properties import (
    Dependency,
    ResolvedProperty,
    dependencies_of,
    object_uses,
    plain_values,
    property_tree,
)
from tui_editor.core.tiled.tilesets import Tile

from . import losses, round_trip

_TILE_LOSSES = {
    Dependency.OBJECT: losses.TILE_REFERENCE,
    Dependency.FILE: losses.TILE_REFERENCE,
    Dependency.UNDEFINED_CLASS: losses.NO_PROJECT,
}


class ObjectProperties:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._project = Project(conversion.source, conversion.options.project)
        self.of_tile = cache(self._of_tile)
        self.class_of = cache(_class_of)

    def of_object(
        self, resolved: ResolvedObject, tile: Tile | None, *, takes_defaults: bool
    ) -> list[ResolvedProperty]:
        """Its template's and its own, and those defaults of its class that its type won't give."""
        class_name = resolved.spec.class_name
        if not takes_defaults or (tile and class_name == self.class_of(tile)):
            class_name = ""
        if not (class_name or resolved.spec.properties):
            return []
        written = [(_users(part), path) for part, path in resolved.written]
        with _one_project():
            tree = property_tree(written, class_name, object_uses(class_name), self._project)
        if not (tile and class_name):
            return tree
        on_tile = _users(tile.spec).keys() - resolved.spec.entries().keys()
        return [entry for entry in tree if entry.spec.name not in on_tile]

    def note_undefined(self, entry: ResolvedProperty) -> None:
        if entry.type in ("class", "list"):
            found = list(dependencies_of([entry], self._project))
            self._conversion.lose(losses.NO_PROJECT, found.count(Dependency.UNDEFINED_CLASS))

    def _of_tile(self, tile: Tile) -> dict[str, Any]:
        class_name = self.class_of(tile)
        written = [(_users(tile.spec), tile.tileset.path)]
        with _one_project():
            tree = property_tree(written, class_name, object_uses(""), self._project)
        for dependency in dependencies_of(tree, self._project):
            self._conversion.lose(_TILE_LOSSES[dependency])
        self._conversion.lose(losses.TILE_TYPES, sum(map(_has_named_type, tree)))
        values = plain_values(tree, self._conversion.source)
        if not class_name:
            return values
        if values.get("class", class_name) != class_name:
            self._conversion.lose(losses.CLASS_TAKEN)
        return {"class": class_name} | values


def _class_of(tile: Tile) -> str:
    """An exported tile's class is only a label."""
    return "" if round_trip.TYPE in tile.spec.entries() else tile.spec.class_name


def _has_named_type(entry: ResolvedProperty) -> bool:
    is_named = entry.type == "color" or bool(entry.spec.class_name)
    return is_named or any(map(_has_named_type, entry.members))


def _users(part: schema.Part) -> dict[str, schema.Property]:
    return round_trip.user_properties(part.entries())


@contextmanager
def _one_project() -> Iterator[None]:
    try:
        yield
    except RivalProjectsError as error:
        raise FormatError(f"{error}; choose one with --project") from None
