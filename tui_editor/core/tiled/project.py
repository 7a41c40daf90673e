"""The classes and enums of a Tiled project. A map stores only what differs from their defaults."""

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


class PropertyEnum(NamedTuple):
    members: tuple[str, ...]
    is_numbered: bool  # stored as a member's index, and not as its name
    is_flags: bool  # it holds any of its members: as bits, or as names between commas
    path: Path

    def spelled(self, stored: object) -> str | None:
        """A stored value as its members' names; None if the enum has no such value."""
        if isinstance(stored, str):
            names = filter(None, stored.split(",")) if self.is_flags else [stored]
            return stored if all(name in self.members for name in names) else None
        count = len(self.members)
        if type(stored) is not int or not 0 <= stored < (1 << count if self.is_flags else count):
            return None
        if not self.is_flags:
            return self.members[stored]
        return ",".join(name for bit, name in enumerate(self.members) if stored >> bit & 1)

    def stored(self, spelled: str) -> str | int:
        if not self.is_numbered:
            return spelled
        if not self.is_flags:
            return self.members.index(spelled)
        return sum(1 << bit for bit, name in enumerate(self.members) if name in spelled.split(","))


_Definition = PropertyClass | PropertyEnum


class Project:
    """Read when a class is first asked for, so that a map with none needs no project."""

    def __init__(
        self, source: Path, chosen: Path | None = None, dependencies: Dependencies | None = None
    ) -> None:
        self._source = source
        self._dependencies = dependencies or Dependencies()
        self._read = cache(self._definitions)
        self._paths = [chosen] if chosen else self._nearest()
        self._defined = cache(self._definition)
        if chosen:
            self._read(chosen)

    def names(self) -> list[str]:
        """Of its classes and enums."""
        return sorted({name for path in self._ours() for name in self._read(path)})

    def class_named(self, name: str) -> PropertyClass | None:
        found = self._defined(name)
        return found if isinstance(found, PropertyClass) else None

    def enum_named(self, name: str) -> PropertyEnum | None:
        found = self._defined(name)
        return found if isinstance(found, PropertyEnum) else None

    def _definition(self, name: str) -> _Definition | None:
        found = [self._read(path)[name] for path in self._ours() if name in self._read(path)]
        for other in found[1:]:
            if other.members != found[0].members:
                noun = "class" if isinstance(other, PropertyClass) else "enum"
                raise RivalProjectsError(
                    f"{found[0].path} and {other.path} define {noun} '{name}' differently"
                )
        return found[0] if found else None

    def _ours(self) -> list[Path]:
        """Of several, those that list the map's folder."""
        if len(self._paths) <= 1:
            return self._paths
        return [path for path in self._paths if self._lists_source(path)] or self._paths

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

    def _definitions(self, path: Path) -> dict[str, _Definition]:
        project = self._dependencies.read(path, _read_project)
        found: dict[str, _Definition] = {}
        if project.object_types_file:
            found |= self._dependencies.read(path.parent / project.object_types_file, _object_types)
        for entry in project.property_types:
            if entry.type == "class":
                members = {member.name: member for member in entry.members}
                found[entry.name] = PropertyClass(members, entry.use_as, path)
            elif entry.type == "enum":
                values, is_numbered = tuple(map(str, entry.values)), entry.storage_type == "int"
                enum = PropertyEnum(values, is_numbered, entry.values_as_flags, path)
                found.setdefault(entry.name, enum)
        return found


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
