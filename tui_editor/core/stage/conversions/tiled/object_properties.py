"""The properties that an imported object type gets, and what is lost of them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import Written
from tui_editor.core.tiled.project import Project, RivalProjectsError
from tui_editor.core.tiled.properties import Dependency, object_uses, resolve_properties
from tui_editor.core.tiled.tilesets import Tile

from . import losses, round_trip

_LOSSES = {
    Dependency.OBJECT: losses.OBJECT_REFERENCE,
    Dependency.FILE: losses.FILE_REFERENCE,
    Dependency.UNDEFINED_CLASS: losses.NO_PROJECT,
}


class ObjectProperties:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._project = Project(conversion.source, conversion.options.project)
        self.of_tile = cache(self._of_tile)

    def of_object(self, tile: Tile, class_name: str, own: Sequence[Written]) -> dict[str, Any]:
        """`class_name` is the object's own, if it has one. `own` is its template and itself."""
        if class_name or any(part.properties and _users(part) for part, _ in own):
            return self._resolved(tile, class_name, own)
        return self.of_tile(tile)

    def _of_tile(self, tile: Tile) -> dict[str, Any]:
        return self._resolved(tile, "", ())

    def _resolved(self, tile: Tile, class_name: str, own: Sequence[Written]) -> dict[str, Any]:
        uses = object_uses(class_name)
        # An exported tile's class is only its type's name.
        if not class_name and round_trip.TYPE not in tile.spec.entries():
            class_name = tile.spec.class_name
        written = [(_users(part), path) for part, path in ((tile.spec, tile.tileset.path), *own)]
        source = self._conversion.source
        try:
            resolved = resolve_properties(written, class_name, uses, self._project, source)
        except RivalProjectsError as error:
            raise FormatError(f"{error}; choose one with --project") from None
        for dependency in resolved.dependencies:
            self._conversion.lose(_LOSSES[dependency])
        if not class_name:
            return resolved.values
        if resolved.values.get("class", class_name) != class_name:
            self._conversion.lose(losses.CLASS_TAKEN)
        return {"class": class_name} | resolved.values


def _users(part: schema.Part) -> dict[str, schema.Property]:
    return round_trip.user_properties(part.entries())
