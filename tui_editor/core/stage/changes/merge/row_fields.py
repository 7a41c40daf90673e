"""Merging one box or object field by field, where both sides are known to have changed it."""

from collections.abc import Hashable, Mapping
from typing import Any

from tui_editor.core.documents.merge.three_way import both_changed
from tui_editor.core.stage.model.screen import Box, Placed
from tui_editor.core.stage.model.thing_data import ThingData, exact_value

# By part of the row and name. An object's x and y are one field, and so is a box's whole area.
_Fields = dict[tuple[str, Hashable], Any]


def merged_fields[Row: (Placed, Box)](base: Row, winner: Row, loser: Row) -> Row:
    """Both sides' changes. A field that they changed in two ways is the winner's."""
    old, first, second = map(_fields, (base, winner, loser))
    merged = {}
    for key in first | second:
        side = second if _value(first, key) == _value(old, key) else first
        if key in side:
            merged[key] = side[key]
    numbers = {name: value for group in _part(merged, "numbers").values() for name, value in group}
    data = ThingData(_part(merged, "entries"))
    data = data.with_entries({"properties": _part(merged, "properties")})
    return base._replace(**numbers).with_data(data)


def fields_clash[Row: (Placed, Box)](base: Row, ours: Row, theirs: Row) -> bool:
    versions = old, mine, other = [_fields(row) for row in (base, ours, theirs)]
    return any(
        both_changed(*(_value(fields, key) for fields in versions)) for key in old | mine | other
    )


def _fields(row: Placed | Box) -> _Fields:
    groups = [("type",), ("x", "y"), ("start",)] if isinstance(row, Placed) else [row._fields]
    fields: _Fields = {
        ("numbers", names): [(name, getattr(row, name)) for name in names] for names in groups
    }
    fields |= {("entries", key): value for key, value in row.data.entries.items()}
    fields.pop(("entries", "properties"), None)
    return fields | {("properties", key): value for key, value in row.properties.items()}


def _value(fields: _Fields, key: tuple[str, Hashable]) -> Hashable:
    return exact_value(fields[key]) if key in fields else None


def _part(fields: Mapping[tuple[str, Hashable], Any], wanted: str) -> dict[Any, Any]:
    return {name: value for (part, name), value in fields.items() if part == wanted}
