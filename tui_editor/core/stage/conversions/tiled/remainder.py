"""The part of a row that might not come back from Tiled, which an export packs into one property.

Tiled has no place for some values, and respells others. So the remainder has those values as the
row held them, and as the export showed them. One that still looks so on its return is untouched.
"""

import base64
import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tui_editor.core.base.errors import FormatError
from tui_editor.core.stage.formats.row_map import decode_row_map
from tui_editor.core.stage.model.thing_data import NO_DATA, ThingData
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.files import unbase64
from tui_editor.core.tiled.properties import plain_values, property_tree, type_of

from . import round_trip
from .property_values import storable_text

Showing = tuple[str, Any]  # a property's type in Tiled, and its value as written


class _Packed(Struct, array_like=True):
    id: int
    row: msgspec.Raw
    shown: dict[str, Showing]
    folder: str


class Remainder(Struct, frozen=True):
    id: int = 0  # of the object that was exported. A copy of it has another
    row: ThingData = NO_DATA
    shown: Mapping[str, Showing] = {}  # those of the row's properties that Tiled was given
    folder: str = ""  # where the row's paths start, as seen from the map

    @classmethod
    def of(cls, spec: schema.ObjectSpec) -> Remainder:
        entry = spec.entries().get(round_trip.REMAINDER)
        if entry is None:
            return NO_REMAINDER
        try:
            packed = msgspec.msgpack.decode(unbase64(str(entry.value)), type=_Packed)
            row = decode_row_map(bytes(packed.row), can_flip=False)
        except FormatError, msgspec.MsgspecError, RecursionError, TypeError, ValueError:
            raise FormatError(
                f"object {spec.id}: property {round_trip.REMAINDER} is damaged; remove it"
            ) from None
        return cls(packed.id, row, packed.shown, packed.folder)

    def packed(self) -> str:
        row = msgspec.Raw(msgspec.msgpack.encode(self.row.as_dict()))
        data = msgspec.msgpack.encode(
            _Packed(self.id, row, dict(self.shown), storable_text(self.folder))
        )
        return base64.b64encode(data).decode()

    def untouched(self, found: Mapping[str, schema.Property], folder: Path) -> set[str]:
        """The row's properties that nobody has changed, given all that the object now has.

        `folder` is the map's.
        """
        now = showings({name: found[name] for name in self.shown if name in found})
        hidden = self.row.properties.keys() - self.shown.keys() - found.keys()
        same = {name for name in now if _is_as_shown(now[name], self.shown[name], folder)}
        return hidden | (same & self.row.properties.keys())


NO_REMAINDER = Remainder()


def showings(entries: Mapping[str, schema.Property]) -> dict[str, Showing]:
    values = plain_values(property_tree([(entries, Path())], "", set(), None), Path())
    return {name: (type_of(entry), values[name]) for name, entry in entries.items()}


def _is_as_shown(now: Showing, shown: Showing, folder: Path) -> bool:
    def is_same(now: object, shown: object) -> bool:
        if isinstance(shown, dict | list) and now in ("", {}):
            return True  # Tiled empties a class with no project, and an older one any list
        if isinstance(shown, dict) and isinstance(now, dict):
            return now.keys() == shown.keys() and all(is_same(now[key], shown[key]) for key in now)
        if isinstance(shown, list) and isinstance(now, list):
            return len(now) == len(shown) and all(map(is_same, now, shown, strict=True))
        if isinstance(shown, float) and isinstance(now, float):
            return math.isclose(now, shown, rel_tol=1e-14)  # its JSON has 15 digits
        if isinstance(shown, str) and now != shown:
            return now == os.path.abspath(folder / shown)  # as its JSON has a file in such a class
        return now == shown

    (type_now, value), (type_shown, value_shown) = now, shown
    return (type_now == type_shown or value == "") and is_same(value, value_shown)
