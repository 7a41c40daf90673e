"""The two things that a merge asks of the files around a map. It does without those not there."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from tui_editor.core.base.errors import FormatError
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.library import Library
from tui_editor.core.tiled.project import Project


class Neighbours:
    def __init__(self, path: Path | None = None) -> None:
        """`path` is the map's, if that is known."""
        self._path = path

    def tile_count(self, tileset: schema.TilesetSpec) -> int:
        """How many gids it takes, or 0 if that can't be found out."""
        with suppress(FormatError):
            if self._path:
                numbers = Library().tileset(tileset, self._path).numbers()
                return len(numbers) if isinstance(numbers, range) else max(numbers, default=-1) + 1
        return 0

    def members_of(self, class_name: str) -> dict[str, schema.Property]:
        with suppress(FormatError):
            if self._project and (found := self._project.class_named(class_name)):
                return found.members
        return {}

    @cached_property
    def _project(self) -> Project | None:
        return Project(self._path) if self._path else None
