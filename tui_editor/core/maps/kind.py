"""Maps as storage sees them."""

import os
from collections.abc import Iterable
from pathlib import Path

from tui_editor.core.base.blob import Blob, Files
from tui_editor.core.base.errors import FormatError, Problem
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.documents.format import Format
from tui_editor.core.documents.merge.rules import MergeRules
from tui_editor.core.tiled.files import MAP_LIMIT

from .document import Map


class MapFormat(Format[Map]):
    name = "map"
    about = "a Tiled map"
    new_name = "untitled.tmx"
    document_type = Map

    def scan(self, path: Path) -> Files:
        return {"": Blob.on_disk(str(path), MAP_LIMIT)} if os.path.isfile(path) else {}

    def read(self, files: Files) -> Map:
        if "" not in files:
            raise FormatError("no such file")
        return Map.decode(files[""].data)

    def files(self, document: Map) -> Files:
        return {"": document.blob}

    def blank(self, title: str, size: str | None) -> Map:
        raise NotImplementedError

    def summary(self, document: Map) -> str:
        cells = document.cells
        return f"{cells.width}×{cells.height} tiles, {plural(len(document.objects), 'object')}"

    def problems(self, document: Map, path: Path, progress: Progress) -> Iterable[Problem]:
        raise NotImplementedError

    def differences(self, old: Map, new: Map) -> list[str]:
        raise NotImplementedError

    def merge_rules(self) -> MergeRules[Map]:
        raise NotImplementedError


FORMAT = MapFormat
