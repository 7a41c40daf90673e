"""Giving a map a tileset, from a picture or from a tileset's own file."""

import math
import os
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.tiled.cutting import DEFAULT_CUT, Cut, likely_cuts
from tui_editor.core.tiled.files import read_as, written_path
from tui_editor.core.tiled.glancing import glance
from tui_editor.core.tiled.schema import TilesetSpec
from tui_editor.core.tiled.tilesets import Tileset


class NewTileset(NamedTuple):
    file: Path
    cut: Cut
    sheet: Point | None = None  # the size of a picture; None for a tileset's own file

    @classmethod
    def of(cls, file: Path, cut: Cut | None = None, grid: Point | None = None) -> NewTileset:
        """Without a `cut`, a picture is cut to the map's `grid` if that fits, or by a guess."""
        if is_tileset_file(file):
            spec = read_as(file, TilesetSpec)
            own = Cut(spec.tilewidth or DEFAULT_CUT.width, spec.tileheight or DEFAULT_CUT.height)
            return cls(file, cut or own)
        from tui_editor.core.tiled.pictures import picture_at  # Pillow takes 12 ms to import

        sheet = picture_at(file)
        if cut is None:
            likely = likely_cuts(sheet, file.stem)
            on_grid = [each for each in likely if each.size == grid]
            if grid and not on_grid and Cut(*grid).fits(sheet.size):
                on_grid = [Cut(*grid)]
            cut = (on_grid or likely)[0]
        if not min(cut.layout(sheet.size)):
            size = f"{sheet.width}×{sheet.height}"
            raise EditorError(f"{file}: this picture of {size} has no room for a tile of {cut}")
        return cls(file, cut, sheet.size)


def is_tileset_file(path: Path) -> bool:
    return glance(path).sort == "tileset"


def with_tileset(document: MapDocument, assets: Assets, new: NewTileset) -> MapDocument:
    """After those that it has. A picture becomes a tileset within the map, so no file is added."""
    _require_new(new, assets)
    frame, first = document.frame, _first_free_gid(assets)
    written = written_path(new.file, assets.path)
    if new.sheet:
        node = _embedded(frame, first, new, new.sheet, written)
    else:
        node = frame.new("tileset", {"firstgid": first, "source": written})
    return document.with_frame(frame.with_children("tilesets", [*frame.children("tilesets"), node]))


def _require_new(new: NewTileset, assets: Assets) -> None:
    for tileset in assets.gids.tilesets:
        spec = tileset.spec
        sheet = tileset.path.parent / spec.image
        is_same_sheet = tileset.cut == new.cut and _is_same(sheet, new.file)
        if is_same_sheet or _is_same(tileset.path, new.file):
            raise EditorError(f"{new.file.name} is already the tileset '{spec.name}'")


def _is_same(one: Path, other: Path) -> bool:
    return os.path.exists(one) and os.path.samefile(one, other)


def _first_free_gid(assets: Assets) -> int:
    if not assets.gids.listed:
        return 1
    first, last = assets.gids.listed[-1]
    if isinstance(last, FormatError):
        raise EditorError(f"{last}; until that is mended, it isn't known which gids are free")
    return first + max(1, _gids_taken(last))


def _gids_taken(tileset: Tileset) -> int:
    """A sheet may have grown or shrunk since its size was stated."""
    return max(max(tileset.numbers(), default=0) + 1, math.prod(tileset.layout()))


def _embedded(frame: Node, first: int, new: NewTileset, sheet: Point, written: str) -> Node:
    (width, height), cut = sheet, new.cut
    columns, rows = cut.layout(sheet)
    head = {
        "firstgid": first,
        "name": new.file.stem,
        "tilewidth": cut.width,
        "tileheight": cut.height,
    }
    gaps = {"spacing": cut.spacing, "margin": cut.margin}
    counts = {"tilecount": columns * rows, "columns": columns}
    if isinstance(frame, JsonNode):
        picture = {"image": written, "imagewidth": width, "imageheight": height}
        return frame.new("tileset", {**head, **gaps, **counts, **picture})
    stated_gaps = {name: gap for name, gap in gaps.items() if gap}
    node = frame.new("tileset", {**head, **stated_gaps, **counts})
    image = node.new("image", {"source": written, "width": width, "height": height})
    return node.with_inner("image", image)
