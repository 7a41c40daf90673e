"""What a map leans on outside its file: tilesets, pictures, templates and its project.

They are read when they are first needed, and never written.
"""

from functools import cached_property
from pathlib import Path

from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import FormatError
from tui_editor.core.tiled.library import Library
from tui_editor.core.tiled.maps import ResolvedObject, gids_of, resolved_object
from tui_editor.core.tiled.project import Project
from tui_editor.core.tiled.schema import MapSpec, ObjectSpec
from tui_editor.core.tiled.tilesets import Gids


class Assets:
    def __init__(self, path: Path, spec: MapSpec, dependencies: Dependencies | None = None) -> None:
        self.path = path  # of the map
        self.library = Library(dependencies)
        self._spec = spec

    @cached_property
    def gids(self) -> Gids:
        return gids_of(self._spec, self.path, self.library)

    @cached_property
    def project(self) -> Project:
        return Project(self.path, dependencies=self.library.dependencies)

    def has_same_gids(self, later: Assets) -> bool:
        """Whether the same map, which may since have gained tilesets, still counts as it did."""
        tilesets = self._spec.tilesets
        return self.path == later.path and later._spec.tilesets[: len(tilesets)] == tilesets

    def resolved(self, instance: ObjectSpec) -> ResolvedObject:
        """An object with its template filled in; or as it stands, with the problem."""
        try:
            return resolved_object(instance, self.path, self.gids, self.library)
        except FormatError as error:
            return ResolvedObject(instance, self.gids, [(instance, self.path)], str(error))
