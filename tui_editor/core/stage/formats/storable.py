"""Making sure that a level file can hold a screen. A program may pass anything as one."""

import operator
import struct
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.stage.model.screen import (
    INT_MAX,
    INT_MIN,
    MAX_ROWS,
    Box,
    Placed,
    Screen,
    have_data,
    indexes_with_data,
)

from .row_map import storable_row_map

_NO_ROW = object()


def storable(screen: Screen, stored: Screen) -> Screen:
    """The screen as a level file holds it, or a refusal. Rows of `stored` need no checking."""
    if not isinstance(screen, Screen):
        raise EditorError(f"expected a Screen, not a {type(screen).__name__}")
    boxes = _storable_rows("boxes", screen.boxes, Box, stored.boxes)
    objects = _storable_rows("objects", screen.objects, Placed, stored.objects)
    if boxes is screen.boxes and objects is screen.objects:
        return screen
    return Screen(boxes, objects)


def _storable_rows[Row: (Box, Placed)](
    name: str, given: Iterable[Row], model: type[Row], stored: Sequence[Row]
) -> tuple[Row, ...]:
    if not isinstance(given, Iterable):
        raise EditorError(f"a screen's {name} are a tuple of {model.__name__}, not {given!r}")
    rows = tuple(given)
    if len(rows) > MAX_ROWS:
        raise EditorError(f"a screen holds at most {MAX_ROWS:,} {name}, not {len(rows):,}")
    new_rows = _not_among(rows, stored)
    is_model = all(issubclass(type_, model) for type_ in set(map(type, new_rows)))
    columns = _columns(new_rows, model) if is_model else []
    if not is_model or not all(_are_all(column, int) for column in columns):
        rows = tuple(_converted(row, model, f"{name}[{at}]") for at, row in enumerate(rows))
        columns = _columns(rows, model)
    _require_32_bits(columns)
    if have_data(new_rows) and not _have_same_data(rows, stored):
        return _with_storable_data(name, rows, stored)
    return rows


def _have_same_data[Row: (Box, Placed)](rows: Sequence[Row], stored: Sequence[Row]) -> bool:
    """As after a move, when each row still has the very data that was checked."""
    data_of = operator.attrgetter("data")
    return len(rows) == len(stored) and all(
        map(operator.is_, map(data_of, rows), map(data_of, stored), strict=True)
    )


def _with_storable_data[Row: (Box, Placed)](
    name: str, rows: Sequence[Row], stored: Sequence[Row]
) -> tuple[Row, ...]:
    """Data is known by identity, since a program's own may be anything, and may yet change."""
    checked = {id(stored[at].data): stored[at].data for at in indexes_with_data(stored)}
    storable_rows = list(rows)
    for at in indexes_with_data(rows):
        row = rows[at]
        if id(row.data) not in checked:
            try:
                can_flip = isinstance(row, Placed)
                checked[id(row.data)] = storable_row_map(row.data, can_flip=can_flip)
            except FormatError as error:
                raise EditorError(f"{name}[{at}]: {error}") from None
        if (data := checked[id(row.data)]) is not row.data:
            storable_rows[at] = row.with_data(data)
    return tuple(storable_rows)


def _not_among[Row: (Box, Placed)](rows: Sequence[Row], stored: Sequence[Row]) -> list[Any]:
    """The rows that aren't the very ones stored at their place."""
    return [
        row
        for row, old in zip_longest(rows, stored[: len(rows)], fillvalue=_NO_ROW)
        if row is not old
    ]


def _are_all(values: Sequence[object], exact_type: type) -> bool:
    return operator.countOf(map(type, values), exact_type) == len(values)


def _columns[Row: (Box, Placed)](rows: Sequence[Row], model: type[Row]) -> list[list[Any]]:
    return [list(map(operator.attrgetter(field), rows)) for field in model._fields]


def _require_32_bits(columns: Iterable[list[int]]) -> None:
    try:
        for column in columns:
            struct.pack(f"={len(column)}i", *column)  # faster than min and max
    except struct.error:
        raise EditorError(f"a level file's numbers run from {INT_MIN:,} to {INT_MAX:,}") from None


def _converted[Row: (Box, Placed)](given: Any, model: type[Row], place: str) -> Row:
    """A row of plain integers, from any sequence of any library's integers."""
    fields = model._fields
    try:
        row = given if isinstance(given, model) else model(*given)
        return row._replace(**{field: operator.index(getattr(row, field)) for field in fields})
    except TypeError:
        raise EditorError(
            f"{place}: expected whole numbers for {', '.join(fields)}, "
            f"not {shortened(repr(given), 80)}"
        ) from None
