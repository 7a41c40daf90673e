"""A stage's properties, which are plain values, maps and lists, as the scene shows and edits them.

A member of a map goes by its key, and one of a list by its place, counted from 1.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time
from typing import Any

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.scene.properties.values import PLAIN_TYPES, ThingProperty, ValueType, spelled

Properties = Mapping[str, Any]

_TYPES_OF_VALUES = {str: "string", int: "int", float: "float", bool: "bool"}
STORED_TYPES = {base: PLAIN_TYPES[base] for base in _TYPES_OF_VALUES.values()}
_MAP, _LIST = ValueType("map"), ValueType("list")
_REMOVED = object()


def thing_properties(own: Properties, inherited: Properties) -> tuple[ThingProperty, ...]:
    """One of its own takes the place of the whole of an inherited one, members and all."""
    return tuple(
        entry
        for name, value in {**inherited, **own}.items()
        for entry in _flattened(name, value, name not in own, None)
    )


def _flattened(
    name: str, value: object, is_inherited: bool, parent: ThingProperty | None
) -> Iterator[ThingProperty]:
    entry = ThingProperty(name, *_typed(value), is_inherited, parent)
    yield entry
    for member_name, (_, member) in _members(value).items():
        yield from _flattened(member_name, member, is_inherited, entry)


def _typed(value: Any) -> tuple[ValueType, Any]:
    """What can't be typed, as another program may have stored, is told of in words."""
    if base := _TYPES_OF_VALUES.get(type(value)):
        return STORED_TYPES[base], value
    match value:
        case Mapping():
            return _MAP, ""
        case list() | tuple():
            return _LIST, ""
        case None:
            return ValueType("nil"), ""
        case date() | time():
            return ValueType("date"), value.isoformat()
        case _:  # bytes, or one of msgpack's extensions
            return ValueType("binary"), plural(len(getattr(value, "data", value)), "byte")


def _members(value: object) -> dict[str, tuple[Any, object]]:
    """By name: each one's key or index, and its value."""
    if isinstance(value, Mapping):
        return {spelled(key): (key, member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return {str(index + 1): (index, member) for index, member in enumerate(value)}
    return {}


def with_property(own: Properties, inherited: Properties, entry: ThingProperty) -> Properties:
    """To set a member of an inherited map or list, a thing takes a copy of all of that."""
    name = entry.path[0]
    whole = {name: inherited[name]} if name in inherited and name not in own else {}
    changed: Properties = _with_member({**own, **whole}, entry.path, entry.value)
    return changed


def without_property(own: Properties, entry: ThingProperty) -> Properties:
    changed: Properties = _with_member(own, entry.path, _REMOVED)
    return changed


def _with_member(holder: Any, path: Sequence[str], value: object) -> Any:
    """A copy of a map or a list, with maps added on the way if it has none there."""
    name, *inner_path = path
    is_map = isinstance(holder, Mapping)
    copy: Any = dict(holder) if is_map else list(holder)
    key, member = _members(holder).get(name, (name, {}))
    if inner_path:
        if not isinstance(member, Mapping | list | tuple):
            raise EditorError(f"{name} is not a map, so it can't be given '{inner_path[0]}'")
        copy[key] = _with_member(member, inner_path, value)
    elif value is _REMOVED:
        del copy[key]
    elif is_map or isinstance(key, int):
        copy[key] = value
    else:
        copy.append(value)
    return copy
