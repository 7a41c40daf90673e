"""Starting a map: a layer of tiles, one of objects, and a tileset if there is one."""

import re
from pathlib import Path

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.starting import NewOptions
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.blank import blank_file
from tui_editor.core.tiled.cutting import DEFAULT_CUT, Cut
from tui_editor.core.tiled.glancing import FORMS

from .tilesets import NewTileset, with_tileset

DEFAULT_CELLS = (40, 24)
_MOST_CELLS = 4096 * 4096


def new_map(path: Path, options: NewOptions) -> MapDocument:
    cells = DEFAULT_CELLS if options.size is None else _parse_cells(options.size)
    cut = None if options.tile is None else Cut.parse(options.tile)
    tileset = NewTileset.of(options.tileset, cut) if options.tileset else None
    grid = (tileset.cut if tileset else cut or DEFAULT_CUT).size
    document = MapDocument.decode(blank_file(FORMS.get(path.suffix.lower(), "XML"), cells, grid))
    if tileset:
        document = with_tileset(document, Assets(path, document.spec), tileset)
    return document.with_new_layer("layer", "Tiles").with_new_layer("objectgroup", "Objects")


def _parse_cells(typed: str) -> Point:
    found = re.fullmatch(r"([0-9]{1,8})[x×]([0-9]{1,8})", typed.strip().lower())
    width, height = map(int, found.groups()) if found else (0, 0)
    if not width * height:
        raise EditorError(f"a map's size is in tiles, such as 40x24, not '{shortened(typed)}'")
    if width * height > _MOST_CELLS:
        raise EditorError(f"{width}x{height} is over a new map's limit of {_MOST_CELLS:,} tiles")
    return width, height
