"""Changing one value of a property, however deep in classes and lists, and keeping all others."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tui_editor.core.maps.formats.inheritance import KeyPath, walked
from tui_editor.core.maps.formats.parts import WrittenPart
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.schema import Property

ValueOf = Callable[[ResolvedProperty], object]


def restated(entry: ResolvedProperty, value_of: ValueOf) -> Property:
    """With all its types spelled out, and without the members that only its class gives it."""
    head = Property(entry.spec.name, entry.type, propertytype=entry.spec.class_name)
    if entry.type == "list":
        return replace(head, items=[restated(item, value_of) for item in entry.members])
    if entry.type != "class":
        return replace(head, value=value_of(entry))
    stated = (entry.own or entry.spec).members()
    members = [restated(each, value_of) for each in entry.members if each.spec.name in stated]
    return replace(head, properties=members)


def value_for(map_path: Path) -> ValueOf:
    """Gives a value as the map at that path must write it."""
    return lambda entry: entry.value_for(map_path)


def with_value[PartT: WrittenPart[Any]](
    part: PartT, tree: Sequence[ResolvedProperty], chain: Sequence[Property], map_path: Path
) -> PartT:
    """`tree` is what the part has. `chain` leads from a property down to the member to be set."""
    top, *within = chain
    present = next((entry for entry in tree if entry.spec.name == top.name), None)
    path = tuple(link.name for link in chain)
    if present and not within and top.type == "class" and top.class_name != present.spec.class_name:
        part = part.without_property(top.name)  # the members of one class mean nothing to another
    # A class that is stated replaces one that is inherited whole, and a list is written whole.
    if within and present and (not present.own or _is_in_list(tree, path)):
        top = restated(present, value_for(map_path))
    return part.with_property(_with_member(top, within) if within else top)


def without_value[PartT: WrittenPart[Any]](
    part: PartT, tree: Sequence[ResolvedProperty], path: KeyPath, map_path: Path
) -> PartT:
    if not _is_in_list(tree, path):
        return part.without_property(*path)
    top = restated(dict(walked(tree))[path[:1]], value_for(map_path))
    return part.without_property(top.name).with_property(_without_member(top, path[1:]))


def _is_in_list(tree: Sequence[ResolvedProperty], path: KeyPath) -> bool:
    lists = {its_path for its_path, entry in walked(tree) if entry.type == "list"}
    return any(path[:length] in lists for length in range(1, len(path)))


def _with_member(holder: Property, chain: Sequence[Property]) -> Property:
    link, *within = chain
    present = _members(holder).get(link.name, link)
    return _holding(holder, link.name, _with_member(present, within) if within else link)


def _without_member(holder: Property, path: Sequence[str]) -> Property:
    name, *within = path
    return _holding(
        holder, name, _without_member(_members(holder)[name], within) if within else None
    )


def _members(holder: Property) -> dict[str, Property]:
    if holder.type == "list":
        return {str(number): item for number, item in enumerate(holder.items, start=1)}
    return holder.members()


def _holding(holder: Property, name: str, member: Property | None) -> Property:
    members = list(filter(None, {**_members(holder), name: member}.values()))
    if holder.type == "list":
        return replace(holder, items=members)
    return replace(holder, properties=members)
