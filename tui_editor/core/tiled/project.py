"""The classes that a Tiled project defines. A map stores only what differs from their defaults."""

import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import FormatError

from . import schema
from .files import read_as, read_tree

_PROJECT_NAME = re.compile(r"(?i)[^.].*\.tiled-project")


class RivalProjectsError(FormatError):
    """Two projects beside a map define a class differently, and neither was chosen."""


class PropertyClass(NamedTuple):
    members: dict[str, schema.Property]
    uses: list[str]  # what may have this class: "object", "tile", "property"...
    path: Path  # of the file that defines it


class Project:
    """Read when a class is first asked for, so that a map with none needs no project."""

    def __init__(
        self, source: Path, chosen: Path | None = None, dependencies: Dependencies | None = None
    ) -> None:
        self._source = source
        self._dependencies = dependencies or Dependencies()
        self._read = cache(self._classes)
        self._paths = [chosen] if chosen else self._nearest()
        self.class_named = cache(self._class_named)
        if chosen:
            self._read(chosen)

    def _class_named(self, name: str) -> PropertyClass | None:
        paths = self._paths
        if len(paths) > 1:
            paths = [path for path in paths if self._lists_source(path)] or paths
        found = [self._read(path)[name] for path in paths if name in self._read(path)]
        for other in found[1:]:
            if other.members != found[0].members:
                raise RivalProjectsError(
                    f"{found[0].path} and {other.path} define class '{name}' differently"
                )
        return found[0] if found else None

    def _nearest(self) -> list[Path]:
        """The projects in the map's folder, or else in the first folder above it that has any."""
        for folder in Path(os.path.abspath(self._source)).parents:
            if projects := self._dependencies.read(folder, _projects_in):
                return projects
        return []

    def _lists_source(self, path: Path) -> bool:
        names = self._dependencies.read(path, _read_project).folders
        folders = ((path.parent / name).resolve() for name in names if "\0" not in name)
        return any(map(self._source.resolve().is_relative_to, folders))

    def _classes(self, path: Path) -> dict[str, PropertyClass]:
        project = self._dependencies.read(path, _read_project)
        classes: dict[str, PropertyClass] = {}
        if project.object_types_file:
            classes |= self._dependencies.read(
                path.parent / project.object_types_file, _object_types
            )
        for entry in project.property_types:
            if entry.type == "class":
                members = {member.name: member for member in entry.members}
                classes[entry.name] = PropertyClass(members, entry.use_as, path)
        return classes


def _projects_in(folder: Path) -> list[Path]:
    try:
        named = [path for path in folder.iterdir() if _PROJECT_NAME.fullmatch(path.name)]
        return sorted(path for path in named if not path.is_dir())
    except OSError:
        return []


def _read_project(path: Path) -> schema.ProjectSpec:
    return read_as(path, schema.ProjectSpec)


def _object_types(path: Path) -> dict[str, PropertyClass]:
    """Up to Tiled 1.8, objects' classes were in a file of their own."""
    if not path.is_file():  # Tiled carries on without it too
        return {}
    listed = read_as(path, schema.ObjectTypesSpec, read_tree(path, list_as="objecttypes"))
    return {
        entry.name: PropertyClass(entry.entries(), ["object", "tile"], path)
        for entry in listed.objecttypes
    }
