"""Custom properties as plain values, with all that Tiled lets an object inherit.

From weakest to strongest: its class's defaults, its tile's, its template's and its own.
"""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.stage.conversions.tiled import losses, marks

from . import schema
from .project import Project
from .reading import Written
from .tilesets import Tile

_MAX_DEPTH, _MAX_VALUES = 32, 100_000  # classes within classes can multiply without end
_Entries = Mapping[str, tuple[schema.Property, Path]]  # with the file that each is written in


class Properties:
    def __init__(self, conversion: Conversion) -> None:
        self._job = conversion
        self._project = Project(conversion.source, conversion.options.project)
        self._room = _MAX_VALUES
        self.of_tile = cache(self._of_tile)

    def of_object(self, tile: Tile, kind: str, own: Sequence[Written]) -> dict[str, Any]:
        """`kind` is the object's class, if it has one, and `own` its template and itself."""
        if kind or any(part.properties and marks.users(part.entries()) for part, _ in own):
            return self._resolved(tile, kind, own)
        return self.of_tile(tile)

    def _of_tile(self, tile: Tile) -> dict[str, Any]:
        return self._resolved(tile, "", ())

    def _resolved(self, tile: Tile, kind: str, own: Sequence[Written]) -> dict[str, Any]:
        uses = {"object"} if kind else {"object", "tile"}
        # An export shows a type's name as its tile's class.
        kind = kind or ("" if marks.TYPE in tile.spec.entries() else tile.spec.kind)
        entries = self._defaults(kind, uses) or {}
        for part, path in ((tile.spec, tile.tileset.path), *own):
            entries |= {name: (entry, path) for name, entry in marks.users(part.entries()).items()}
        self._room = _MAX_VALUES
        values = self._table(entries, depth=0)
        self._job.lose(losses.CLASS_TAKEN, bool(kind) and values.get("class", kind) != kind)
        return {"class": kind} | values if kind else values

    def _defaults(
        self, kind: str, uses: set[str]
    ) -> dict[str, tuple[schema.Property, Path]] | None:
        found = self._project.class_named(kind) if kind else None
        if found is None or uses.isdisjoint(found.uses):
            return None
        return {name: (member, found.path) for name, member in found.members.items()}

    def _table(self, entries: _Entries, depth: int) -> dict[str, Any]:
        return {name: self._value(*entries[name], depth) for name in sorted(entries)}

    def _value(self, entry: schema.Property, owner: Path, depth: int) -> object:
        self._room -= 1
        if depth > _MAX_DEPTH or self._room < 0:
            raise FormatError(
                f"property '{shortened(entry.name)}': over the limit of {_MAX_VALUES:,} values "
                f"an object, or of {_MAX_DEPTH} deep; is a class its own member?"
            )
        if entry.type == "list" or isinstance(entry.value, list):
            return [self._value(item, owner, depth + 1) for item in entry.listed()]
        if entry.type == "class" or isinstance(entry.value, dict):
            return self._table(self._members(entry, owner), depth + 1)
        value = entry.scalar()
        if entry.type == "object":
            self._job.lose(losses.OBJECT_REFERENCE, bool(value))
        if entry.type == "file" and isinstance(value, str) and value:
            self._job.lose(losses.FILE_REFERENCE)
            return self._from_source(value, owner)
        return value

    def _members(self, entry: schema.Property, owner: Path) -> _Entries:
        defaults = self._defaults(entry.class_name, {"property"})
        self._job.lose(losses.NO_PROJECT, bool(entry.class_name) and defaults is None)
        members = defaults or {}
        for name, member in entry.members().items():
            if name in members:
                member = _over_default(member, members[name][0])
            members[name] = member, owner
        return members

    def _from_source(self, written: str, owner: Path) -> str:
        """A path as seen from the imported file, whichever tileset or template it was in."""
        if os.path.isabs(written) or ":" in written or owner.parent == self._job.source.parent:
            return written
        return Path(os.path.relpath(owner.parent / written, self._job.source.parent)).as_posix()


def _over_default(member: schema.Property, default: schema.Property) -> schema.Property:
    """JSON leaves a member's type to its class. One that is a class keeps what it doesn't set."""
    if default.type != "class":
        return replace(member, type=member.type or default.type)
    inner = default.members()
    for name, own in member.members().items():
        inner[name] = _over_default(own, inner[name]) if name in inner else own
    return replace(default, value="", properties=list(inner.values()))
