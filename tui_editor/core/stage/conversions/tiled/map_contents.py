"""What one map holds, sorted by the screens that it will be drawn on."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.stage.model.screen import Box
from tui_editor.core.stage.model.thing_data import ThingData
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import PlacedLayer, ResolvedObject, TiledMap
from tui_editor.core.tiled.placing import Exact, anchor_of, in_draw_order
from tui_editor.core.tiled.poses import posed_object
from tui_editor.core.tiled.tile_grid import TileGrid

from . import losses, round_trip
from .box_maker import BoxMaker
from .directory_builder import DirectoryBuilder, ImportedType, flipped
from .hints import without_shape
from .layout import Plot
from .painting import ImagePainter, TilePainter, corner_of, has_shapes, paint_background
from .screen_builder import ScreenBuilder, require_room
from .solidity import Solidity, is_collision_layer
from .thing_reader import MapObjects, ThingReader


class ImportState(NamedTuple):
    """What all the maps of one import share."""

    conversion: Conversion
    types: DirectoryBuilder
    objects: MapObjects
    solidity: Solidity
    kept: Counter[str]  # how much the import keeps, by its noun


class _ThingPiece(NamedTuple):
    """A thing, or as much of it as one screen has."""

    area: Rect  # on the plane
    data: ThingData
    id: int  # its object's


_Placements = dict[Point, list[tuple[ImportedType, _ThingPiece, int]]]  # by screen; last, the start


class MapContents:
    def __init__(self, source: TiledMap, plot: Plot, state: ImportState) -> None:
        conversion, screens = state.conversion, plot.span.width * plot.span.height
        self._map = source
        self._plot = plot
        self._types, self._solidity, self._kept = state.types, state.solidity, state.kept
        self._conversion = conversion
        self._lose = conversion.lose
        self._things = ThingReader(
            source, screens, state.objects, state.types.properties, conversion
        )
        self._box_maker = BoxMaker(source, state.solidity, conversion)
        self._origin = (plot.area.x - source.area.x, plot.area.y - source.area.y)
        self._steps: list[Callable[[ScreenBuilder], None]] = []  # from back to front
        self._boxes: dict[Point, list[_ThingPiece]] = defaultdict(list)
        self._still_layers = 0
        if source.area.x or source.area.y:
            self._lose(losses.MOVED)
        lose_details(source.spec, conversion)
        if colour := source.spec.backgroundcolor:
            self._steps.append(partial(paint_background, area=plot.area, colour=colour))
        for layer in source.layers:
            try:
                self._add_layer(layer)
            except FormatError as error:
                cause = str(error).removeprefix(f"{source.path}: ")
                place = f"{source.path}: layer '{shortened(layer.spec.name)}'"
                raise FormatError(f"{place}: {cause}") from None
        self._things.note_references()
        if self._still_layers > 1:
            self._lose(losses.FLATTENED, self._still_layers)

    def draw(self, builder: ScreenBuilder) -> None:
        for step in self._steps:
            step(builder)
        for area, data, number in self._boxes[builder.position]:
            box = Box(*area.moved(-builder.area.x, -builder.area.y))
            data = self._things.finish(data, number)
            builder.add_box(box.with_data(data) if data else box)

    def _add_layer(self, layer: PlacedLayer) -> None:
        spec = layer.spec
        lose_details(spec, self._conversion)
        if (spec.parallaxx, spec.parallaxy) != (1, 1):
            self._lose(losses.PARALLAX)
        if spec.mode != "normal":
            self._lose(losses.BLEND_MODE)
        if spec.type == "objectgroup":
            self._add_objects(layer)
        elif spec.type == "tilelayer":
            self._add_tiles(layer)
        elif spec.type == "imagelayer" and spec.has_picture:
            self._add_image(layer)
        if spec.type in ("tilelayer", "imagelayer"):
            self._note_fractions(*layer.offset)

    def _add_image(self, layer: PlacedLayer) -> None:
        if not layer.visible:
            self._lose(losses.HIDDEN_IMAGE)
            return
        painter = ImagePainter(self._map, layer, self._origin)
        if painter.is_cut_by(self._plot.screens_area):
            self._lose(losses.CUT_IMAGE)
        self._steps.append(painter)
        self._still_layers += 1
        self._kept["image layer"] += 1

    def _add_tiles(self, layer: PlacedLayer) -> None:
        cells = TileGrid(layer.spec, self._map.chunks_of(layer))
        is_mask = self._solidity.is_chosen(layer)
        if layer.visible and (self._conversion.options.draw or not is_mask):
            painter = TilePainter(self._map, layer, cells, self._origin, self._types)
            painter.count(self._conversion, self._kept, self._plot.screens_area)
            self._steps.append(painter)
            if painter.has_stills:
                self._still_layers += 1
        elif layer.visible:
            self._lose(losses.MASK, cells.counts.total())
        elif not is_mask:
            self._lose(losses.HIDDEN_TILES, cells.counts.total())
        if is_mask:
            corner = corner_of(layer, self._origin)
            for run, data in self._box_maker.of_cells(layer, cells):
                self._add_box(_ThingPiece(run.scaled(self._map.grid).moved(*corner), data, 0))
        elif cells.counts and is_collision_layer(layer):
            self._lose(losses.UNUSED_MASK)

    def _add_objects(self, layer: PlacedLayer) -> None:
        tile_objects = []
        for resolved in map(self._map.resolved, layer.spec.objects):
            if resolved.spec.gid:
                tile_objects.append(resolved)
            else:
                self._add_shape(resolved, layer)
        span = self._plot.span
        require_room(len(tile_objects), "objects", screens=span.width * span.height)
        placements: _Placements = defaultdict(list)
        for resolved in in_draw_order(layer.spec, tile_objects):
            self._add_tile_object(resolved, layer, placements)
        self._steps.append(partial(self._place_all, placements))

    def _add_tile_object(
        self, resolved: ResolvedObject, layer: PlacedLayer, placements: _Placements
    ) -> None:
        spec = resolved.spec
        tile = resolved.gids.tile(spec.gid)
        if tile is None:
            self._lose(losses.NO_TILE)
            return
        is_shown = layer.visible and spec.visible is not False
        red, green, blue, alpha = layer.tint
        tint = (red, green, blue, alpha if is_shown else 0)
        pivot = anchor_of(spec, self._offset(layer))
        pose, place = posed_object(resolved, tile, pivot, tint)
        object_type, flip = self._types.of(pose)
        data = self._things.read(resolved, tile)
        start = round_trip.number(spec.values(), round_trip.START) if spec.properties else None
        screens = self._plot.screens_for(place)
        if data and len(screens) > 1:
            data = self._things.in_pieces(data, spec.id)
        piece = _ThingPiece(place, flipped(data, flip), spec.id)
        for screen in screens:
            placements[screen].append((object_type, piece, start or 0))
        self._things.note_kept(spec.id)
        self._kept["tile object"] += 1
        if len(screens) > 1:
            self._lose(losses.SPLIT_OBJECT)
        if not is_shown:
            self._lose(losses.HIDDEN_OBJECT)
        if has_shapes(tile.spec):
            self._lose(losses.TILE_SHAPES)
        self._note_fractions(*pivot, spec.width, spec.height)

    def _place_all(self, placements: _Placements, builder: ScreenBuilder) -> None:
        for object_type, (place, data, number), start in placements.get(builder.position, ()):
            x, y = place.x - builder.area.x, place.y - builder.area.y
            builder.place(object_type, x, y, start, self._things.finish(data, number))

    def _add_shape(self, resolved: ResolvedObject, layer: PlacedLayer) -> None:
        spec, offset = resolved.spec, self._offset(layer)
        areas, data = self._box_maker.of_shape(resolved, self._things.read(resolved), layer, offset)
        if not areas:
            return
        if data and (len(areas) > 1 or len(self._plot.screens_for(areas[0])) > 1):
            data = self._things.in_pieces(without_shape(data), spec.id)
        for area in areas:
            self._add_box(_ThingPiece(area, data, spec.id))
        self._things.note_kept(spec.id)
        self._note_fractions(*anchor_of(spec, offset), spec.width, spec.height)

    def _add_box(self, box: _ThingPiece) -> None:
        areas = self._plot.pieces_of(box.area)
        for screen, area in areas.items():
            self._boxes[screen].append(_ThingPiece(area, box.data, box.id))
        self._kept["box"] += 1
        if len(areas) > 1:
            self._lose(losses.SPLIT_BOX)

    def _note_fractions(self, *pixels: float) -> None:
        if any(value % 1 for value in pixels):
            self._lose(losses.FRACTION)

    def _offset(self, layer: PlacedLayer) -> Exact:
        """Where the layer's 0,0 lies on the plane."""
        (x, y), (dx, dy) = self._origin, layer.offset
        return x + dx, y + dy


def lose_details(part: schema.Part, conversion: Conversion) -> None:
    """Count the class and the properties of a map, a layer or a tileset."""
    conversion.lose(losses.PROPERTIES, len(round_trip.user_properties(part.entries())))
    if part.class_:
        conversion.lose(losses.CLASSES)
