"""Tiled's properties as the scene shows and edits them, and back."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from tui_editor.core.base.errors import FormatError
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.inheritance import named_members
from tui_editor.core.scene.properties.values import PLAIN_TYPES, ThingProperty, Value, ValueType
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.schema import Property


def thing_properties(tree: Iterable[ResolvedProperty], assets: Assets) -> tuple[ThingProperty, ...]:
    return tuple(each for top in tree for each in _flattened(top.spec.name, top, None, assets))


def _flattened(
    name: str, entry: ResolvedProperty, parent: ThingProperty | None, assets: Assets
) -> Iterator[ThingProperty]:
    base, type_name = entry.type, entry.spec.class_name
    if base == "int" and not entry.spec.type:  # JSON writes a float of 2.0 as 2
        base = "float"
    type_ = ValueType(base, type_name)
    if type_name and (known := named_type(type_name, assets)):
        type_ = known if known.has_members == type_.has_members else type_
    value = "" if type_.has_members else _value(entry, type_, assets)
    found = ThingProperty(name, type_, value, not entry.own, parent)
    yield found
    for member_name, member in named_members(entry):
        yield from _flattened(member_name, member, found, assets)


def _value(entry: ResolvedProperty, type_: ValueType, assets: Assets) -> Value:
    stored = entry.value_for(assets.path)
    enum = assets.project.enum_named(type_.name) if type_.choices else None
    if enum and (spelled := enum.spelled(stored)) is not None:
        return spelled
    return stored if isinstance(stored, Value) else str(stored)


def named_type(name: str, assets: Assets) -> ValueType | None:
    """One of the project's enums or classes."""
    with suppress(FormatError):  # which `check` tells of
        if enum := assets.project.enum_named(name):
            base = "int" if enum.is_numbered else "string"
            return ValueType(base, name, enum.members, enum.is_flags)
        if class_ := assets.project.class_named(name):
            return ValueType("class", name, tuple(class_.members))
    return None


def project_names(assets: Assets, use: str) -> list[str]:
    """Of the classes that allow a use. Enums are among those for a property."""
    try:
        classes = {name: assets.project.class_named(name) for name in assets.project.names()}
    except FormatError:
        return []
    return [
        name for name, found in classes.items() if use in (found.uses if found else ["property"])
    ]


def value_types(assets: Assets) -> dict[str, ValueType]:
    named = {name: named_type(name, assets) for name in project_names(assets, "property")}
    return PLAIN_TYPES | {name: type_ for name, type_ in named.items() if type_}


def chain_to(entry: ThingProperty, assets: Assets) -> list[Property]:
    """As Tiled stores them: the classes that it is in, from the outermost, and then itself."""
    type_, value = entry.type, entry.value
    if type_.choices and (enum := assets.project.enum_named(type_.name)):
        value = enum.stored(str(value))
    elif type_.base == "color" and value:
        value = "#" + str(value).lstrip("#").rjust(8, "f")
    outer = chain_to(entry.parent, assets) if entry.parent else []
    return [*outer, Property(entry.name, type_.base, value, propertytype=type_.name)]
