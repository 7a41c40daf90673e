"""A screen, and its level file: collision boxes, then the Key, then the objects."""

import operator
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Annotated, NamedTuple, TypeVar

import msgpack
import msgspec

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.text import shortened
from tui_editor.core.stage.model.screen import MAX_ROWS, Placed, Screen

INT_MIN, INT_MAX = -(2**31), 2**31 - 1


_Number = Annotated[int, msgspec.Meta(ge=INT_MIN, le=INT_MAX)]
_Boxes = tuple[tuple[_Number, _Number, _Number, _Number], ...]


class _ObjectRow(NamedTuple):
    type: _Number
    x: _Number
    y: _Number
    start: _Number = 0


Row = TypeVar("Row", Rect, Placed)


class _File(NamedTuple):
    boxes: _Boxes
    key: _Number = 0
    objects: tuple[_ObjectRow, ...] = ()


_decode_rows = msgspec.msgpack.Decoder(_File).decode  # validates as it builds, in one pass


class Level(NamedTuple):
    """A level file as found."""

    screen: Screen
    stored_key: int | None  # None in a file from before the Key


def encode_level(screen: Screen) -> bytes:
    rows = [placed if placed.start else placed[:3] for placed in screen.objects]
    return msgpack.packb([screen.boxes, screen.key, rows])


def decode_level(data: bytes) -> Level:
    """Read a level file as the editor does: with no Key, or a wrong one, it still opens."""
    stored_key = take_census(data).stored_key
    try:
        boxes, _, objects = _decode_rows(data)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $")
        is_box = path.startswith("[0]")
        shape = "[x, y, width, height]" if is_box else "[type, x, y] or [type, x, y, start]"
        place = ("boxes" if is_box else "objects") + path[3:]
        raise FormatError(
            f"{place}: {cause.lower()}; a row is {shape}, in 32-bit integers"
        ) from None
    return Level(
        Screen(tuple(map(Rect._make, boxes)), tuple(map(Placed._make, objects))), stored_key
    )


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
    """Check a level file's outline and limits, and count its rows without building them."""
    reader = _Reader(data)
    if (parts := reader.array("[boxes, key, objects] or [boxes]")) not in (1, 3):
        raise FormatError(f"byte 0: expected [boxes, key, objects] or [boxes], not {parts} items")
    boxes = reader.skip_rows("boxes")
    key, objects = (reader.key(), reader.skip_rows("objects")) if parts == 3 else (None, 0)
    if reader.unpacker.tell() != len(data):
        raise FormatError(f"byte {reader.unpacker.tell()}: expected the end of the file")
    return Census(key, objects, boxes)


def storable(screen: Screen) -> Screen:
    """The screen as a level file holds it, or a refusal. A program may pass anything."""
    if not isinstance(screen, Screen):
        raise EditorError(f"expected a Screen, not a {type(screen).__name__}")
    boxes, objects = _rows("boxes", screen.boxes, Rect), _rows("objects", screen.objects, Placed)
    return screen if boxes is screen.boxes and objects is screen.objects else Screen(boxes, objects)


def _rows(name: str, given: Iterable[Row], shape: type[Row]) -> tuple[Row, ...]:
    if not isinstance(given, Iterable):
        raise EditorError(f"a screen's {name} are a tuple of {shape.__name__}, not {given!r}")
    rows = tuple(given)
    if len(rows) > MAX_ROWS:
        raise EditorError(f"a screen holds at most {MAX_ROWS:,} {name}, not {len(rows):,}")
    are_rows = set(map(type, rows)) <= {shape}
    numbers = list(chain.from_iterable(rows)) if are_rows else []
    if not (are_rows and set(map(type, numbers)) <= {int}):
        rows = tuple(_whole(f"{name}[{at}]", row, shape) for at, row in enumerate(rows))
        numbers = list(chain.from_iterable(rows))
    try:
        array("i", numbers)
    except OverflowError:
        raise EditorError(f"a level file's numbers run from {INT_MIN:,} to {INT_MAX:,}") from None
    return rows


def _whole(place: str, row: Row, shape: type[Row]) -> Row:
    """A row of plain integers, from any sequence of any library's integers."""
    try:
        return shape(*map(operator.index, row))
    except TypeError:
        raise EditorError(
            f"{place}: expected whole numbers for {', '.join(shape._fields)}, "
            f"not {shortened(repr(row), 80)}"
        ) from None


class _Reader:
    """Steps through a file, so that errors have offsets and nesting can't eat memory."""

    def __init__(self, data: bytes) -> None:
        self.size = len(data)
        self.unpacker = msgpack.Unpacker(max_array_len=0, max_map_len=0)
        self.unpacker.feed(data)

    @contextmanager
    def _expecting(self, what: str) -> Iterator[None]:
        start = self.unpacker.tell()
        try:
            yield
        except msgpack.OutOfData:
            raise FormatError(f"byte {self.size}: the file ends early; expected {what}") from None
        except ValueError:
            raise FormatError(f"byte {start}: expected {what}") from None

    def array(self, what: str) -> int:
        with self._expecting(what):
            return int(self.unpacker.read_array_header())

    def key(self) -> int:
        with self._expecting("the Key as a 32-bit integer"):
            key = self.unpacker.unpack()
            if type(key) is not int or not INT_MIN <= key <= INT_MAX:
                raise ValueError
            return key

    def skip_rows(self, name: str) -> int:
        start, count = self.unpacker.tell(), self.array(f"the list of {name}")
        if count > MAX_ROWS:
            raise FormatError(f"byte {start}: {count:,} {name} is over the limit of {MAX_ROWS:,}")
        with self._expecting(f"a row for each of the {name}, {count:,} in all"):
            skip = self.unpacker.skip
            for _ in range(count):
                skip()
        return count
