"""Tiled's typed properties as plain values with hints, and those as typed properties again."""

import math
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from tui_editor.core.stage.model.screen import INT_MAX, INT_MIN
from tui_editor.core.tiled.files import rewritten_path
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.schema import Property

from . import round_trip
from .hints import table_in, text_in

_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # and \r, which Tiled drops
_COLOUR = re.compile("(#([0-9a-fA-F]{2})?[0-9a-fA-F]{6})?")
_SCALARS = {bool: "bool", int: "int", float: "float", str: "string"}
_STORABLE_INTS = range(-(2**63), 2**64)


class ValueReader:
    """For one object, whose paths are to start at `folder`."""

    def __init__(self, folder: Path, id_in_stage: Callable[[int], int]) -> None:
        self._holder = folder / "any"
        self._id_in_stage = id_in_stage
        self.has_paths = False

    def value_and_hint(self, entry: ResolvedProperty) -> tuple[object, object]:
        """The hint is None where the value says it all."""
        type_name = storable_text(entry.spec.class_name)
        if entry.type == "list":
            items = list(map(self.value_and_hint, entry.members))
            hints = [hint or "" for _, hint in items]
            return [value for value, _ in items], {"items": hints} if any(hints) else None
        if entry.type == "class":
            members = {
                storable_text(member.spec.name): self.value_and_hint(member)
                for member in entry.members
            }
            inner = {name: hint for name, (_, hint) in members.items() if hint}
            hint = {key: each for key, each in (("class", type_name), ("members", inner)) if each}
            return {name: value for name, (value, _) in members.items()}, hint or None
        value = entry.value_for(self._holder)
        if isinstance(value, str) or (isinstance(value, int) and value not in _STORABLE_INTS):
            value = storable_text(str(value))
        if entry.type == "object" and type(value) is int and 0 <= value <= INT_MAX:
            return value and self._id_in_stage(value), "object"
        if entry.type == "file" and value:
            self.has_paths = True
        if entry.type in ("file", "color"):
            return value, entry.type
        return value, {"enum": type_name} if type_name else None


class ValueWriter:
    """For one row, whose paths start at `folder`, in the map at `path`."""

    def __init__(
        self, folder: Path, path: Path, id_in_map: Callable[[int | str], int | None]
    ) -> None:
        self._holder, self._path = folder / "any", path
        self._id_in_map = id_in_map
        self.has_paths = False

    def typed(self, name: str, value: object, hint: object) -> Property:
        """The value must be showable. A hint counts only where it still fits."""
        if isinstance(value, Mapping):
            hints = table_in(hint, "members")
            members = [self.typed(key, each, hints.get(key)) for key, each in value.items()]
            class_name = xml_text(text_in(hint, "class"))
            return Property(name, "class", properties=members, propertytype=class_name)
        if isinstance(value, list):
            listed = hint.get("items") if isinstance(hint, Mapping) else None
            if not isinstance(listed, list) or len(listed) != len(value):
                listed = [None] * len(value)
            items = [self.typed("", *pair) for pair in zip(value, listed, strict=True)]
            return Property(name, "list", items=items)
        if isinstance(value, bool) or not isinstance(value, int | str):
            return scalar_property(name, value)
        if hint == "object" and (number := self._id_in_map(value)) is not None:
            return Property(name, "object", number)
        if hint == "color" and isinstance(value, str) and _COLOUR.fullmatch(value):
            return Property(name, "color", value and f"#{value[1:].lower():f>8}")
        if hint == "file" and isinstance(value, str):
            self.has_paths = True
            path = rewritten_path(value, self._holder, self._path)
            return Property(name, "file", xml_text(path.removesuffix("/") or path))
        enum = xml_text(text_in(hint, "enum"))
        return Property(name, _SCALARS[type(value)], value, propertytype=enum)


def scalar_property(name: str, value: object) -> Property:
    return Property(name, _SCALARS[type(value)], value)


def is_showable(name: object, value: object) -> bool:
    """Whether a property of Tiled's can hold it."""
    return (
        isinstance(name, str)
        and not name.startswith(round_trip.PREFIX)
        and _fits(name)
        and _fits(value)
    )


def comes_back(value: object) -> bool:
    """Whether any Tiled saves it just as it is, in either form."""
    if isinstance(value, float) and value != float(f"{value:.15g}"):
        return False
    return type(value) in _SCALARS and _fits(value)


def _fits(value: object) -> bool:
    if isinstance(value, str):
        return not _NOT_IN_XML.search(value)
    if isinstance(value, int):
        return INT_MIN <= value <= INT_MAX
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, Mapping):
        return all(is_showable(name, each) for name, each in value.items())
    return isinstance(value, list) and all(map(_fits, value))


def xml_text(text: str) -> str:
    """With a mark for each character that wouldn't come back."""
    return _NOT_IN_XML.sub("\ufffd", text)


def storable_text(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 can't."""
    return text if text.isascii() else text.encode(errors="replace").decode()
