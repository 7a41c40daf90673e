"""A screen's level file: collision boxes, then the Key, then the objects.

Only this file knows how a row is stored. Everywhere else, a row is read by its fields' names.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress, count, repeat
from operator import attrgetter, countOf
from typing import Annotated, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from tui_editor.core.base.errors import FormatError
from tui_editor.core.stage.model.screen import (
    INT_MAX,
    INT_MIN,
    MAX_ROWS,
    Box,
    Placed,
    Screen,
    indexes_with_data,
)
from tui_editor.core.stage.model.thing_data import ThingData

from .census import take_census
from .row_map import decode_row_map

_Number = Annotated[int, Meta(ge=INT_MIN, le=INT_MAX)]
_NO_MAP = Raw()


class _BoxRow(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    x: _Number
    y: _Number
    width: _Number
    height: _Number
    map: Raw = _NO_MAP


class _ObjectRow(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    type: _Number
    x: _Number
    y: _Number
    start: _Number = 0
    map: Raw = _NO_MAP


_BoxRows = Annotated[tuple[_BoxRow, ...], Meta(max_length=MAX_ROWS)]


class _StoredRows(Struct, array_like=True, forbid_unknown_fields=True):
    boxes: _BoxRows
    key: _Number | UnsetType = UNSET
    objects: Annotated[tuple[_ObjectRow, ...], Meta(max_length=MAX_ROWS)] | UnsetType = UNSET


class _StoredBoxes(Struct, array_like=True):
    """Whatever follows is skipped."""

    boxes: _BoxRows


class _ModelRows(NamedTuple):
    boxes: tuple[Box, ...]
    key: int = 0
    objects: tuple[Placed, ...] = ()


# A row with no map is just the fields of its model, so msgspec can build the model from the same
# bytes. That second pass is far quicker than making each Placed in Python.
_check_rows = msgspec.msgpack.Decoder(_StoredRows).decode
_build_rows = msgspec.msgpack.Decoder(_ModelRows).decode
_check_boxes = msgspec.msgpack.Decoder(_StoredBoxes).decode


class Level(NamedTuple):
    """A level file as found."""

    screen: Screen
    stored_key: int | None  # None in a file from before the Key


def full_rows(rows: tuple[Box, ...] | tuple[Placed, ...]) -> Sequence[tuple[object, ...]]:
    """Each as its four numbers, and then its map if it has one."""
    full: list[tuple[object, ...]] = list(rows)
    for index in indexes_with_data(rows):
        full[index] = (*rows[index], rows[index].data.as_dict())
    return full


def encode_level(screen: Screen) -> bytes:
    objects = [  # a start phase of 0 is left out, unless a map follows it
        row if row[3] or len(row) > 4 else row[:3] for row in full_rows(screen.objects)
    ]
    return msgspec.msgpack.encode([full_rows(screen.boxes), screen.key, objects])


def decode_level(data: bytes) -> Level:
    """Read a level file as the editor does: with no Key, or a wrong one, it still opens."""
    stored = _checked(data, _check_rows)
    object_rows: Sequence[_ObjectRow]
    if stored.key is UNSET or stored.objects is UNSET:
        # The census refuses a Key with no objects after it.
        stored_key, object_rows = take_census(data).stored_key, ()
    else:
        stored_key, object_rows = stored.key, stored.objects
    if _have_maps(stored.boxes) or _have_maps(object_rows):
        boxes = _with_maps("boxes", stored.boxes, Box)
        return Level(Screen(boxes, _with_maps("objects", object_rows, Placed)), stored_key)
    rows = _build_rows(data)
    return Level(Screen(rows.boxes, rows.objects), stored_key)


def decode_boxes(data: bytes) -> tuple[Box, ...]:
    """Only these, which is far quicker on a screen of many objects."""
    return _with_maps("boxes", _checked(data, _check_boxes).boxes, Box)


def _have_maps(rows: Sequence[_BoxRow | _ObjectRow]) -> bool:
    return countOf(map(attrgetter("map"), rows), _NO_MAP) < len(rows)


def _with_maps[Row: (Box, Placed)](
    part: str, stored: Sequence[_BoxRow | _ObjectRow], model: type[Row]
) -> tuple[Row, ...]:
    @cache
    def data_of(encoded: bytes) -> ThingData:
        return decode_row_map(encoded, can_flip=issubclass(model, Placed))

    numbers = map(attrgetter(*model._fields), stored)
    rows = list(map(tuple.__new__, repeat(model), numbers, strict=False))
    for index in compress(count(), map(attrgetter("map"), stored)):
        try:
            rows[index] = rows[index].with_data(data_of(bytes(stored[index].map)))
        except FormatError as error:
            raise error.within(f"{part}[{index}][4]") from None
    return tuple(rows)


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


def _checked[T](data: bytes, check: Callable[[bytes], T]) -> T:
    try:
        return check(data)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        take_census(data)  # raises if the outline is at fault, and knows at which byte
        raise _bad_row(str(error)) from None


def _bad_row(complaint: str) -> FormatError:
    """msgspec's complaint, in the format's own words."""
    cause, _, path = complaint.replace("`", "").partition(" - at $")
    if path.startswith("[0]"):
        part, shape, lengths = "boxes", "[x, y, width, height]", "4 to 5"
    else:
        part, shape, lengths = "objects", "[type, x, y] or [type, x, y, start]", "3 to 5"
    cause = re.sub("at (least|most) length [0-9]+", f"length {lengths}", cause)
    place = part + path[len("[0]") :]
    cause = cause.lower().replace("got object", "got a map")
    return FormatError(
        f"{place}: {cause}; a row is {shape}, in 32-bit integers, and a map may follow all four"
    )
