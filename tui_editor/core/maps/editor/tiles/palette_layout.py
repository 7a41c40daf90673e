"""Where the palette puts a tileset's tiles: as in its picture, or else in rows that fit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.camera import TWO_DOTS, Camera
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.scene.zoom import ChosenZoom, largest_within, zoom_steps
from tui_editor.core.tiled.tilesets import Gids, Tileset

from .view import Palette

CORNER = (1, 2)  # in cells: below the tilesets' names, and leaving room for an outline
PREVIEW_WIDTH = 24
_WIDTH_FOR_PREVIEW = 64
_SIDES_IN_CELLS = (4, 6, 8, 12, 16, 24, 32)  # even, so that a tile ends where a cell does
_LEAST_LEGIBLE = 6  # dots, in cells
_COLLECTION_COLUMNS = 12  # of cells, for each picture
_MOST_COLUMNS = 8  # of cells, that a small tile is enlarged to unasked
_ROWS_WANTED = 4


class PaletteLayout(NamedTuple):
    first_gid: int
    numbers: Sequence[int]  # of the tiles, in reading order
    columns: int
    tile: Point  # one tile's size in dots
    camera: Camera  # on the whole page, at a dot a pixel
    sides: Sequence[float]  # in dots, that zooming gives a tile's longer side
    pixels: int = 0  # along that side, if all the tiles are alike

    @property
    def gap(self) -> int:
        """In dots, between the tiles, since a collection's pictures don't join up."""
        return 0 if self.pixels else max(1, self.camera.cell_dots[0] // 2)

    @property
    def whole(self) -> Rect:
        return Rect(0, 0, self.columns, max(1, math.ceil(len(self.numbers) / self.columns)))

    @property
    def visible(self) -> Point:
        """How many columns and rows fit."""
        width, height = _room(self.camera)
        return max(1, width // self.tile[0]), max(1, height // self.tile[1])

    def gid_at(self, place: Point) -> int:
        index = place[1] * self.columns + place[0]
        return self.first_gid + self.numbers[index] if index < len(self.numbers) else 0

    def place_of(self, gid: int) -> Point:
        number = gid - self.first_gid
        index = self.numbers.index(number) if number in self.numbers else 0
        return index % self.columns, index // self.columns

    def stamp(self, area: Rect) -> Stamp:
        rows, columns = range(area.y, area.bottom), range(area.x, area.right)
        return Stamp.of([self.gid_at((x, y)) for x in columns] for y in rows)

    def dots_of(self, area: Rect, first: Point) -> Rect:
        return area.moved(-first[0], -first[1]).scaled(self.tile).moved(*_corner(self.camera))

    def place_under(self, cell: Point, first: Point, dot: Point | None = None) -> Point:
        (x, y), (left, top) = self.camera.pixel(cell, dot), _corner(self.camera)
        return first[0] + (x - left) // self.tile[0], first[1] + (y - top) // self.tile[1]

    def settled(self, palette: Palette) -> Palette:
        """With its cursor on a tile, and scrolled to that."""
        _, _, columns, rows = self.whole
        x, y = clamp(palette.cursor[0], 0, columns - 1), clamp(palette.cursor[1], 0, rows - 1)
        x = max(0, min(x, len(self.numbers) - 1 - y * columns))
        (left, top), (across, down) = palette.first, self.visible
        left, top = _scrolled(left, x, across, columns), _scrolled(top, y, down, rows)
        corner = palette.corner if palette.corner and self.whole.holds(palette.corner) else None
        return palette._replace(cursor=(x, y), corner=corner, first=(left, top))


def _scrolled(first: int, at: int, visible: int, total: int) -> int:
    """In jumps, since every scroll repaints the whole picture."""
    if not first <= at < first + visible:
        first = at - visible // 2
    return clamp(first, 0, total - visible)


def has_preview(canvas: Point) -> bool:
    return canvas[0] >= _WIDTH_FOR_PREVIEW


def _corner(camera: Camera) -> Point:
    across, down = camera.cell_dots
    return CORNER[0] * across, CORNER[1] * down


def _room(camera: Camera) -> Point:
    """The dots that there are for all the tiles."""
    (columns, rows), (across, down) = camera.canvas, camera.cell_dots
    columns -= PREVIEW_WIDTH if has_preview(camera.canvas) else 0
    return (columns - 2 * CORNER[0]) * across, (rows - CORNER[1] - 1) * down


def palette_layout(
    gids: Gids, index: int, zoom: ChosenZoom | None, camera: Camera
) -> PaletteLayout:
    first_gid, tileset = gids.listed[index]
    if not isinstance(tileset, Tileset):
        return _collection_layout(first_gid, (), zoom, camera)
    columns, rows = tileset.layout()
    if not columns * rows:
        numbers = [number for number, tile in tileset.tiles.items() if tile.has_picture]
        return _collection_layout(first_gid, numbers, zoom, camera)
    across, down = tileset.spec.tilewidth, tileset.spec.tileheight
    pixels, cell_dots = max(across, down), camera.cell_dots
    sides = _sides(pixels, cell_dots)
    side = zoom.on(cell_dots, sides) if zoom else _suitable_side(sides, pixels, columns, camera)
    multiple = 2 if cell_dots == TWO_DOTS else 1
    width, height = (multiple * max(1, round(n * side / pixels / multiple)) for n in (across, down))
    numbered = range(columns * rows)
    return PaletteLayout(first_gid, numbered, columns, (width, height), camera, sides, pixels)


def _collection_layout(
    first_gid: int, numbers: Sequence[int], zoom: ChosenZoom | None, camera: Camera
) -> PaletteLayout:
    column = camera.cell_dots[0]
    sides = [side * column for side in _SIDES_IN_CELLS]
    side = round(zoom.on(camera.cell_dots, sides) if zoom else _COLLECTION_COLUMNS * column)
    columns = max(1, _room(camera)[0] // side) if numbers else 1
    return PaletteLayout(first_gid, numbers, columns, (side, side), camera, sides)


def _sides(pixels: int, cell_dots: Point) -> Sequence[float]:
    if cell_dots == TWO_DOTS:
        return _SIDES_IN_CELLS
    sides = [round(step * pixels) for step in zoom_steps(pixels, cell_dots)]
    least, most = cell_dots[0], _SIDES_IN_CELLS[-1] * cell_dots[0]
    return [side for side in sides if least <= side <= most] or [least]


def _suitable_side(sides: Sequence[float], pixels: int, columns: int, camera: Camera) -> float:
    """As large as shows whole rows, and several of them, but never too small to tell apart.

    A tile is no lower than a cell, so that the mouse can reach every row.
    """
    (width, height), (column, row) = _room(camera), camera.cell_dots
    enlarged = max(_MOST_COLUMNS, min(_MOST_COLUMNS * column, height // (2 * _ROWS_WANTED)))
    largest = min(max(pixels, enlarged), width // columns, height // _ROWS_WANTED)
    legible = [side for side in sides if side >= max(_LEAST_LEGIBLE, row)] or sides[-1:]
    return largest_within(legible, max(largest, legible[0]))
