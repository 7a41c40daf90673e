"""Between the map's pixels and a tile layer's cells, which its offset shifts; and what is there."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.tiled.tilesets import Gids

_FAINT_OPACITY = 0.5


class LayerTile(NamedTuple):
    layer: int
    gid: int


def cell_at(document: MapDocument, layer: int, pixel: Point) -> Point:
    (x, y), (left, top), (across, down) = pixel, document.placements[layer].shift, document.grid
    return (x - left) // across, (y - top) // down


def pixels_of(document: MapDocument, layer: int, cells: Rect) -> Rect:
    return document.in_pixels(cells).moved(*document.placements[layer].shift)


def corner_of(document: MapDocument, layer: int, cell: Point) -> Point:
    area = pixels_of(document, layer, Rect(*cell, 1, 1))
    return area.x, area.y


def tiles_at(
    document: MapDocument, opacity_of: Callable[[int], float], shown: Collection[int], pixel: Point
) -> list[LayerTile]:
    """Those that can be seen there, from the front; but a shadow or a mist comes after the rest."""
    found = []
    for index in sorted(shown, reverse=True):
        tiles = document.layers[index].tiles
        if tiles and (gid := tiles.at(*cell_at(document, index, pixel))):
            found.append(LayerTile(index, gid))

    def is_faint(tile: LayerTile) -> bool:
        *_, layer_opacity = document.placements[tile.layer].tint
        return layer_opacity * opacity_of(tile.gid) < _FAINT_OPACITY

    return sorted(found, key=is_faint) if len(found) > 1 else found


def tile_opacities(gids: Gids) -> Callable[[int], float]:
    return cache(partial(_opacity, gids))


def _opacity(gids: Gids, gid: int) -> float:
    """Of a tile's most solid pixel. One that can't be read is drawn as a solid cross."""
    try:
        tile = gids.tile(gid)
    except FormatError:
        return 1
    picture = tile.tileset.picture(tile.number) if tile else None
    return max(picture.getchannel("A").tobytes()) / 255 if picture else 1
