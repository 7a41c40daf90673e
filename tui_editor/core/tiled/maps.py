"""A map, read as far as its layers. Tile data stays packed until it is drawn."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect

from . import schema
from .files import MAP_LIMIT
from .library import Library
from .parsing import MAX_DEPTH
from .tile_grid import GID_BYTES, filled_area
from .tilesets import Gids

Tint = tuple[float, ...]  # what red, green, blue and alpha are multiplied by
Written = tuple[schema.Part, Path]  # a part, and the file that it is in
NO_TINT: Tint = (1, 1, 1, 1)
_INHERITED = ("name", "gid", "width", "height", *schema.SHAPES)
_ZERO_IS_A_VALUE = ("rotation", "opacity", "visible")


class PlacedLayer(NamedTuple):
    """A layer with all that it inherits from the groups around it."""

    spec: schema.LayerSpec
    names: tuple[str, ...] = ()  # the groups', then its own
    offset: tuple[float, float] = (0, 0)
    tint: Tint = NO_TINT
    visible: bool = True

    @property
    def shift(self) -> Point:
        """Its offset in whole pixels."""
        x, y = self.offset
        return nearest(x), nearest(y)

    def is_called(self, name: str) -> bool:
        """Whether it, or a group around it, has this name in any letter case."""
        return name.casefold() in map(str.casefold, self.names)

    def holding(self, spec: schema.LayerSpec) -> PlacedLayer:
        """A layer as it is inside this group."""
        if len(self.names) > MAX_DEPTH:
            raise FormatError(f"groups are nested over the limit of {MAX_DEPTH} deep")
        x, y = self.offset
        if spec.type == "imagelayer" and not (spec.offsetx or spec.offsety):
            x, y = x + spec.x, y + spec.y  # its offset, before Tiled 0.15
        tints = zip(self.tint, _own_tint(spec), strict=True)
        return PlacedLayer(
            spec,
            names=(*self.names, spec.name),
            offset=(x + spec.offsetx, y + spec.offsety),
            tint=tuple(inherited * own for inherited, own in tints),
            visible=self.visible and spec.visible,
        )


NO_GROUP = PlacedLayer(schema.LayerSpec(type="group"))


class ResolvedObject(NamedTuple):
    """An object with its template filled in."""

    spec: schema.ObjectSpec
    gids: Gids  # the tilesets that its gid counts in
    written: list[Written]  # its template, if any, and then itself
    problem: str = ""  # why its template couldn't be filled in

    @property
    def template(self) -> schema.Part | None:
        part, _ = self.written[0]
        return part if len(self.written) > 1 else None


class TiledMap:
    """Its geometry is that of an orthogonal map, so ask `spec.is_orthogonal` first."""

    def __init__(self, path: Path, spec: schema.MapSpec, library: Library, position: Point) -> None:
        self.path = path
        self.spec = spec
        self.library = library
        self.position = position  # in its world
        self.grid = (spec.tilewidth, spec.tileheight)
        try:
            self.layers = list(flattened(spec.layers))
            self.chunks = [chunk for layer in self.layers for chunk in self.chunks_of(layer)]
            require_unpackable(chunk.area for chunk in self.chunks)
            self.area = self._area()
        except FormatError as error:
            raise error.within(path) from None
        self.gids = gids_of(spec, path, library)

    def chunks_of(self, layer: PlacedLayer) -> list[schema.Chunk]:
        return chunks_of(layer.spec, self.spec)

    def resolved(self, instance: schema.ObjectSpec) -> ResolvedObject:
        return resolved_object(instance, self.path, self.gids, self.library)

    def _area(self) -> Rect:
        """In the map's own pixels. An infinite map's moves and grows to hold its tiles."""
        cells = Rect(0, 0, max(1, self.spec.width), max(1, self.spec.height))
        filled = list(self._filled_areas()) if self.spec.infinite else []
        if filled:
            used = Rect.union(area for area, _ in filled)
            left = 0 if used.x >= 0 and used.right <= cells.width else used.x
            top = 0 if used.y >= 0 and used.bottom <= cells.height else used.y
            cells = Rect(left, top, max(cells.width, used.width), max(cells.height, used.height))
        shifted = (area.scaled(self.grid).moved(*layer.shift) for area, layer in filled)
        return Rect.union([cells.scaled(self.grid), *shifted])

    def _filled_areas(self) -> Iterator[tuple[Rect, PlacedLayer]]:
        for layer in self.layers:
            for chunk in self.chunks_of(layer):
                if area := filled_area(layer.spec, chunk):
                    yield area, layer


def gids_of(spec: schema.MapSpec, path: Path, library: Library) -> Gids:
    """The oldest maps leave a tileset's tile size to be their own."""
    tilesets = [
        replace(
            tileset,
            tilewidth=tileset.tilewidth or spec.tilewidth,
            tileheight=tileset.tileheight or spec.tileheight,
        )
        for tileset in spec.tilesets
    ]
    return Gids(tilesets, path, library.tileset)


def resolved_object(
    instance: schema.ObjectSpec, owner: Path, gids: Gids, library: Library
) -> ResolvedObject:
    """For an object of the map at `owner`, which has these gids."""
    if not instance.template:
        return ResolvedObject(instance, gids, [(instance, owner)])
    path = library.find(instance.template, owner)
    base, template_gids = library.template(path)
    unset = [name for name in _ZERO_IS_A_VALUE if getattr(instance, name) is None]
    unset += [name for name in _INHERITED if not getattr(instance, name)]
    merged = replace(instance, **{name: getattr(base, name) for name in unset})
    merged.type = instance.class_name or base.class_name
    merged.properties = list((base.entries() | instance.entries()).values())
    written: list[Written] = [(base, path), (instance, owner)]
    return ResolvedObject(merged, gids if instance.gid else template_gids, written)


def chunks_of(layer: schema.LayerSpec, owner: schema.MapSpec) -> list[schema.Chunk]:
    """A tile layer's pieces. A finite layer is one, unless it has no data at all."""
    if layer.type != "tilelayer":
        return []
    data = layer.data.strip() if isinstance(layer.data, str) else layer.data
    if layer.chunks or data in (None, "", [], {}):
        return [chunk for chunk in layer.chunks if chunk.width and chunk.height]
    return [schema.Chunk(*finite_area(layer, owner), layer.data)]


def finite_area(layer: schema.LayerSpec, owner: schema.MapSpec) -> Rect:
    """The cells of a tile layer that isn't in chunks."""
    return Rect(
        int(layer.x), int(layer.y), layer.width or owner.width, layer.height or owner.height
    )


def require_unpackable(areas: Iterable[Rect]) -> None:
    if (size := sum(GID_BYTES * area.width * area.height for area in areas)) > MAP_LIMIT:
        raise FormatError(
            f"its tiles unpack to {size:,} bytes, over the limit of {MAP_LIMIT // MIB} MiB"
        )


def nearest(value: float) -> int:
    return math.floor(value + 0.500001)  # halves go up, whatever floats made of them


def flattened(
    specs: list[schema.LayerSpec], group: PlacedLayer = NO_GROUP
) -> Iterator[PlacedLayer]:
    """Every layer, groups too, from back to front."""
    for spec in specs:
        layer = group.holding(spec)
        yield layer
        yield from flattened(spec.layers, layer)


def _own_tint(spec: schema.LayerSpec) -> Tint:
    red, green, blue, alpha = (channel / 255 for channel in schema.channels(spec.tintcolor))
    return red, green, blue, alpha * max(0, min(spec.opacity, 1))
