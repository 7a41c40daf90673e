"""How two people's changes to a map come together, as storage asks for it."""

from functools import partial
from pathlib import Path

from tui_editor.core.documents.merge.rules import MergeRules
from tui_editor.core.documents.merge.three_way import FileMerge
from tui_editor.core.maps.document import MapDocument

from .whole import merge_map


class MapMergeRules(MergeRules[MapDocument]):
    def __init__(self, path: Path | None = None) -> None:
        self._path = path

    def at(self, path: Path) -> MapMergeRules:
        return MapMergeRules(path)

    def merger(self, name: str, *documents: MapDocument) -> FileMerge:
        return partial(merge_map, path=self._path)
