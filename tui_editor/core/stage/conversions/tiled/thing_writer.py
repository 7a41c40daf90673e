"""A screen's rows as Tiled's objects: their ids, names, classes and typed properties."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.documents.conversion.converter import Conversion, Loss
from tui_editor.core.stage.model.screen import Box, Placed
from tui_editor.core.stage.model.thing_data import KNOWN_KEYS, ThingData
from tui_editor.core.tiled.files import written_path
from tui_editor.core.tiled.schema import Property

from . import round_trip
from .hints import folder_of, hints_of, id_of, table_in
from .property_values import ValueWriter, comes_back, is_showable, xml_text
from .remainder import Remainder, showings

_UNSHOWN = Loss("properties that Tiled can't hold", "kept for the way back, but not shown")
_FAR = Loss("references to things that aren't on their screen", "shown as plain values")


class WrittenThing(NamedTuple):
    id: int
    name: str = ""
    class_name: str = ""
    properties: Sequence[Property] = ()


class ThingWriter:
    def __init__(
        self, rows: Sequence[Placed | Box], stage_folder: Path, path: Path, conversion: Conversion
    ) -> None:
        """`path` is that of the map that is being written."""
        self._rows = rows
        self._stage_folder, self._path = stage_folder, path
        self._lose = conversion.lose
        owners: dict[int, int] = {}  # by id, the first row that claims it
        for index, row in enumerate(rows):
            if row.data and (claimed := id_of(row.data)):
                owners.setdefault(claimed, index)
        claims = {index: claimed for claimed, index in owners.items()}
        free = (number for number in count(1) if number not in owners)
        self._ids = [claims.get(index) or next(free) for index in range(len(rows))]
        self.last_id = max(self._ids, default=0)
        self._targets: dict[int | str, int] = {number: number for number in (0, *owners)}
        for row, number in zip(rows, self._ids, strict=True):
            if row.name:
                self._targets.setdefault(row.name, number)

    def written(self, index: int) -> WrittenThing:
        row, number = self._rows[index], self._ids[index]
        data = row.data
        if not data:
            return WrittenThing(number)
        types, folder = table_in(hints_of(data), "types"), folder_of(data, self._stage_folder)
        writer = ValueWriter(folder, self._path, self._id_of)
        shown = {
            name: writer.typed(name, value, types.get(name))
            for name, value in data.properties.items()
            if is_showable(name, value)
        }
        self._lose(_UNSHOWN, len(data.properties) - len(shown))
        unsure = {
            name: value
            for name, value in data.properties.items()
            if name in types or name not in shown or not comes_back(value)
        }
        kept = _entries_with_no_field(row) | ({"properties": unsure} if unsure else {})
        properties = list(shown.values())
        if kept:
            remainder = Remainder(
                number,
                ThingData(kept),
                showings({name: shown[name] for name in unsure if name in shown}),
                written_path(folder, self._path) if writer.has_paths else "",
            )
            properties.append(Property(round_trip.REMAINDER, "string", remainder.packed()))
        return WrittenThing(number, xml_text(data.name), xml_text(data.class_name), properties)

    def _id_of(self, target: int | str) -> int | None:
        """A reference is an id or, for a door, a name."""
        if target not in self._targets:
            self._lose(_FAR)
        return self._targets.get(target)


def _entries_with_no_field(row: Placed | Box) -> dict[object, object]:
    """Those that an object has no place for, or wouldn't give back from there."""
    fields = {*KNOWN_KEYS} - ({"flip"} if isinstance(row, Box) else set())
    return {
        key: value
        for key, value in row.data.entries.items()
        if key not in fields or not value or (isinstance(value, str) and not comes_back(value))
    }
