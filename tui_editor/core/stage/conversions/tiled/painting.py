"""Tile layers, image layers and the background colour, drawn on one screen at a time."""

from collections import Counter
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.stage.model.thing_data import NO_DATA
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import NO_TINT, PlacedLayer, TiledMap, Tint
from tui_editor.core.tiled.poses import Pose, posed_in_cell, tinted
from tui_editor.core.tiled.tile_grid import TileGrid

from . import losses, round_trip
from .directory_builder import DirectoryBuilder, flipped, note_frames
from .screen_builder import ImageStamp, ScreenBuilder, require_room


class _Piece(NamedTuple):
    pose: Pose
    place: Rect  # from its cell's top left
    stamp: ImageStamp | None  # None for an animated tile, which becomes an object


class _Places(dict[Point, list[Rect]]):
    """Rectangles, filed under the cells of a coarse grid that they touch."""

    def __init__(self, cell: Point) -> None:
        self._cell = cell

    def add(self, place: Rect) -> None:
        for cell in place.squares_under(self._cell).points():
            self.setdefault(cell, []).append(place)

    def touch(self, place: Rect) -> bool:
        cells = place.squares_under(self._cell).points()
        return any(place.overlaps(other) for cell in cells for other in self.get(cell, ()))


class TilePainter:
    def __init__(
        self,
        source: TiledMap,
        layer: PlacedLayer,
        cells: TileGrid,
        origin: Point,
        types: DirectoryBuilder,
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
                if has_shapes(piece.pose.tile.spec):
                    conversion.lose(losses.TILE_SHAPES, uses)
        stills = {piece.pose.tile for piece in self._found.values() if piece.stamp}
        for tile in stills:
            conversion.lose(losses.PROPERTIES, len(round_trip.user_properties(tile.spec.entries())))
            if tile.spec.class_name:
                conversion.lose(losses.CLASSES)
            note_frames(tile, conversion)
        (left, top), (across, down) = self._origin, self._grid
        for column, row, gid in self._cells.outside(self._cells_inside(area)):
            if piece := self._found.get(gid):
                place = piece.place.moved(left + column * across, top + row * down)
                if not place.overlaps(area):
                    conversion.lose(losses.OFF_MAP)
                elif piece.stamp and not area.contains(place):
                    conversion.lose(losses.CUT_TILES)

    def __call__(self, builder: ScreenBuilder) -> None:
        across, down = self._grid
        found = self._found
        left, top = self._origin[0] - builder.area.x, self._origin[1] - builder.area.y
        screen, surface = Rect(0, 0, *builder.size), None
        raised: list[tuple[Pose, Rect]] = []
        taken = _Places((self._reach.width, self._reach.height))
        for row, cells in self._cells.within(self._cells_reaching(builder.area), self._order):
            y = top + row * down
            for column, gid in cells:
                if gid not in found:
                    continue
                pose, place, stamp = found[gid]
                x = left + column * across
                # A still tile that overlaps an earlier animated one must stay in front of it.
                if stamp and not (taken and taken.touch(place.moved(x, y))):
                    surface = surface or builder.surface()
                    stamp.draw(surface, x + place.x, y + place.y)
                elif (place := place.moved(x, y)).overlaps(screen):
                    raised.append((pose, place))
                    require_room(len(raised), "objects")
                    if self._overlapping:
                        taken.add(place)
        for pose, place in raised:
            object_type, flip = self._types.of(pose)
            builder.place(object_type, place.x, place.y, data=flipped(NO_DATA, flip))

    def _cells_inside(self, area: Rect) -> Rect:
        """The cells whose tiles are sure to lie wholly in an area of the plane."""
        x, y = self._origin
        across, down = self._grid
        reach = self._reach
        left, top = -((x + reach.x - area.x) // across), -((y + reach.y - area.y) // down)
        right = (area.right - x - reach.right) // across + 1
        bottom = (area.bottom - y - reach.bottom) // down + 1
        return Rect(left, top, right - left, bottom - top)

    def _cells_reaching(self, area: Rect) -> Rect:
        """The cells whose tiles may touch an area of the plane."""
        x, y = self._origin
        across, down = self._grid
        reach = self._reach
        grown = Rect(
            area.x - x - (reach.right - across),
            area.y - y - (reach.bottom - down),
            area.width + reach.width - across,
            area.height + reach.height - down,
        )
        return grown.squares_under(self._grid)


class ImagePainter:
    def __init__(self, source: TiledMap, layer: PlacedLayer, origin: Point) -> None:
        self._stamp = ImageStamp(
            tinted(source.library.picture(layer.spec, source.path), layer.tint)
        )
        self._place = Rect(*corner_of(layer, origin), *self._stamp.image.size)
        self._repeats_across, self._repeats_down = layer.spec.repeatx, layer.spec.repeaty

    def is_cut_by(self, area: Rect) -> bool:
        """A picture that repeats has no end to lose in that direction."""
        place = self._place
        fits_across = self._repeats_across or (area.x <= place.x and place.right <= area.right)
        fits_down = self._repeats_down or (area.y <= place.y and place.bottom <= area.bottom)
        return not (fits_across and fits_down)

    def __call__(self, builder: ScreenBuilder) -> None:
        stamp, screen = self._stamp, builder.area
        place = self._place.moved(-screen.x, -screen.y)
        columns, rows = range(place.x, place.x + 1), range(place.y, place.y + 1)
        if self._repeats_across:
            columns = range(place.x % place.width - place.width, screen.width, place.width)
        if self._repeats_down:
            rows = range(place.y % place.height - place.height, screen.height, place.height)
        if len(columns) > 2 and len(rows) > 2:  # or a tiny picture would take a call a pixel
            strip = Image.new("RGBA", (builder.area.width, stamp.height))
            for x in columns:
                stamp.draw(strip, x, 0)
            stamp, columns = ImageStamp(strip), range(1)
        for x, y in product(columns, rows):
            stamp.draw(builder.surface(), x, y)


def paint_background(builder: ScreenBuilder, area: Rect, colour: str) -> None:
    x, y, width, height = area.moved(-builder.area.x, -builder.area.y)
    builder.surface().paste(schema.channels(colour), (x, y, x + width, y + height))


def corner_of(layer: PlacedLayer, origin: Point) -> Point:
    return origin[0] + layer.shift[0], origin[1] + layer.shift[1]


def has_shapes(tile: schema.TileSpec) -> bool:
    return bool(tile.objectgroup.get("objects"))


def note_slopes(source: TiledMap, cells: TileGrid, conversion: Conversion) -> None:
    """Count what is lost when each filled cell becomes a box."""
    for gid, uses in cells.counts.items():
        with suppress(FormatError):  # boxes need no picture
            piece = _piece(source, NO_TINT, gid)
            if piece and not _fills_cell(piece, source.grid):
                conversion.lose(losses.SLOPES, uses)


def _fills_cell(piece: _Piece, grid: Point) -> bool:
    """By its collision shapes if it has any, or else by its picture."""
    tile, cell = piece.pose.tile, Rect(0, 0, *grid)
    if has_shapes(tile.spec):
        shapes = schema.shaped(tile.spec.objectgroup["objects"], list[schema.ObjectSpec])
        return any(_covers(shape, tile.size) for shape in shapes)
    return piece.place == cell and not ImageStamp(piece.pose.frames()[0]).mask


def _covers(shape: schema.ObjectSpec, size: Point) -> bool:
    is_upright_box = shape.shape == "rectangle" and not shape.rotation
    return is_upright_box and (shape.x, shape.y, shape.width, shape.height) == (0, 0, *size)


def _piece(source: TiledMap, tint: Tint, gid: int) -> _Piece | None:
    if (tile := source.gids.tile(gid)) is None:
        return None
    pose, place = posed_in_cell(tile, gid, source.grid, tint)
    return _Piece(pose, place, None if len(tile.animation) > 1 else ImageStamp(pose.frames()[0]))
