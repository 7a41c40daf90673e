"""What a map leans on outside its file: tilesets, pictures, templates and its project.

They are read when they are first needed, and never written.
"""

from functools import cached_property
from pathlib import Path

from tui_editor.core.base.errors import FormatError
from tui_editor.core.tiled.maps import Library, ResolvedObject
from tui_editor.core.tiled.project import Project
from tui_editor.core.tiled.schema import MapSpec, ObjectSpec
from tui_editor.core.tiled.tilesets import Gids


class Assets:
    def __init__(self, path: Path, spec: MapSpec) -> None:
        self.path = path  # of the map
        self.library = Library()
        self._spec = spec

    @cached_property
    def gids(self) -> Gids:
        return self.library.gids(self._spec, self.path)

    @cached_property
    def project(self) -> Project:
        return Project(self.path)

    def resolved(self, instance: ObjectSpec) -> tuple[ResolvedObject, str]:
        """An object with its template filled in; or as it stands, and why that can't be done."""
        try:
            return self.library.resolved(instance, self.path, self.gids), ""
        except FormatError as error:
            return ResolvedObject(instance, self.gids, [(instance, self.path)]), str(error)
