"""A map as `diff`, `merge` and git meet it.

Every kind's files are asked about each path, so the diff and the merge are imported on demand.
"""

import codecs
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from tui_editor.core.documents.git.patterns import exactly, in_any_case
from tui_editor.core.documents.single_file import DocumentFile, DocumentPart
from tui_editor.core.maps.location import LOCATOR, SUFFIXES
from tui_editor.core.tiled.glancing import FORMS, MAP_LIMIT, glance

if TYPE_CHECKING:
    from tui_editor.core.maps.document import MapDocument


class MapSingleFile(DocumentFile):
    about = "a map"
    locator = LOCATOR
    suffix = SUFFIXES[0]
    starts = tuple(
        mark + start for mark in (b"", codecs.BOM_UTF8) for start in (b"<?xml", b"<map", b"{")
    )
    is_text = True
    limit = MAP_LIMIT

    @classmethod
    def resembles(cls, data: bytes) -> bool:
        return b"tilewidth" in data

    @classmethod
    def git_patterns(cls, top: Path, names: Sequence[str]) -> Iterator[str]:
        """One for each of Tiled's suffixes, unless it would take in a file that we'd refuse."""
        candidates = [name for name in names if Path(name).suffix.lower() in FORMS]
        maps = {name for name in candidates if _is_ours(top / name)}
        for pattern in (in_any_case(f"*{suffix}") for suffix in SUFFIXES):
            covered = {name for name in candidates if fnmatchcase(name, pattern)}
            if all(name in maps or not (top / name).exists() for name in covered):
                yield pattern
                maps -= covered
        yield from map(exactly, sorted(maps))

    def listing(self, document: MapDocument) -> list[str]:
        from .diff import listing

        return listing(document)

    def parts_to_draw(self, *versions: bytes | None) -> list[DocumentPart | None]:
        from .diff import framings

        maps = [self.decode(data) if data else None for data in versions]
        old, new = maps
        gotos = framings(old, new) if old and new else ("", "")
        return [
            DocumentPart(self.format, document, goto, self.path) if document else None
            for document, goto in zip(maps, gotos, strict=True)
        ]


def _is_ours(path: Path) -> bool:
    found = glance(path)
    return found.sort == "map" and bool(found.fields) and not LOCATOR.refusal(path)


SINGLE_FILES = (MapSingleFile,)
