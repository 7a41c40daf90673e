"""What one map holds, sorted by the screens that it will be drawn on."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import PlacedLayer, ResolvedObject, TiledMap, nearest
from tui_editor.core.tiled.placing import Exact, anchor_of, in_draw_order, rounded, turned
from tui_editor.core.tiled.poses import posed_object
from tui_editor.core.tiled.tile_grid import TileGrid

from . import losses, round_trip
from .directory_builder import DirectoryBuilder, ImportedType
from .layout import Plot
from .painting import ImagePainter, TilePainter, corner_of, has_shapes, note_mask, paint_background
from .screen_builder import ScreenBuilder, require_room

_Placements = dict[Point, list[tuple[ImportedType, Rect, int]]]  # by screen: type, place and start


class MapContents:
    def __init__(
        self,
        source: TiledMap,
        plot: Plot,
        types: DirectoryBuilder,
        conversion: Conversion,
        kept: Counter[str],
    ) -> None:
        """`kept` counts what the import keeps, by its noun."""
        self._map = source
        self._plot = plot
        self._types = types
        self._conversion = conversion
        self._lose = conversion.lose
        self._kept = kept
        self._origin = (plot.area.x - source.area.x, plot.area.y - source.area.y)
        self._steps: list[Callable[[ScreenBuilder], None]] = []  # from back to front
        self._boxes: dict[Point, list[Rect]] = defaultdict(list)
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
        if self._still_layers > 1:
            self._lose(losses.FLATTENED, self._still_layers)

    def draw(self, builder: ScreenBuilder) -> None:
        for step in self._steps:
            step(builder)
        for box in self._boxes[builder.position]:
            builder.add_box(box.moved(-builder.area.x, -builder.area.y))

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
        is_mask = self._is_named(layer)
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
            note_mask(self._map, cells, self._conversion)
            for run in cells.rectangles():
                self._add_box(run.scaled(self._map.grid).moved(*corner_of(layer, self._origin)))

    def _add_objects(self, layer: PlacedLayer) -> None:
        tile_objects = []
        for resolved in map(self._map.resolved, layer.spec.objects):
            spec = resolved.spec
            if spec.gid:
                tile_objects.append(resolved)
            elif spec.shape == "rectangle":
                self._add_rectangle(spec, layer)
            else:
                self._lose(losses.SHAPES[spec.shape])
        span = self._plot.span
        require_room(len(tile_objects), "objects", screens=span.width * span.height)
        placements: _Placements = defaultdict(list)
        for resolved in in_draw_order(layer.spec, tile_objects):
            self._add_tile_object(resolved, layer, placements)
        self._steps.append(partial(_place_all, placements))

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
        pivot = self._anchor(spec, layer)
        pose, place = posed_object(resolved, tile, pivot, tint)
        properties = self._types.properties.of_object(tile, spec.class_name, resolved.written)
        object_type = self._types.of(pose, spec.name or spec.class_name, properties)
        start = round_trip.number(spec.values(), round_trip.START) if spec.properties else None
        screens = self._plot.screens_for(place)
        for screen in screens:
            placements[screen].append((object_type, place, start or 0))
        self._kept["tile object"] += 1
        if len(screens) > 1:
            self._lose(losses.SPLIT_OBJECT)
        if not is_shown:
            self._lose(losses.HIDDEN_OBJECT)
        if has_shapes(tile.spec):
            self._lose(losses.TILE_SHAPES)
        self._note_fractions(*pivot, spec.width, spec.height)

    def _add_rectangle(self, spec: schema.ObjectSpec, layer: PlacedLayer) -> None:
        x, y = self._anchor(spec, layer)
        area, angle = (x, y, spec.width, spec.height), spec.rotation or 0
        if self._conversion.options.layer and not self._is_named(layer):
            self._lose(losses.OTHER_LAYER)
        elif round_trip.BOX in spec.values():
            self._add_box(Rect(*map(nearest, area)))
        elif not (spec.width and spec.height):
            self._lose(losses.NO_AREA)
        else:
            self._add_box(rounded(turned(area, angle, (x, y))))
            self._lose(losses.PROPERTIES, len(round_trip.user_properties(spec.entries())))
            if angle % 90:
                self._lose(losses.TURNED_BOX)
            self._note_fractions(*area)
            if spec.name or spec.class_name:
                self._lose(losses.BOX_DETAILS)

    def _add_box(self, box: Rect) -> None:
        pieces = self._plot.pieces_of(box)
        for screen, piece in pieces.items():
            self._boxes[screen].append(piece)
        self._kept["box"] += 1
        if len(pieces) > 1:
            self._lose(losses.SPLIT_BOX)

    def _note_fractions(self, *pixels: float) -> None:
        if any(value % 1 for value in pixels):
            self._lose(losses.FRACTION)

    def _anchor(self, spec: schema.ObjectSpec, layer: PlacedLayer) -> Exact:
        x, y = self._origin
        dx, dy = layer.offset
        return anchor_of(spec, (x + dx, y + dy))

    def _is_named(self, layer: PlacedLayer) -> bool:
        """Whether --layer names it."""
        return any(map(layer.is_called, self._conversion.options.layer))


def lose_details(part: schema.Part, conversion: Conversion) -> None:
    """Count the class and the properties of a map, a layer or a tileset."""
    conversion.lose(losses.PROPERTIES, len(round_trip.user_properties(part.entries())))
    if part.class_:
        conversion.lose(losses.CLASSES)


def _place_all(placements: _Placements, builder: ScreenBuilder) -> None:
    for object_type, place, start in placements.get(builder.position, ()):
        builder.place(object_type, place.x - builder.area.x, place.y - builder.area.y, start)
