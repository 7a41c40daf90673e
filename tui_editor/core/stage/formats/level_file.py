"""A screen's level file: collision boxes, then the Key, then the objects.

Only this file knows how a row is stored. Everywhere else, a Placed is read by its fields' names.
"""

import re
from typing import Annotated, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.model.screen import INT_MAX, INT_MIN, MAX_ROWS, Placed, Screen

from .census import take_census

_Number = Annotated[int, Meta(ge=INT_MIN, le=INT_MAX)]
_BoxRow = tuple[_Number, _Number, _Number, _Number]


class _ObjectRow(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    type: _Number
    x: _Number
    y: _Number
    start: _Number = 0


class _StoredRows(Struct, array_like=True, forbid_unknown_fields=True):
    boxes: Annotated[tuple[_BoxRow, ...], Meta(max_length=MAX_ROWS)]
    key: _Number | UnsetType = UNSET
    objects: Annotated[tuple[_ObjectRow, ...], Meta(max_length=MAX_ROWS)] | UnsetType = UNSET


class _ModelRows(NamedTuple):
    boxes: tuple[Rect, ...]
    key: int = 0
    objects: tuple[Placed, ...] = ()


# A stored row is the first fields of its model, so msgspec can build the model from the same
# bytes. That second pass is far quicker than making each Placed in Python.
_check_rows = msgspec.msgpack.Decoder(_StoredRows).decode
_build_rows = msgspec.msgpack.Decoder(_ModelRows).decode


class Level(NamedTuple):
    """A level file as found."""

    screen: Screen
    stored_key: int | None  # None in a file from before the Key


def stored_object(placed: Placed) -> tuple[int, ...]:
    """An object's row in a file, which leaves out a start phase of 0."""
    if placed.start:
        return placed.type, placed.x, placed.y, placed.start
    return placed.type, placed.x, placed.y


def encode_level(screen: Screen) -> bytes:
    objects = list(map(stored_object, screen.objects))
    return msgspec.msgpack.encode([screen.boxes, screen.key, objects])


def decode_level(data: bytes) -> Level:
    """Read a level file as the editor does: with no Key, or a wrong one, it still opens."""
    stored_key = _checked_key(data)
    rows = _build_rows(data)
    return Level(Screen(rows.boxes, rows.objects), stored_key)


def decode_for_engine(data: bytes) -> Screen:
    """Read a level file as an engine does: the Key must be there, and right."""
    level = decode_level(data)
    if level.stored_key is None:
        raise FormatError("no Key: this screen is from before the Key; run 'tui-editor upgrade'")
    if level.stored_key != level.screen.key:
        raise FormatError(
            f"the Key is {level.stored_key}, but the objects number {level.screen.key}"
        )
    return level.screen


def _checked_key(data: bytes) -> int | None:
    """Check the whole file, and give the Key that it stores."""
    try:
        stored = _check_rows(data)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        take_census(data)  # raises if the outline is at fault, and knows at which byte
        raise _bad_row(str(error)) from None
    if stored.key is UNSET or stored.objects is UNSET:
        return take_census(data).stored_key  # which refuses a Key with no objects after it
    return stored.key


def _bad_row(complaint: str) -> FormatError:
    """msgspec's complaint, in the format's own words."""
    cause, _, path = complaint.replace("`", "").partition(" - at $")
    if path.startswith("[0]"):
        part, shape = "boxes", "[x, y, width, height]"
    else:
        part, shape = "objects", "[type, x, y] or [type, x, y, start]"
        cause = re.sub("at (least|most) length [0-9]+", "length 3 to 4", cause)
    place = part + path[len("[0]") :]
    return FormatError(f"{place}: {cause.lower()}; a row is {shape}, in 32-bit integers")
