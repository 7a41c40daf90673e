"""Between the map's pixels and a tile layer's cells, which its offset shifts."""

from collections.abc import Collection
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.document import Map


class LayerTile(NamedTuple):
    layer: int
    gid: int


def cell_at(document: Map, layer: int, pixel: Point) -> Point:
    (x, y), (left, top), (across, down) = pixel, document.placements[layer].shift, document.grid
    return (x - left) // across, (y - top) // down


def pixels_of(document: Map, layer: int, cells: Rect) -> Rect:
    (x, y, width, height), (across, down) = cells, document.grid
    area = Rect(x * across, y * down, width * across, height * down)
    return area.moved(*document.placements[layer].shift)


def corner_of(document: Map, layer: int, cell: Point) -> Point:
    area = pixels_of(document, layer, Rect(*cell, 1, 1))
    return area.x, area.y


def tiles_at(document: Map, shown: Collection[int], pixel: Point) -> list[LayerTile]:
    """Those that can be seen there, from the front."""
    found = []
    for index in sorted(shown, reverse=True):
        tiles, opacity = document.layers[index].tiles, document.placements[index].tint[-1]
        if tiles and opacity and (gid := tiles.at(*cell_at(document, index, pixel))):
            found.append(LayerTile(index, gid))
    return found
