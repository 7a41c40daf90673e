"""A glance at a level file: its outline is checked, and its rows are counted but not built."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgpack

from tui_editor.core.base.errors import FormatError
from tui_editor.core.stage.model.screen import INT_MAX, INT_MIN, MAX_ROWS

_OUTLINE = "[boxes, key, objects] or [boxes]"
_LONGEST_HEADER = 5  # bytes, of a msgpack array


class Census(NamedTuple):
    stored_key: int | None
    objects: int
    boxes: int


def take_census(data: bytes) -> Census:
    reader = _OutlineReader(data)
    parts = reader.part_count()
    if parts not in (1, 3):
        raise FormatError(f"byte 0: expected {_OUTLINE}, not {parts} items")
    boxes = reader.skip_rows("boxes")
    key, objects = None, 0
    if parts == 3:
        key = reader.key()
        objects = reader.skip_rows("objects")
    if reader.offset != len(data):
        raise FormatError(f"byte {reader.offset}: expected the end of the file")
    return Census(key, objects, boxes)


def _unpacker(data: bytes) -> msgpack.Unpacker:
    unpacker = msgpack.Unpacker(max_array_len=0, max_map_len=0, read_size=len(data) or 1)
    unpacker.feed(data)
    return unpacker


class _OutlineReader:
    """Steps through a file, so that errors have offsets and nesting can't eat memory."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._unpacker = _unpacker(data)

    @property
    def offset(self) -> int:
        return int(self._unpacker.tell())

    def part_count(self) -> int:
        with self._expecting(_OUTLINE, self.offset):
            return int(self._unpacker.read_array_header())

    def key(self) -> int:
        with self._expecting("the Key as a 32-bit integer", self.offset):
            key = self._unpacker.unpack()
            if type(key) is not int or not INT_MIN <= key <= INT_MAX:
                raise ValueError
            return key

    def skip_rows(self, name: str) -> int:
        """Pass a list of rows, and say how many it has."""
        start = self.offset
        # The header is read from a copy, so that the whole list can be skipped in one call.
        header = _unpacker(self._data[start : start + _LONGEST_HEADER])
        with self._expecting(f"the list of {name}", start):
            count = int(header.read_array_header())
        if count > MAX_ROWS:
            raise FormatError(f"byte {start}: {count:,} {name} is over the limit of {MAX_ROWS:,}")
        first_row = start + header.tell()
        with self._expecting(f"a row for each of the {name}, {count:,} in all", first_row):
            self._unpacker.skip()
        return count

    @contextmanager
    def _expecting(self, what: str, offset: int) -> Iterator[None]:
        try:
            yield
        except msgpack.OutOfData:
            size = len(self._data)
            raise FormatError(f"byte {size}: the file ends early; expected {what}") from None
        except ValueError:
            raise FormatError(f"byte {offset}: expected {what}") from None
