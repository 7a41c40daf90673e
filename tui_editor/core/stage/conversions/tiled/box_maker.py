"""The boxes that a map's shapes and collision tiles become, with classes that keep their roles."""

from collections import Counter
from collections.abc import Iterator

from tui_editor.core.base.geometry import Rect
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.stage.model.thing_data import NO_DATA, ThingData
from tui_editor.core.stage.model.walker import ONE_WAY, Role
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import PlacedLayer, ResolvedObject, TiledMap, nearest
from tui_editor.core.tiled.placing import Exact, anchor_of, object_bounds
from tui_editor.core.tiled.tile_grid import TileGrid

from . import losses, round_trip
from .hints import hints_of, with_hints
from .painting import note_slopes
from .property_values import storable_text
from .shapes import exact_boxes, shape_hints
from .solidity import Solidity, role_named

Boxes = tuple[list[Rect], ThingData]


class BoxMaker:
    def __init__(self, source: TiledMap, solidity: Solidity, conversion: Conversion) -> None:
        self._map, self._solidity = source, solidity
        self._conversion, self._lose = conversion, conversion.lose
        self._own_layers = round_trip.OWN_LAYERS if round_trip.is_export(source) else ()

    def of_cells(self, layer: PlacedLayer, cells: TileGrid) -> Iterator[tuple[Rect, ThingData]]:
        """In cells. Those whose tiles have one class and one role are joined."""
        note_slopes(self._map, cells, self._conversion)
        sorts = {gid: self._sort_of(self._map.gids.spec_of(gid), layer) for gid in cells.counts}
        tiles = Counter(sorts.values()).values()
        self._lose(losses.MIXED_MASK, sum(count for count in tiles if count > 1))
        for (data, role), run in cells.rectangles(sorts):
            self._solidity.note(data.class_name, role)
            yield run, data

    def of_shape(
        self, resolved: ResolvedObject, data: ThingData, layer: PlacedLayer, offset: Exact
    ) -> Boxes:
        """Most are one box. A line with corners is several, and one that is left out is none."""
        spec = resolved.spec
        is_rectangle = spec.shape == "rectangle" and bool(spec.width and spec.height)
        if is_rectangle and (spec.rotation or 0) % 90:
            self._lose(losses.TURNED_BOX)
        if spec.properties and round_trip.BOX in spec.entries():
            return [Rect(*map(nearest, (*anchor_of(spec, offset), spec.width, spec.height)))], data
        if layer.spec.name in self._own_layers:  # the stage's classes already say what they mean
            if is_rectangle:
                return [object_bounds(resolved, offset)], data
            if hints_of(data).get("shape") == spec.shape:
                return _box_around(resolved, data, offset)
        role = self._solidity.stated_role(data, layer)
        if is_rectangle:
            role = role or self._solidity.usual_role(data)
            return self._cast(([object_bounds(resolved, offset)], data), role, spec, layer)
        if role and role != "open" and (areas := exact_boxes(resolved, offset)):
            self._lose(losses.THIN, spec.shape != "polygon")
            return self._cast((areas, data), role, spec, layer)
        if not self._is_marker(spec, data, role):
            self._lose(losses.SLOPED if role else losses.BARE_SHAPES[spec.shape])
            return [], data
        if spec.shape == "text":
            self._lose(losses.WORDS)
        elif spec.shape not in ("point", "rectangle"):
            self._lose(losses.ROUGH)
        return self._cast(_box_around(resolved, data, offset), "open", spec, layer)

    @staticmethod
    def _is_marker(spec: schema.ObjectSpec, data: ThingData, role: Role | None) -> bool:
        """Whether a shape that no box matches has a meaning that the box around it can carry.

        Collision hasn't: the box around a slope would be a wall.
        """
        if spec.shape == "point" or data.name or data.properties:
            return True
        return role == "open" or (role is None and bool(data.class_name))

    def _cast(self, boxes: Boxes, role: Role, spec: schema.ObjectSpec, layer: PlacedLayer) -> Boxes:
        areas, data = boxes
        if role == "open" and not data.class_name:
            data = data.with_entries({"class": self._label(spec, layer)})
        data = _one_way(data, role)
        self._solidity.note(data.class_name, role, len(areas))
        return areas, data

    def _label(self, spec: schema.ObjectSpec, layer: PlacedLayer) -> str:
        """A class for an open box that has none: its layer's name, unless that would mislead."""
        name = layer.spec.name.strip()
        is_fit = name and name not in self._own_layers and role_named(name) in (None, "open")
        return storable_text(name) if is_fit else spec.shape

    def _sort_of(self, tile: schema.TileSpec, layer: PlacedLayer) -> tuple[ThingData, Role]:
        data = NO_DATA.with_entries({"class": storable_text(tile.class_name)})
        described = data.with_entries({"properties": tile.values()})
        role = self._solidity.stated_role(described, layer) or "solid"
        return _one_way(data, role), role


def _one_way(data: ThingData, role: Role) -> ThingData:
    needs_class = role == "ledge" and not data.class_name
    return data.with_entries({"class": ONE_WAY}) if needs_class else data


def _box_around(resolved: ResolvedObject, data: ThingData, offset: Exact) -> Boxes:
    area = object_bounds(resolved, offset)
    hints = shape_hints(resolved.spec, offset, area)
    is_known = hints.items() <= hints_of(data).items()
    return [area], data if is_known else with_hints(data, **hints)
