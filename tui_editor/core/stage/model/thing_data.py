"""What one object or box has of its own: a name, a class, a flip and properties."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

import msgspec

FLIP_NAMES = {"x": "horizontally", "y": "vertically", "xy": "both ways"}
FLIPS = tuple(FLIP_NAMES)
KNOWN_KEYS = ("name", "class", "flip", "properties")


class ThingData:
    """A row's map, with any keys that only other programs know. It is false when it is empty."""

    def __init__(self, entries: Mapping[Any, Any]) -> None:
        self._entries = entries

    @property
    def entries(self) -> Mapping[Any, Any]:
        return MappingProxyType(self._entries)

    def as_dict(self) -> dict[Any, Any]:
        """A copy, which is several times as quick to make as `dict(entries)`."""
        return dict(self._entries)

    @property
    def name(self) -> str:
        name: str = self._entries.get("name", "")
        return name

    @property
    def class_name(self) -> str:
        class_name: str = self._entries.get("class", "")
        return class_name

    @property
    def flip(self) -> str:
        flip: str = self._entries.get("flip", "")
        return flip

    @property
    def properties(self) -> Mapping[str, Any]:
        return MappingProxyType(self._entries.get("properties", {}))

    def with_entries(self, changes: Mapping[Any, Any]) -> ThingData:
        """None removes a key, and so does an empty name, class, flip or set of properties."""
        entries = {**self._entries, **changes}
        known = {key: entries[key] for key in KNOWN_KEYS if entries.get(key)}
        if isinstance(known.get("properties"), Mapping):
            known["properties"] = dict(known["properties"])
        others = {
            key: value
            for key, value in entries.items()
            if key not in KNOWN_KEYS and (value is not None or key not in changes)
        }
        return ThingData(known | others)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, ThingData) and self._value == other._value)

    def __hash__(self) -> int:
        return hash(self._value)

    def __repr__(self) -> str:
        return f"ThingData({self._entries!r})"

    @cached_property
    def _value(self) -> Hashable:
        return exact_value(self._entries)


NO_DATA = ThingData({})


def exact_value(value: object) -> Hashable:
    """For comparing: 1, 1.0 and true differ, and the order of a map's keys doesn't count."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return frozenset((exact_value(key), exact_value(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(exact_value, value))
    return msgspec.msgpack.encode(value, enc_hook=repr)
