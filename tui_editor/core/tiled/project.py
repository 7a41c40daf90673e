"""The classes that a Tiled project defines. A map stores only what differs from their defaults."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.conversion.file_names import files_matching

from . import schema
from .sources import read_as, read_tree


class Class(NamedTuple):
    members: dict[str, schema.Property]
    uses: list[str]  # what may have this class: "object", "tile", "property"...
    path: Path  # of the file that defines it


class Project:
    """Read when a class is first asked for, so that a map with none needs no project."""

    def __init__(self, source: Path, chosen: Path | None) -> None:
        self._source = source
        self._read = cache(_classes)
        self._paths = [chosen] if chosen else _nearest(source)
        self.class_named = cache(self._class_named)
        if chosen:
            self._read(chosen)

    def _class_named(self, name: str) -> Class | None:
        paths = self._paths
        if len(paths) > 1:
            paths = [path for path in paths if _lists(path, self._source)] or paths
        found = [self._read(path)[name] for path in paths if name in self._read(path)]
        for other in found[1:]:
            if other.members != found[0].members:
                raise FormatError(
                    f"{found[0].path} and {other.path} define class '{name}' differently; "
                    "choose one with --project"
                )
        return found[0] if found else None


def _nearest(source: Path) -> list[Path]:
    """The projects in the map's folder, or else in the first folder above it that has any."""
    folders = Path(os.path.abspath(source)).parents
    found = (files_matching(folder, r"(?i)[^.].*\.tiled-project") for folder in folders)
    return sorted(next(filter(None, found), []))


def _lists(project: Path, source: Path) -> bool:
    folders = (project.parent / name for name in read_as(project, schema.Project).folders)
    return any(source.resolve().is_relative_to(folder.resolve()) for folder in folders)


def _classes(path: Path) -> dict[str, Class]:
    project = read_as(path, schema.Project)
    classes = _object_types(project.object_types_file, path)
    for entry in project.property_types:
        if entry.type == "class":
            members = {member.name: member for member in entry.members}
            classes[entry.name] = Class(members, entry.use_as, path)
    return classes


def _object_types(written: str, project: Path) -> dict[str, Class]:
    """Up to Tiled 1.8, objects' classes were in a file of their own."""
    path = project.parent / written
    if not path.is_file():  # Tiled carries on without it too
        return {}
    listed = read_as(path, schema.ObjectTypes, read_tree(path, list_as="objecttypes"))
    return {
        entry.name: Class(entry.entries(), ["object", "tile"], path) for entry in listed.objecttypes
    }
