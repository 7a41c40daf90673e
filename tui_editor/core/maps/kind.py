"""Maps as storage sees them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from tui_editor.core.base.blob import Blob, Files
from tui_editor.core.base.errors import FormatError, Problem
from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.format import Format
from tui_editor.core.documents.merge.rules import MergeRules
from tui_editor.core.documents.starting import NewOptions
from tui_editor.core.tiled.files import MAP_LIMIT
from tui_editor.core.tiled.glancing import glance, is_well_formed

from .document import MapDocument
from .location import LOCATOR

_QUICK_TO_READ = 128 << 10  # bytes
_SIZES = ("width", "height", "tilewidth", "tileheight")


class MapFormat(Format[MapDocument]):
    name = "map"
    new_name = "untitled.tmx"
    new_options = ("tileset", "tile", "size")
    document_type = MapDocument

    def scan(self, path: Path) -> Files:
        return {"": Blob.on_disk(str(path), MAP_LIMIT)} if os.path.isfile(path) else {}

    def read(self, files: Files) -> MapDocument:
        if "" not in files:
            raise FormatError("no such file")
        return MapDocument.decode(files[""].data)

    def files(self, document: MapDocument) -> Files:
        return {"": document.blob}

    def require_readable(self, files: Files) -> None:
        """An edit reads its own part again, so a large map is spared the parse that stalls keys."""
        data = files[""].data
        if len(data) < _QUICK_TO_READ or not is_well_formed(data):
            self.read(files)

    def blank(self, title: str, size: str | None) -> MapDocument:
        return self.started(Path(self.new_name), title, NewOptions(size))

    def started(self, path: Path, title: str, options: NewOptions) -> MapDocument:
        from .changes.starting import new_map

        return new_map(path, options)

    def relocated(self, data: bytes, old: Path, new: Path) -> bytes:
        from .changes.relocating import relocated

        return relocated(data, old, new)

    def summary(self, document: MapDocument) -> str:
        spec = document.spec
        return _in_words(None if spec.infinite else (spec.width, spec.height), document.grid)

    def summary_at(self, path: Path) -> str | None:
        found = glance(path)
        sizes = [found.fields.get(name, "") for name in _SIZES]
        if not (found.looks_whole and all(map(str.isdecimal, sizes))) or LOCATOR.refusal(path):
            return None
        is_infinite = found.fields.get("infinite") in ("1", "true")
        return _in_words(None if is_infinite else sizes[:2], sizes[2:])

    def problems(self, document: MapDocument, path: Path, progress: Progress) -> Iterable[Problem]:
        from .checks import problems

        return problems(document, path, progress)

    def differences(self, old: MapDocument, new: MapDocument) -> list[str]:
        from .changes.diff import differences

        return differences(old, new)

    def merge_rules(self) -> MergeRules[MapDocument]:
        from .changes.merge.rules import MapMergeRules

        return MapMergeRules()


def _in_words(cells: Sequence[object] | None, grid: Sequence[object]) -> str:
    extent = "{}×{} tiles".format(*cells) if cells else "infinite, with tiles"
    return "{} of {}×{} pixels".format(extent, *grid)


FORMAT = MapFormat
