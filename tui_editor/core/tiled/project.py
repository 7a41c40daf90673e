"""The classes that a Tiled project defines. A map stores only what differs from their defaults."""

import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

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

    def __init__(self, source: Path, chosen: Path | None = None) -> None:
        self._source = source
        self._read = cache(_classes)
        self._paths = [chosen] if chosen else _nearest(source)
        self.class_named = cache(self._class_named)
        if chosen:
            self._read(chosen)

    def _class_named(self, name: str) -> PropertyClass | None:
        paths = self._paths
        if len(paths) > 1:
            paths = [path for path in paths if _lists(path, self._source)] or paths
        found = [self._read(path)[name] for path in paths if name in self._read(path)]
        for other in found[1:]:
            if other.members != found[0].members:
                raise RivalProjectsError(
                    f"{found[0].path} and {other.path} define class '{name}' differently"
                )
        return found[0] if found else None


def _nearest(source: Path) -> list[Path]:
    """The projects in the map's folder, or else in the first folder above it that has any."""
    for folder in Path(os.path.abspath(source)).parents:
        if projects := _projects_in(folder):
            return projects
    return []


def _projects_in(folder: Path) -> list[Path]:
    try:
        named = [path for path in folder.iterdir() if _PROJECT_NAME.fullmatch(path.name)]
        return sorted(path for path in named if not path.is_dir())
    except OSError:
        return []


def _lists(project: Path, source: Path) -> bool:
    folders = (project.parent / name for name in read_as(project, schema.ProjectSpec).folders)
    return any(source.resolve().is_relative_to(folder.resolve()) for folder in folders)


def _classes(path: Path) -> dict[str, PropertyClass]:
    project = read_as(path, schema.ProjectSpec)
    classes = _object_types(project.object_types_file, path)
    for entry in project.property_types:
        if entry.type == "class":
            members = {member.name: member for member in entry.members}
            classes[entry.name] = PropertyClass(members, entry.use_as, path)
    return classes


def _object_types(written: str, project: Path) -> dict[str, PropertyClass]:
    """Up to Tiled 1.8, objects' classes were in a file of their own."""
    path = project.parent / written
    if not path.is_file():  # Tiled carries on without it too
        return {}
    listed = read_as(path, schema.ObjectTypesSpec, read_tree(path, list_as="objecttypes"))
    return {
        entry.name: PropertyClass(entry.entries(), ["object", "tile"], path)
        for entry in listed.objecttypes
    }
