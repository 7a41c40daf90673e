"""A screen, and its level file: collision boxes, then the Key, then the objects."""

from typing import NamedTuple

import msgpack

from ..base.errors import EditorError, FormatError
from ..base.geometry import Rect

MAX_ROWS = 65_535
INT_MIN, INT_MAX = -(2**31), 2**31 - 1


class Placed(NamedTuple):
    """An object on a screen: its number in the directory, top left corner and start phase."""

    type: int
    x: int
    y: int
    start: int = 0


class Screen(NamedTuple):
    boxes: tuple[Rect, ...] = ()
    objects: tuple[Placed, ...] = ()  # later ones are in front

    @property
    def key(self) -> int:
        """The Key: the number of objects."""
        return len(self.objects)


class Level(NamedTuple):
    """A level file as found."""

    screen: Screen
    stored_key: int | None  # None in a file from before the Key


def encode_level(screen: Screen) -> bytes:
    rows = [placed if placed.start else placed[:3] for placed in screen.objects]
    return msgpack.packb([screen.boxes, screen.key, rows])


def decode_level(data: bytes) -> Level:
    """Read a level file as the editor does: with no Key, or a wrong one, it still opens."""
    reader = _Reader(data)
    parts = reader.array("[boxes, key, objects] or [boxes]")
    if parts not in (1, 3):
        raise FormatError(f"byte 0: expected [boxes, key, objects] or [boxes], not {parts} items")
    boxes = reader.boxes()
    key, objects = None, tuple[Placed, ...]()
    if parts == 3:
        key = reader.number("the Key")
        objects = tuple(Placed(*row) for row in reader.rows("objects", "[type, x, y, start?]", 3))
    if reader.unpacker.tell() != len(data):
        raise FormatError(f"byte {reader.unpacker.tell()}: expected the end of the file")
    return Level(Screen(boxes, objects), key)


def decode_for_engine(data: bytes) -> Screen:
    """Read a level file as an engine does: the Key must be there, and right."""
    screen, key = decode_level(data)
    if key is None:
        raise FormatError("no Key: this screen is from before the Key; run 'tui-editor upgrade'")
    if key != screen.key:
        raise FormatError(f"the Key is {key}, but the objects number {screen.key}")
    return screen


class Census(NamedTuple):
    stored_key: int | None
    objects: int
    boxes: int


def take_census(data: bytes) -> Census:
    """Count a level file's rows without reading them, which is much quicker."""
    reader = _Reader(data)
    parts, boxes = reader.array("a level"), reader.skip_rows()
    if parts == 1:
        return Census(None, 0, boxes)
    return Census(reader.number("the Key"), reader.skip_rows(), boxes)


def decode_boxes(data: bytes) -> tuple[Rect, ...]:
    """Only the boxes, which come first."""
    reader = _Reader(data)
    reader.array("a level")
    return reader.boxes()


def require_storable(screen: Screen) -> None:
    """Refuse a screen that a level file can't hold."""
    for name, rows in (("boxes", screen.boxes), ("objects", screen.objects)):
        if len(rows) > MAX_ROWS:
            raise EditorError(f"a screen holds at most {MAX_ROWS:,} {name}, not {len(rows):,}")
        if rows and not INT_MIN <= min(map(min, rows)) <= max(map(max, rows)) <= INT_MAX:
            raise EditorError(f"a level file's numbers run from {INT_MIN:,} to {INT_MAX:,}")


class _Reader:
    """Reads a value at a time, so that errors have offsets and nesting can't eat memory."""

    def __init__(self, data: bytes) -> None:
        self.size = len(data)
        self.unpacker = msgpack.Unpacker(max_array_len=0, max_map_len=0)
        self.unpacker.feed(data)

    def array(self, what: str) -> int:
        start = self.unpacker.tell()
        try:
            return int(self.unpacker.read_array_header())
        except (ValueError, msgpack.OutOfData) as error:
            raise self._failure(start, what, error) from None

    def number(self, what: str) -> int:
        start = self.unpacker.tell()
        try:
            value = self.unpacker.unpack()
        except (ValueError, msgpack.OutOfData) as error:
            raise self._failure(start, f"{what} as a 32-bit integer", error) from None
        if type(value) is not int or not INT_MIN <= value <= INT_MAX:
            raise self._failure(start, f"{what} as a 32-bit integer")
        return value

    def boxes(self) -> tuple[Rect, ...]:
        return tuple(Rect(*row) for row in self.rows("boxes", "[x, y, width, height]", 4))

    def skip_rows(self) -> int:
        start, count = self.unpacker.tell(), self.array("a list")
        try:
            for _ in range(min(count, MAX_ROWS + 1)):
                self.unpacker.skip()
        except (ValueError, msgpack.OutOfData) as error:
            raise self._failure(start, "a list of rows", error) from None
        return count

    def rows(self, name: str, shape: str, shortest: int) -> list[list[int]]:
        start, count = self.unpacker.tell(), self.array(f"the list of {name}")
        if count > MAX_ROWS:
            raise FormatError(f"byte {start}: {count:,} {name} is over the limit of {MAX_ROWS:,}")
        tell, header, unpack = (
            self.unpacker.tell,
            self.unpacker.read_array_header,
            self.unpacker.unpack,
        )
        rows: list[list[int]] = []
        try:
            for _ in range(count):
                start = tell()
                if shortest <= (length := header()) <= 4:
                    row = [unpack(), unpack(), unpack(), unpack() if length == 4 else 0]
                else:
                    raise ValueError
                for value in row:
                    if type(value) is not int or not INT_MIN <= value <= INT_MAX:
                        raise ValueError
                rows.append(row)
        except (ValueError, msgpack.OutOfData) as error:
            what = f"{name}[{len(rows)}] as {shape} in 32-bit integers"
            raise self._failure(start, what, error) from None
        return rows

    def _failure(self, start: int, what: str, error: Exception | None = None) -> FormatError:
        if isinstance(error, msgpack.OutOfData):
            return FormatError(f"byte {self.size}: the file ends early; expected {what}")
        return FormatError(f"byte {start}: expected {what}")
