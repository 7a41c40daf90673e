"""A screen: its collision boxes, and the objects placed on it.

A box or an object is a tuple of four numbers, so that programs can unpack it. One that has data
of its own is of a subclass, which leaves the others as quick to build and compare as any tuple.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, count
from typing import Any, NamedTuple, Self, cast

from tui_editor.core.base.geometry import Rect

from .thing_data import NO_DATA, ThingData

MAX_ROWS = 65_535  # of boxes, and of objects, on one screen
INT_MIN, INT_MAX = -(2**31), 2**31 - 1  # of every number in a row

_KEYS_OF_FIELDS = {
    "name": "name",
    "class_name": "class",
    "flip": "flip",
    "properties": "properties",
}


class _Row(tuple[int, ...]):
    """What boxes and objects have in common."""

    __slots__ = ()
    _fields: tuple[str, ...]
    data = NO_DATA

    @property
    def name(self) -> str:
        return self.data.name

    @property
    def class_name(self) -> str:
        return self.data.class_name

    @property
    def properties(self) -> Mapping[str, Any]:
        """Its own, without those of its type."""
        return self.data.properties

    @property
    def numbers(self) -> tuple[int, ...]:
        """Its four numbers, without its data."""
        return tuple(self)

    def with_data(self, data: ThingData) -> Self:
        return self._of(self, data)

    def _replace(self, /, **changes: Any) -> Self:
        """It takes `name`, `class_name`, `flip` and `properties` too."""
        numbers = tuple.__new__(type(self), map(changes.pop, self._fields, self))  # noqa: B912
        if not changes and self.data is NO_DATA:
            return numbers  # as quickly as any named tuple, for an edit to a whole stage
        return self._of(numbers, _changed(self.data, changes))

    __replace__ = _replace

    @classmethod
    def _of(cls, numbers: Any, data: ThingData) -> Self:
        plain, with_data = _BOX_CLASSES if issubclass(cls, Rect) else _OBJECT_CLASSES
        if not data:
            return cast(Self, tuple.__new__(plain, numbers))
        row = tuple.__new__(with_data, numbers)
        row.data = data
        return cast(Self, row)


def _changed(data: ThingData, fields: Mapping[str, Any]) -> ThingData:
    if unknown := fields.keys() - _KEYS_OF_FIELDS.keys():
        raise TypeError(f"a box or an object has no field {min(unknown)!r}")
    if not fields:
        return data
    return data.with_entries({_KEYS_OF_FIELDS[field]: value for field, value in fields.items()})


class _PlacedNumbers(NamedTuple):
    type: int
    x: int
    y: int
    start: int = 0


class Placed(_Row, _PlacedNumbers):  # type: ignore[misc]
    """An object on a screen: its number in the directory, top left corner and start phase.

    It may also be given a `name`, a `class_name`, a `flip` and `properties`.
    """

    __slots__ = ()

    def __new__(cls, type: int, x: int, y: int, start: int = 0, **data: Any) -> Self:
        if data:
            return cls._of((type, x, y, start), _changed(NO_DATA, data))
        return tuple.__new__(cls, (type, x, y, start))

    @property
    def flip(self) -> str:
        """The axes that its picture is mirrored along: "x", "y", "xy" or none."""
        return self.data.flip

    def moved(self, dx: int, dy: int) -> Placed:
        type_number, x, y, start = self
        if self.data is NO_DATA:
            return tuple.__new__(Placed, (type_number, x + dx, y + dy, start))
        return self._of((type_number, x + dx, y + dy, start), self.data)

    def retyped(self, type_number: int) -> Placed:
        """Several times as fast as `_replace`, and a stage may have a million."""
        _, x, y, start = self
        if self.data is NO_DATA:
            return tuple.__new__(Placed, (type_number, x, y, start))
        return self._of((type_number, x, y, start), self.data)


class Box(_Row, Rect):  # type: ignore[misc]
    """A collision box. It may also be given a `name`, a `class_name` and `properties`."""

    __slots__ = ()

    def __new__(cls, x: int, y: int, width: int, height: int, **data: Any) -> Self:
        if data:
            return cls._of((x, y, width, height), _changed(NO_DATA, data))
        return tuple.__new__(cls, (x, y, width, height))

    @property
    def area(self) -> Rect:
        return Rect._make(self)

    def with_area(self, area: Rect) -> Box:
        return self._of(area, self.data)

    def moved(self, dx: int, dy: int) -> Box:
        x, y, width, height = self
        if self.data is NO_DATA:
            return tuple.__new__(Box, (x + dx, y + dy, width, height))
        return self._of((x + dx, y + dy, width, height), self.data)


Row = Box | Placed


class _RowWithData(_Row):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Row) and tuple.__eq__(self, other) and self.data == other.data

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self) ^ hash(self.data)

    def __repr__(self) -> str:
        return f"{self.with_data(NO_DATA)!r}.with_data({self.data!r})"


class _PlacedWithData(_RowWithData, Placed):  # type: ignore[misc]
    pass


class _BoxWithData(_RowWithData, Box):  # type: ignore[misc]
    pass


_OBJECT_CLASSES: tuple[type[_Row], type[_Row]] = Placed, _PlacedWithData
_BOX_CLASSES: tuple[type[_Row], type[_Row]] = Box, _BoxWithData
_CLASSES_WITH_DATA: set[type] = {_PlacedWithData, _BoxWithData}


class Screen(NamedTuple):
    boxes: tuple[Box, ...] = ()
    objects: tuple[Placed, ...] = ()  # later ones are in front

    @property
    def key(self) -> int:
        """The Key: the number of objects."""
        return len(self.objects)

    @property
    def has_data(self) -> bool:
        """Whether any box or object has a name, a class, a flip or anything else of its own."""
        return have_data(self.boxes) or have_data(self.objects)


def have_data(rows: Iterable[Row]) -> bool:
    return not _CLASSES_WITH_DATA.isdisjoint(map(type, rows))


def indexes_with_data(rows: Iterable[Row]) -> Iterator[int]:
    """There are often few among many, so the others cost no step of Python."""
    return compress(count(), map(_CLASSES_WITH_DATA.__contains__, map(type, rows)))
