"""Where the palette puts a tileset's tiles: as in its picture, or else in rows that fit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.tiled.tilesets import Gids, Tileset

from .view import Palette

TILE_DOTS = (4, 6, 8, 12, 16, 24, 32)  # even, so that a tile ends where a cell does
CORNER = (1, 4)  # in dots: below the tilesets' names, and leaving room for an outline
PREVIEW_WIDTH = 24
_WIDTH_FOR_PREVIEW = 64
_LEAST_LEGIBLE = 6
_COLLECTION_DOTS = 12
_ROWS_WANTED = 4


class PaletteLayout(NamedTuple):
    first_gid: int
    numbers: Sequence[int]  # of the tiles, in reading order
    columns: int
    tile: Point  # one tile's size in dots
    room: Point  # the dots that there are for all of them
    has_gaps: bool = False  # between the tiles, since a collection's pictures don't join up

    @property
    def whole(self) -> Rect:
        return Rect(0, 0, self.columns, max(1, math.ceil(len(self.numbers) / self.columns)))

    @property
    def visible(self) -> Point:
        """How many columns and rows fit."""
        return max(1, self.room[0] // self.tile[0]), max(1, self.room[1] // self.tile[1])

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
        return area.moved(-first[0], -first[1]).scaled(self.tile).moved(*CORNER)

    def place_under(self, cell: Point, first: Point) -> Point:
        x, y = cell[0] - CORNER[0], 2 * cell[1] - CORNER[1]
        return first[0] + x // self.tile[0], first[1] + y // self.tile[1]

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


def palette_layout(gids: Gids, index: int, dots: int, canvas: Point) -> PaletteLayout:
    """`dots` is a tile's longer side, or 0 for what suits the canvas."""
    first_gid, tileset = gids.listed[index]
    width = canvas[0] - (PREVIEW_WIDTH if has_preview(canvas) else 0)
    room = (width - 2 * CORNER[0], 2 * canvas[1] - CORNER[1] - 2)
    if not isinstance(tileset, Tileset):
        return PaletteLayout(first_gid, (), 1, (_COLLECTION_DOTS, _COLLECTION_DOTS), room)
    columns, rows = tileset.layout()
    if not columns * rows:
        side = dots or _COLLECTION_DOTS
        numbers = [number for number, tile in tileset.tiles.items() if tile.has_picture]
        columns = max(1, room[0] // side)
        return PaletteLayout(first_gid, numbers, columns, (side, side), room, has_gaps=True)
    across, down = tileset.spec.tilewidth, tileset.spec.tileheight
    side = dots or _suitable_dots(max(across, down), columns, room)
    scale = side / max(across, down)
    tile = _even(across * scale), _even(down * scale)
    return PaletteLayout(first_gid, range(columns * rows), columns, tile, room)


def _even(dots: float) -> int:
    return max(2, 2 * round(dots / 2))


def _suitable_dots(pixels: int, columns: int, room: Point) -> int:
    """As large as shows whole rows, and several of them, but never too small to tell apart."""
    largest = min(max(pixels, 8), room[0] // columns, room[1] // _ROWS_WANTED)
    return max(dots for dots in TILE_DOTS if dots <= max(largest, _LEAST_LEGIBLE))
