"""Custom properties as plain values, with all that Tiled lets an object inherit.

From weakest to strongest: its class's defaults, its tile's, its template's and its own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened

from . import schema
from .files import path_for
from .project import Project

_MAX_DEPTH, _MAX_VALUES = 32, 100_000  # classes within classes can multiply without end
_TYPES_OF_VALUES = {bool: "bool", int: "int", float: "float", list: "list", dict: "class"}

# Those of one part, and the file that it is in.
OwnProperties = tuple[Mapping[str, schema.Property], Path]


class Dependency(Enum):
    """What a value leans on, besides the files that it was read from."""

    OBJECT = auto()  # it is another object's id
    FILE = auto()  # it is a path
    UNDEFINED_CLASS = auto()  # no project defines its class, so it lacks any defaults


class ResolvedProperty(NamedTuple):
    """One property, with the members or items that it has once defaults are filled in."""

    spec: schema.Property
    owner: Path  # the file that it is written in
    own: schema.Property | None  # as the strongest part states it; None if it is inherited
    members: Sequence[ResolvedProperty] = ()  # a class's by name, or a list's in order

    @property
    def type(self) -> str:
        """As stated, or else by its value: JSON gives no type for a member of a class."""
        return type_of(self.spec)

    def value_for(self, holder: Path) -> object:
        """Of one with no members. A path is as the file `holder` would give it."""
        value = self.spec.scalar()
        if self.type == "file" and isinstance(value, str):
            return path_for(holder, value, self.owner)
        return value


def type_of(entry: schema.Property) -> str:
    if isinstance(entry.value, list | dict):
        return _TYPES_OF_VALUES[type(entry.value)]
    return entry.type or _TYPES_OF_VALUES.get(type(entry.value), "string")


def object_uses(own_class: str) -> set[str]:
    """An object with no class of its own may have its tile's."""
    return {"object"} if own_class else {"object", "tile"}


def property_tree(
    written: Sequence[OwnProperties], class_name: str, uses: set[str], project: Project | None
) -> list[ResolvedProperty]:
    """`written` is each part's own properties and its file, from weakest to strongest.

    The class counts only if the project allows it one of the `uses`.
    """
    entries = _defaults(project, class_name, uses) or {}
    for strength, (own, path) in enumerate(written, start=1):
        for name, entry in own.items():
            is_strongest = strength == len(written)
            entries[name] = ResolvedProperty(entry, path, entry if is_strongest else None)
    return _MemberResolver(project).table(entries, depth=0)


def plain_values(tree: Iterable[ResolvedProperty], holder: Path) -> dict[str, Any]:
    """A class is a dict. Paths are as the file `holder` would give them."""
    return {entry.spec.name: _plain_value(entry, holder) for entry in tree}


def _plain_value(entry: ResolvedProperty, holder: Path) -> object:
    if entry.type == "list":
        return [_plain_value(item, holder) for item in entry.members]
    if entry.type == "class":
        return plain_values(entry.members, holder)
    return entry.value_for(holder)


def dependencies_of(tree: Iterable[ResolvedProperty], project: Project) -> Iterator[Dependency]:
    """One for each value that has any."""
    for entry in tree:
        name, value = entry.spec.class_name, entry.spec.scalar()
        if entry.type == "class" and name and _defaults(project, name, {"property"}) is None:
            yield Dependency.UNDEFINED_CLASS
        if entry.type == "object" and value:
            yield Dependency.OBJECT
        if entry.type == "file" and isinstance(value, str) and value:
            yield Dependency.FILE
        yield from dependencies_of(entry.members, project)


_Entries = dict[str, ResolvedProperty]


def _defaults(project: Project | None, class_name: str, uses: set[str]) -> _Entries | None:
    found = project.class_named(class_name) if project and class_name else None
    if found is None or uses.isdisjoint(found.uses):
        return None
    return {name: ResolvedProperty(spec, found.path, None) for name, spec in found.members.items()}


class _MemberResolver:
    def __init__(self, project: Project | None) -> None:
        self._project = project
        self._count = 0

    def table(self, entries: _Entries, depth: int) -> list[ResolvedProperty]:
        return [self._with_members(entries[name], depth) for name in sorted(entries)]

    def _with_members(self, entry: ResolvedProperty, depth: int) -> ResolvedProperty:
        self._count += 1
        if depth > _MAX_DEPTH or self._count > _MAX_VALUES:
            raise FormatError(
                f"property '{shortened(entry.spec.name)}': over the limit of {_MAX_VALUES:,} "
                f"values an object, or of {_MAX_DEPTH} deep; is a class its own member?"
            )
        if entry.type == "list":
            listed = entry.spec.listed()
            items = (ResolvedProperty(item, entry.owner, entry.own and item) for item in listed)
            return entry._replace(members=[self._with_members(item, depth + 1) for item in items])
        if entry.type == "class":
            return entry._replace(members=self.table(self._members(entry), depth + 1))
        return entry

    def _members(self, entry: ResolvedProperty) -> _Entries:
        members = _defaults(self._project, entry.spec.class_name, {"property"}) or {}
        own = entry.own.members() if entry.own else {}
        for name, member in entry.spec.members().items():
            if name in members:
                member = _over_default(member, members[name].spec)
            members[name] = ResolvedProperty(member, entry.owner, own.get(name))
        return members


def _over_default(member: schema.Property, default: schema.Property) -> schema.Property:
    """JSON leaves a member's type to its class. One that is a class keeps what it doesn't set."""
    if default.type != "class":
        enum = member.class_name or default.class_name
        return replace(member, type=member.type or default.type, propertytype=enum)
    inner = default.members()
    for name, own in member.members().items():
        inner[name] = _over_default(own, inner[name]) if name in inner else own
    return replace(default, value="", properties=list(inner.values()))
