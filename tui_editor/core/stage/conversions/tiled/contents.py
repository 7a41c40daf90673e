"""What one map holds, sorted by the screens that it will be drawn on."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.cells import Cells
from tui_editor.core.tiled.reading import Layer, Map, Resolved, nearest
from tui_editor.core.tiled.tilesets import Tile

from . import losses, marks
from .canvas import Canvas, require_room
from .layout import Plot
from .looks import Area, Exact, posed, rounded, turned
from .object_types import ObjectTypes, Type
from .painting import ImagePainter, TilePainter, corner_of, has_shapes, note_mask, paint_background

_Placements = dict[Point, list[tuple[Type, Point, int]]]  # by screen: type, corner and start


class Contents:
    def __init__(
        self,
        source: Map,
        plot: Plot,
        types: ObjectTypes,
        conversion: Conversion,
        kept: Counter[str],
    ) -> None:
        self._map, self._plot, self._types, self._job, self._kept = (
            source,
            plot,
            types,
            conversion,
            kept,
        )
        self._origin = (plot.area.x - source.area.x, plot.area.y - source.area.y)
        self._steps: list[Callable[[Canvas], None]] = []  # from back to front
        self._boxes: dict[Point, list[Rect]] = defaultdict(list)
        conversion.lose(losses.MOVED, source.area[:2] != (0, 0))
        self._still_layers = 0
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
        conversion.lose(losses.FLATTENED, self._still_layers if self._still_layers > 1 else 0)

    def draw(self, canvas: Canvas) -> None:
        for step in self._steps:
            step(canvas)
        for box in self._boxes[canvas.position]:
            canvas.add_box(box.moved(-canvas.area.x, -canvas.area.y))

    def _add_layer(self, layer: Layer) -> None:
        spec, lose = layer.spec, self._job.lose
        lose_details(spec, self._job)
        lose(losses.PARALLAX, (spec.parallaxx, spec.parallaxy) != (1, 1))
        lose(losses.BLEND_MODE, spec.mode != "normal")
        if spec.type == "objectgroup":
            self._add_objects(layer)
        elif spec.type == "tilelayer":
            self._add_tiles(layer)
        elif spec.type == "imagelayer" and (spec.image or spec.imagedata):
            lose(losses.HIDDEN_IMAGE, not layer.visible)
            if layer.visible:
                painter = ImagePainter(self._map, layer, self._origin)
                lose(losses.CUT_IMAGE, painter.is_cut_by(self._plot.screens_area))
                self._steps.append(painter)
                self._still_layers += 1
                self._kept["image layer"] += 1
        if spec.type in ("tilelayer", "imagelayer"):
            lose(losses.FRACTION, any(value % 1 for value in layer.offset))

    def _add_tiles(self, layer: Layer) -> None:
        cells, is_mask = Cells(layer.spec, self._map.chunks_of(layer)), self._is_named(layer)
        if layer.visible and (self._job.options.draw or not is_mask):
            painter = TilePainter(self._map, layer, cells, self._origin, self._types)
            painter.count(self._job, self._kept, self._plot.screens_area)
            self._steps.append(painter)
            self._still_layers += painter.has_stills
        elif layer.visible:
            self._job.lose(losses.MASK, cells.counts.total())
        elif not is_mask:
            self._job.lose(losses.HIDDEN_TILES, cells.counts.total())
        if is_mask:
            note_mask(self._map, cells, self._job)
            for run in cells.rectangles():
                self._add_box(self._map.in_pixels(run).moved(*corner_of(layer, self._origin)))

    def _add_objects(self, layer: Layer) -> None:
        tile_objects = []
        for resolved in map(self._map.resolved, layer.spec.objects):
            if (thing := resolved.spec).gid:
                tile_objects.append(resolved)
            elif thing.shape == "rectangle":
                self._add_rectangle(thing, layer)
            else:
                self._job.lose(losses.SHAPES[thing.shape])
        require_room(len(tile_objects), "objects", math.prod(self._plot.span[2:]))
        if layer.spec.draworder != "index":
            tile_objects.sort(key=lambda resolved: resolved.spec.y)
        placements: _Placements = defaultdict(list)
        for resolved in tile_objects:
            self._add_tile_object(resolved, layer, placements)
        self._steps.append(partial(_place_all, placements))

    def _add_tile_object(self, resolved: Resolved, layer: Layer, placements: _Placements) -> None:
        (thing, gids, written), lose = resolved, self._job.lose
        if (tile := gids.tile(thing.gid)) is None:
            lose(losses.NO_TILE)
            return
        shown = layer.visible and thing.visible is not False
        opacity = shown * (1 if thing.opacity is None else max(0, min(thing.opacity, 1)))
        tint = (*layer.tint[:3], layer.tint[3] * opacity)
        pivot = self._anchor(thing, layer)
        frame = _frame(thing, tile, pivot)
        look, place = posed(tile, thing.gid, frame, tint, thing.rotation or 0, pivot)
        properties = self._types.properties.of_object(tile, thing.kind, written)
        kind = self._types.of(look, thing.name or thing.kind, properties)
        start = marks.number(thing.values(), marks.START) if thing.properties else 0
        row = (kind, place[:2], start or 0)
        screens = list(self._plot.screens_for(place))
        for screen in screens:
            placements[screen].append(row)
        self._kept["tile object"] += 1
        lose(losses.SPLIT_OBJECT, len(screens) > 1)
        lose(losses.HIDDEN_OBJECT, not shown)
        lose(losses.TILE_SHAPES, has_shapes(tile.spec))
        lose(losses.FRACTION, any(value % 1 for value in (*pivot, *frame[2:])))

    def _add_rectangle(self, thing: schema.Object, layer: Layer) -> None:
        lose, (x, y) = self._job.lose, self._anchor(thing, layer)
        area, angle = (x, y, thing.width, thing.height), thing.rotation or 0
        if self._job.options.layer and not self._is_named(layer):
            lose(losses.OTHER_LAYER)
        elif marks.BOX in thing.values():
            self._add_box(Rect(*map(nearest, area)))
        elif not (thing.width and thing.height):
            lose(losses.NO_AREA)
        else:
            self._add_box(rounded(turned(area, angle, (x, y))))
            lose(losses.PROPERTIES, len(marks.users(thing.entries())))
            lose(losses.TURNED_BOX, bool(angle % 90))
            lose(losses.FRACTION, any(value % 1 for value in area))
            lose(losses.BOX_DETAILS, bool(thing.name or thing.kind))

    def _add_box(self, box: Rect) -> None:
        pieces = self._plot.pieces_of(box)
        for screen, piece in pieces.items():
            self._boxes[screen].append(piece)
        self._kept["box"] += 1
        self._job.lose(losses.SPLIT_BOX, len(pieces) > 1)

    def _anchor(self, thing: schema.Object, layer: Layer) -> Exact:
        (x, y), (dx, dy) = self._origin, layer.offset
        return x + dx + thing.x, y + dy + thing.y

    def _is_named(self, layer: Layer) -> bool:
        return any(map(layer.is_called, self._job.options.layer))


def lose_details(part: schema.Part, conversion: Conversion) -> None:
    """Count the class and the properties of a map, a layer or a tileset."""
    conversion.lose(losses.PROPERTIES, len(marks.users(part.entries())))
    conversion.lose(losses.CLASSES, bool(part.class_))


def _frame(thing: schema.Object, tile: Tile, anchor: Exact) -> Area:
    """A tile object's rectangle before it is turned. Its anchor is bottom left by default."""
    width, height = thing.width or tile.size[0], thing.height or tile.size[1]
    side = tile.tileset.spec.objectalignment.replace("unspecified", "bottomleft")
    across = 0 if side.endswith("left") else 1 if side.endswith("right") else 0.5
    down = 0 if side.startswith("top") else 1 if side.startswith("bottom") else 0.5
    return anchor[0] - across * width, anchor[1] - down * height, width, height


def _place_all(placements: _Placements, canvas: Canvas) -> None:
    for kind, (x, y), start in placements.get(canvas.position, ()):
        canvas.place(kind, x - canvas.area.x, y - canvas.area.y, start)
