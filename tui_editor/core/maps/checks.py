"""What `check` finds in a map: what it refers to that isn't there, and ids that clash."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tui_editor.core.base.errors import FormatError, Problem, Severity
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural, shortened
from tui_editor.core.editor.command import quoted
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.files import find, is_anchored
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.tilesets import NUMBER_BITS, Gids, Tileset

from .document import MapDocument
from .formats.assets import Assets
from .formats.inheritance import label_of, object_properties, walked, whole_properties
from .formats.layers import Layer
from .model.tiles import gids_in

_NAMED = 3  # of many pictures or gids with one fault


def problems(document: MapDocument, path: Path, progress: Progress) -> Iterator[Problem]:
    checker = _Checker(document, Assets(path, document.spec), progress)
    yield from checker.project()
    yield from checker.tilesets()
    yield from checker.ids()
    yield from checker.layers()
    yield from checker.objects()


class _Checker:
    def __init__(self, document: MapDocument, assets: Assets, progress: Progress) -> None:
        self._document = document
        self._assets = assets
        self._progress = progress
        self._ids = {each.spec.id for each in document.objects}

    def _cause(self, error: FormatError | str) -> str:
        """Without the map's own name, which comes before every problem."""
        return str(error).removeprefix(f"{self._assets.path}: ")

    def project(self) -> Iterator[Problem]:
        try:
            for name in self._assets.project.names():
                self._assets.project.class_named(name)
        except FormatError as error:
            mend = "mend it; until then its classes and enums are left out"
            yield Problem("warning", "project", str(error), mend)

    def tilesets(self) -> Iterator[Problem]:
        gids = self._assets.gids
        for entry, (_, found) in zip(gids.entries, gids.listed, strict=True):
            if isinstance(found, FormatError):
                place = f"tileset {shortened(entry.source, 80)}"
                yield Problem(
                    "error", place, self._cause(found), "restore the file, or mend its path"
                )
            else:
                yield from self._pictures(f"tileset '{shortened(found.spec.name)}'", found)

    def _pictures(self, place: str, tileset: Tileset) -> Iterator[Problem]:
        parts: list[schema.Pictured] = [tileset.spec, *tileset.tiles.values()]
        faults = list(dict.fromkeys(self._picture_faults(parts, tileset.path)))
        for fault in faults[:_NAMED]:
            yield Problem("error", place, fault, "restore the picture, or mend its path")
        if more := len(faults[_NAMED:]):
            message = f"{plural(more, 'more picture')} can't be read"
            yield Problem("error", place, message, "restore them, or mend their paths")

    def _picture_faults(self, parts: Iterable[schema.Pictured], owner: Path) -> Iterator[str]:
        for part in parts:
            self._progress.check()
            try:
                if part.has_picture:
                    self._assets.library.picture(part, owner)
            except FormatError as error:
                yield self._cause(error)

    def ids(self) -> Iterator[Problem]:
        counter, highest = self._document.spec.nextobjectid, max(self._ids, default=0)
        if 0 < counter <= highest:
            message = f"nextobjectid is {counter}, but an object has the id {highest}"
            yield Problem("warning", "map", message, "use 'mend-ids'")

    def layers(self) -> Iterator[Problem]:
        tree = whole_properties(self._document.spec, self._assets)
        yield from self._properties(tree, "map", " --map", "properties")
        for number, layer in enumerate(self._document.layers, start=1):
            place, goto = f"layer '{shortened(layer.name)}'", f"layer #{number}"
            tree = whole_properties(layer.spec, self._assets)
            yield from self._properties(tree, place, " --layer", goto)
            for fault in self._picture_faults([layer.spec], self._assets.path):
                yield Problem("error", place, fault, "restore the picture, or mend its path", goto)
            yield from self._cells(layer, place)

    def _cells(self, layer: Layer, place: str) -> Iterator[Problem]:
        """One problem for a layer, which leads to the first of its cells."""
        seen, stray, first = {0}, set[int](), None
        for area, rows in layer.tiles.chunks if layer.tiles else ():
            self._progress.check()
            for y, row in enumerate(rows, start=area.y):
                gids = gids_in(row)
                new = set(gids) - seen
                seen |= new
                stray |= {gid for gid in new if _lacks(self._assets.gids, gid)}
                if stray and not first:
                    first = area.x + next(x for x, gid in enumerate(gids) if gid in stray), y
        if first:
            (x, y), (across, down) = first, self._document.grid
            numbers = sorted({gid & NUMBER_BITS for gid in stray})
            listed = ", ".join(map(str, numbers[:_NAMED])) + ("…" if numbers[_NAMED:] else "")
            mend = "paint over it, use 'replace', or restore its tileset"
            goto = f"cursor {x * across} {y * down}"
            yield Problem("error", f"{place} {x},{y}", f"no tile has gid {listed}", mend, goto)

    def objects(self) -> Iterator[Problem]:
        first_rows: dict[int, int] = {}
        faults = set[str]()
        for row, each in enumerate(self._document.objects, start=1):
            self._progress.check()
            spec, resolved = each.spec, self._assets.resolved(each.spec)
            place, goto = f"object {row} ({shortened(label_of(resolved))})", f"pick object {row}"
            if spec.id and (first := first_rows.setdefault(spec.id, row)) != row:
                message = f"object {first} has the id {spec.id} too"
                yield Problem("error", place, message, "use 'mend-ids'", goto)
            if (fault := resolved.problem) and fault not in faults:
                faults.add(fault)
                mend = "restore the template, or mend its path"
                yield Problem("error", place, self._cause(fault), mend, goto)
            if (gid := resolved.spec.gid) and _lacks(resolved.gids, gid):
                mend = "restore its tileset, or delete the object"
                yield Problem("error", place, f"no tile has gid {gid & NUMBER_BITS}", mend, goto)
            yield from self._properties(object_properties(resolved, self._assets), place, "", goto)

    def _properties(
        self, tree: Iterable[ResolvedProperty], place: str, flag: str, goto: str
    ) -> Iterator[Problem]:
        for path, entry in walked(tree):
            if entry.own and (fault := self._fault_of(entry)):
                key = shortened(".".join(path))
                mend = f"use 'set{flag} {quoted(key)}' or 'unset{flag} {quoted(key)}'"
                severity: Severity = "error" if entry.type == "object" else "warning"
                yield Problem(severity, place, f"{key} {fault}", mend, goto)

    def _fault_of(self, entry: ResolvedProperty) -> str:
        value = entry.spec.scalar()
        if entry.type in ("class", "list"):
            return ""
        if entry.type == "object" and value and value not in self._ids:
            return f"refers to the id {shortened(str(value))}, which no object has"
        if entry.type == "file" and value and not is_anchored(str(value)):
            try:
                find(str(value), self._assets.path)
            except FormatError as error:
                return self._cause(error)
        with suppress(FormatError):  # a damaged project has a problem of its own
            name = entry.spec.class_name
            enum = self._assets.project.enum_named(name) if name else None
            if enum and enum.spelled(value) is None:
                return f"is '{shortened(str(value))}', which the enum {shortened(name)} lacks"
        return ""


def _lacks(gids: Gids, gid: int) -> bool:
    """A sheet that can't be measured has a problem of its own."""
    if not gid & NUMBER_BITS or gids.has(gid):
        return False
    tileset, _ = gids.owner(gid) or (None, 0)
    return not (tileset and tileset.is_sheet and tileset.layout() == (0, 0))
