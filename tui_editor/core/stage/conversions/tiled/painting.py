"""Tile layers, image layers and the background colour, drawn on one screen at a time."""

from collections import Counter
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.cells import Cells
from tui_editor.core.tiled.reading import NO_TINT, Layer, Map, Tint
from tui_editor.core.tiled.sources import read_picture

from . import losses, marks
from .canvas import Canvas, Stamp, require_room
from .layout import place_on_grid
from .looks import Look, posed, tinted
from .object_types import ObjectTypes, note_frames


class _Piece(NamedTuple):
    look: Look
    place: Rect  # from its cell's top left
    stamp: Stamp | None  # None for an animated tile, which becomes an object


class _Places(dict[Point, list[Rect]]):
    """Rectangles, filed under the cells of a coarse grid that they touch."""

    def __init__(self, cell: Point) -> None:
        self._cell = cell

    def add(self, place: Rect) -> None:
        for cell in place_on_grid(place, self._cell).points():
            self.setdefault(cell, []).append(place)

    def touch(self, place: Rect) -> bool:
        cells = place_on_grid(place, self._cell).points()
        return any(place.overlaps(other) for cell in cells for other in self.get(cell, ()))


class TilePainter:
    def __init__(
        self, source: Map, layer: Layer, cells: Cells, origin: Point, types: ObjectTypes
    ) -> None:
        """`origin` is where the map's 0,0 lies on the plane."""
        self._cells, self._types, self._grid = cells, types, source.grid
        self._origin = corner_of(layer, origin)
        self._order = source.spec.renderorder
        self._pieces = {gid: _piece(source, layer.tint, gid) for gid in cells.counts}
        self._found = {gid: piece for gid, piece in self._pieces.items() if piece}
        self.has_stills = any(piece.stamp for piece in self._found.values())
        cell = Rect(0, 0, *source.grid)
        self._reach = Rect.union([cell, *(piece.place for piece in self._found.values())])
        self._overlapping = self._reach != cell

    def count(self, conversion: Conversion, kept: Counter[str], area: Rect) -> None:
        """Note what becomes of the layer's tiles, in a map that covers `area`."""
        for gid, uses in self._cells.counts.items():
            if (piece := self._pieces[gid]) is None:
                conversion.lose(losses.NO_TILE, uses)
            else:
                kept["tile" if piece.stamp else "animated tile"] += uses
                conversion.lose(losses.TILE_SHAPES, uses * has_shapes(piece.look.tile.spec))
        stills = {piece.look.tile for piece in self._found.values() if piece.stamp}
        for tile in stills:
            conversion.lose(losses.PROPERTIES, len(marks.users(tile.spec.entries())))
            conversion.lose(losses.CLASSES, bool(tile.spec.kind))
            note_frames(tile, conversion)
        (left, top), (across, down) = self._origin, self._grid
        for column, row, gid in self._cells.outside(self._cells_inside(area)):
            if piece := self._found.get(gid):
                place = piece.place.moved(left + column * across, top + row * down)
                if not place.overlaps(area):
                    conversion.lose(losses.OFF_MAP)
                elif piece.stamp and Rect.union([area, place]) != area:
                    conversion.lose(losses.CUT_TILES)

    def __call__(self, canvas: Canvas) -> None:
        (across, down), found = self._grid, self._found
        left, top = self._origin[0] - canvas.area.x, self._origin[1] - canvas.area.y
        screen, surface = Rect(0, 0, *canvas.area[2:]), None
        raised: list[tuple[Look, Rect]] = []
        taken = _Places(self._reach[2:])
        for row, cells in self._cells.within(self._cells_reaching(canvas.area), self._order):
            y = top + row * down
            for column, gid in cells:
                if gid not in found:
                    continue
                (look, place, stamp), x = found[gid], left + column * across
                # A still tile that overlaps an earlier animated one must stay in front of it.
                if stamp and not (taken and taken.touch(place.moved(x, y))):
                    surface = surface or canvas.surface()
                    stamp.draw(surface, x + place.x, y + place.y)
                elif (place := place.moved(x, y)).overlaps(screen):
                    raised.append((look, place))
                    require_room(len(raised), "objects")
                    if self._overlapping:
                        taken.add(place)
        for look, place in raised:
            canvas.place(self._types.of(look), place.x, place.y)

    def _cells_inside(self, area: Rect) -> Rect:
        """The cells whose tiles are sure to lie wholly in an area of the plane."""
        (x, y), reach, (across, down) = self._origin, self._reach, self._grid
        left, top = -((x + reach.x - area.x) // across), -((y + reach.y - area.y) // down)
        right = (area.right - x - reach.right) // across + 1
        bottom = (area.bottom - y - reach.bottom) // down + 1
        return Rect(left, top, right - left, bottom - top)

    def _cells_reaching(self, area: Rect) -> Rect:
        """The cells whose tiles may touch an area of the plane."""
        (x, y), reach, (across, down) = self._origin, self._reach, self._grid
        grown = Rect(
            area.x - x - (reach.right - across),
            area.y - y - (reach.bottom - down),
            area.width + reach.width - across,
            area.height + reach.height - down,
        )
        return place_on_grid(grown, self._grid)


class ImagePainter:
    def __init__(self, source: Map, layer: Layer, origin: Point) -> None:
        self._stamp = Stamp(tinted(read_picture(layer.spec, source.path), layer.tint))
        self._corner = corner_of(layer, origin)
        self._repeats = (layer.spec.repeatx, layer.spec.repeaty)

    def is_cut_by(self, area: Rect) -> bool:
        """A picture that repeats has no end to lose in that direction."""
        return any(
            not (
                self._repeats[axis] or 0 <= self._corner[axis] - area[axis] <= area[axis + 2] - side
            )
            for axis, side in enumerate(self._stamp.image.size)
        )

    def __call__(self, canvas: Canvas) -> None:
        starts = []
        for axis, side in enumerate(self._stamp.image.size):
            first = self._corner[axis] - canvas.area[axis]
            every = range(first % side - side, canvas.area[axis + 2], side)
            starts.append(every if self._repeats[axis] else range(first, first + 1))
        (columns, rows), stamp = starts, self._stamp
        if len(columns) > 2 and len(rows) > 2:  # or a tiny picture would take a call a pixel
            strip = Image.new("RGBA", (canvas.area.width, stamp.height))
            for x in columns:
                stamp.draw(strip, x, 0)
            stamp, columns = Stamp(strip), range(1)
        for x, y in product(columns, rows):
            stamp.draw(canvas.surface(), x, y)


def paint_background(canvas: Canvas, area: Rect, colour: str) -> None:
    x, y, width, height = area.moved(-canvas.area.x, -canvas.area.y)
    canvas.surface().paste(schema.channels(colour), (x, y, x + width, y + height))


def corner_of(layer: Layer, origin: Point) -> Point:
    return origin[0] + layer.shift[0], origin[1] + layer.shift[1]


def has_shapes(tile: schema.Tile) -> bool:
    return bool(tile.objectgroup.get("objects"))


def note_mask(source: Map, cells: Cells, conversion: Conversion) -> None:
    """Count what is lost when each filled cell becomes a plain box."""
    conversion.lose(losses.MASK_KINDS, len(cells.counts) if len(cells.counts) > 1 else 0)
    for gid, uses in cells.counts.items():
        with suppress(FormatError):  # boxes need no picture
            if piece := _piece(source, NO_TINT, gid):
                conversion.lose(losses.SLOPES, uses * (not _fills_cell(piece, source.grid)))


def _fills_cell(piece: _Piece, grid: Point) -> bool:
    """By its collision shapes if it has any, or else by its picture."""
    tile, cell = piece.look.tile, Rect(0, 0, *grid)
    if has_shapes(tile.spec):
        shapes = schema.shaped(tile.spec.objectgroup["objects"], list[schema.Object])
        whole = ("rectangle", 0, 0, *tile.size, 0)
        return any((s.shape, s.x, s.y, s.width, s.height, s.rotation or 0) == whole for s in shapes)
    return piece.place == cell and not Stamp(piece.look.frames()[0]).mask


def _piece(source: Map, tint: Tint, gid: int) -> _Piece | None:
    if (tile := source.gids.tile(gid)) is None:
        return None
    width, height = source.grid if tile.tileset.spec.tilerendersize == "grid" else tile.size
    look, place = posed(tile, gid, (0, source.grid[1] - height, width, height), tint)
    return _Piece(look, place, None if len(tile.animation) > 1 else Stamp(look.frames()[0]))
