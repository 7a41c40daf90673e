"""Custom properties as plain values, with all that Tiled lets an object inherit.

From weakest to strongest: its class's defaults, its tile's, its template's and its own.
"""

import os
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened

from . import schema
from .project import Project

_MAX_DEPTH, _MAX_VALUES = 32, 100_000  # classes within classes can multiply without end
_Entries = dict[str, tuple[schema.Property, Path]]  # with the file that each is written in


class Dependency(Enum):
    """What a value leans on, besides the files that it was read from."""

    OBJECT = auto()  # it is another object's id
    FILE = auto()  # it is a path
    UNDEFINED_CLASS = auto()  # no project defines its class, so it lacks any defaults


class ResolvedProperties(NamedTuple):
    values: dict[str, Any]  # by name, in alphabetical order
    dependencies: list[Dependency]  # one for each such value


def resolve_properties(
    written: Iterable[tuple[Mapping[str, schema.Property], Path]],
    class_name: str,
    uses: set[str],
    project: Project,
    folder: Path,
) -> ResolvedProperties:
    """`written` is each part's own properties and its file, from weakest to strongest.

    The class counts only if the project allows it one of the `uses`. Paths are given from `folder`.
    """
    entries = _defaults(project, class_name, uses) or {}
    for own, path in written:
        entries |= {name: (entry, path) for name, entry in own.items()}
    resolver = _ValueResolver(project, folder)
    return ResolvedProperties(resolver.table(entries, depth=0), resolver.dependencies)


def _defaults(project: Project, class_name: str, uses: set[str]) -> _Entries | None:
    found = project.class_named(class_name) if class_name else None
    if found is None or uses.isdisjoint(found.uses):
        return None
    return {name: (member, found.path) for name, member in found.members.items()}


class _ValueResolver:
    def __init__(self, project: Project, folder: Path) -> None:
        self.dependencies: list[Dependency] = []
        self._project = project
        self._folder = folder
        self._count = 0

    def table(self, entries: _Entries, depth: int) -> dict[str, Any]:
        values = {}
        for name in sorted(entries):
            entry, owner = entries[name]
            values[name] = self._value(entry, owner, depth)
        return values

    def _value(self, entry: schema.Property, owner: Path, depth: int) -> object:
        self._count += 1
        if depth > _MAX_DEPTH or self._count > _MAX_VALUES:
            raise FormatError(
                f"property '{shortened(entry.name)}': over the limit of {_MAX_VALUES:,} values "
                f"an object, or of {_MAX_DEPTH} deep; is a class its own member?"
            )
        if entry.type == "list" or isinstance(entry.value, list):
            return [self._value(item, owner, depth + 1) for item in entry.listed()]
        if entry.type == "class" or isinstance(entry.value, dict):
            return self.table(self._members(entry, owner), depth + 1)
        value = entry.scalar()
        if entry.type == "object" and value:
            self.dependencies.append(Dependency.OBJECT)
        if entry.type == "file" and isinstance(value, str) and value:
            self.dependencies.append(Dependency.FILE)
            return self._from_folder(value, owner)
        return value

    def _members(self, entry: schema.Property, owner: Path) -> _Entries:
        defaults = _defaults(self._project, entry.class_name, {"property"})
        if entry.class_name and defaults is None:
            self.dependencies.append(Dependency.UNDEFINED_CLASS)
        members = defaults or {}
        for name, member in entry.members().items():
            if name in members:
                default, _ = members[name]
                member = _over_default(member, default)
            members[name] = member, owner
        return members

    def _from_folder(self, written: str, owner: Path) -> str:
        """A path as seen from our folder, whichever tileset or template it was written in."""
        if os.path.isabs(written) or ":" in written or owner.parent == self._folder:
            return written
        return Path(os.path.relpath(owner.parent / written, self._folder)).as_posix()


def _over_default(member: schema.Property, default: schema.Property) -> schema.Property:
    """JSON leaves a member's type to its class. One that is a class keeps what it doesn't set."""
    if default.type != "class":
        return replace(member, type=member.type or default.type)
    inner = default.members()
    for name, own in member.members().items():
        inner[name] = _over_default(own, inner[name]) if name in inner else own
    return replace(default, value="", properties=list(inner.values()))
