"""What messages call tiles, tilesets and brushes."""

from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from tui_editor.core.base.text import shortened
from tui_editor.core.maps.changes.tiles.stamps import ERASER, Stamp
from tui_editor.core.tiled.tilesets import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    FLIPS,
    NUMBER_BITS,
    Gids,
    Tileset,
)

if TYPE_CHECKING:
    from tui_editor.core.maps.changes.tiles.terrain import TerrainBrush

_POSES = {
    0: "",
    FLIP_X: " flipped",
    FLIP_Y: " upside down",
    FLIP_X | FLIP_Y: " turned round",
    FLIP_DIAGONAL | FLIP_X: " turned right",
    FLIP_DIAGONAL | FLIP_Y: " turned left",
    FLIP_DIAGONAL: " turned right, flipped",
    FLIP_DIAGONAL | FLIP_X | FLIP_Y: " turned left, flipped",
}


def tile_name(gid: int) -> str:
    """By its gid, as the commands take it."""
    if not gid:
        return "no tile"
    return f"tile {gid & NUMBER_BITS}{_POSES[gid & FLIPS]}"


def tile_details(gids: Gids, gid: int) -> str:
    """With its class or its own picture's name, if it has either."""
    spec = gids.spec_of(gid)
    label = spec.class_name or PureWindowsPath(spec.image).stem
    return tile_name(gid) + (f" ({shortened(label, 24)})" if label else "")


def brush_name(brush: Stamp | TerrainBrush) -> str:
    if not isinstance(brush, Stamp):
        return brush.name
    if brush == ERASER:
        return "the eraser"
    width, height = brush.size
    return tile_name(brush.first_gid) if width == height == 1 else f"{width}×{height} tiles"


def tileset_names(gids: Gids) -> list[str]:
    """In the order of `Gids.listed`. One that can't be read goes by its file's name."""
    names = []
    for entry, (_, tileset) in zip(gids.entries, gids.listed, strict=True):
        own_name = tileset.spec.name if isinstance(tileset, Tileset) else ""
        names.append(own_name or PureWindowsPath(entry.source).stem or "tileset")
    return names
