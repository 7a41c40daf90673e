"""Tile layers, image layers and the background colour, drawn on one screen at a time."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from PIL import Image

from ...base.geometry import Point, Rect
from ...editing.conversion import Job
from . import losses, marks, schema
from .canvas import Canvas, Stamp, require_room
from .cells import Cells
from .layout import place_on_grid
from .looks import Look, nearest, posed, tinted
from .object_types import ObjectTypes
from .reading import Layer, Map
from .sources import read_picture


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
        self._pieces = {gid: _piece(source, layer, gid) for gid in cells.counts}
        self._found = {gid: piece for gid, piece in self._pieces.items() if piece}
        cell = Rect(0, 0, *source.grid)
        self._reach = Rect.union([cell, *(piece.place for piece in self._found.values())])
        self._overlapping = self._reach != cell

    def count(self, job: Job, kept: Counter[str], area: Rect) -> None:
        """Note what becomes of the layer's tiles, in a map that covers `area`."""
        for gid, uses in self._cells.counts.items():
            if (piece := self._pieces[gid]) is None:
                job.lose(losses.NO_TILE, uses)
            else:
                kept["tile" if piece.stamp else "animated tile"] += uses
                job.lose(losses.TILE_SHAPES, uses * has_shapes(piece.look.tile.spec))
        stills = {piece.look.tile for piece in self._found.values() if piece.stamp}
        job.lose(losses.PROPERTIES, sum(len(marks.users(tile.values())) for tile in stills))
        job.lose(losses.OFF_MAP, self._cells.count_outside(self._cells_reaching(area)))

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
    return origin[0] + nearest(layer.offset[0]), origin[1] + nearest(layer.offset[1])


def has_shapes(tile: schema.Tile) -> bool:
    return bool(tile.objectgroup.get("objects"))


def _piece(source: Map, layer: Layer, gid: int) -> _Piece | None:
    if (tile := source.gids.tile(gid)) is None:
        return None
    width, height = source.grid if tile.tileset.spec.tilerendersize == "grid" else tile.size
    look, place = posed(tile, gid, (0, source.grid[1] - height, width, height), layer.tint)
    return _Piece(look, place, None if len(tile.animation) > 1 else Stamp(look.frames()[0]))
