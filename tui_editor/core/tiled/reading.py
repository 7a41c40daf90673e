"""Maps and worlds, read as far as their layers. Tile data stays packed until it is drawn."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened

from . import schema
from .cells import filled_area
from .parsing import MAX_DEPTH
from .sources import MAP_LIMIT, find, read_as
from .tilesets import Gids, read_tileset

Tint = tuple[float, ...]  # what red, green, blue and alpha are multiplied by
Written = tuple[schema.Part, Path]  # a part, and the file that it is in
NO_TINT: Tint = (1, 1, 1, 1)
_INHERITED = ("name", "gid", "width", "height", *schema.SHAPES)
_ZERO_IS_A_VALUE = ("rotation", "opacity", "visible")


class Layer(NamedTuple):
    """A layer with all that it inherits from the groups around it."""

    spec: schema.Layer
    names: tuple[str, ...] = ()  # the groups', then its own
    offset: tuple[float, float] = (0, 0)
    tint: Tint = NO_TINT
    visible: bool = True

    @property
    def shift(self) -> Point:
        """Its offset in whole pixels."""
        return nearest(self.offset[0]), nearest(self.offset[1])

    def is_called(self, name: str) -> bool:
        """Whether it, or a group around it, has this name in any letter case."""
        return name.casefold() in map(str.casefold, self.names)


class Resolved(NamedTuple):
    """An object with its template filled in."""

    spec: schema.Object
    gids: Gids  # the tilesets that its gid counts in
    written: list[Written]  # its template, if any, and then itself


class Map:
    def __init__(self, path: Path, spec: schema.Map, library: "Library", position: Point) -> None:
        self.path = path
        self.spec = spec
        self.library = library
        self.position = position  # in its world
        self.grid = (spec.tilewidth, spec.tileheight)
        try:
            if spec.orientation.lower() != "orthogonal":
                raise FormatError(
                    f"this map is {shortened(spec.orientation)}; "
                    "only orthogonal maps can become screens"
                )
            self.layers = list(_flattened(spec.layers, None))
            self.chunks = [chunk for layer in self.layers for chunk in self.chunks_of(layer)]
            if (size := sum(4 * chunk.width * chunk.height for chunk in self.chunks)) > MAP_LIMIT:
                raise FormatError(
                    f"its tiles unpack to {size:,} bytes, over the limit of {MAP_LIMIT // MIB} MiB"
                )
            self.area = self._area()
        except FormatError as error:
            raise error.within(path) from None
        for tileset in spec.tilesets:  # the oldest maps leave these to be the map's own
            tileset.tilewidth = tileset.tilewidth or spec.tilewidth
            tileset.tileheight = tileset.tileheight or spec.tileheight
        self.gids = Gids(spec.tilesets, path, library.tileset)

    def chunks_of(self, layer: Layer) -> list[schema.Chunk]:
        """A tile layer's pieces. A finite layer is one."""
        spec = layer.spec
        if spec.type != "tilelayer":
            return []
        if spec.chunks or not spec.data or (isinstance(spec.data, str) and spec.data.isspace()):
            return [chunk for chunk in spec.chunks if chunk.width and chunk.height]
        width, height = spec.width or self.spec.width, spec.height or self.spec.height
        return [schema.Chunk(int(spec.x), int(spec.y), width, height, spec.data)]

    def resolved(self, instance: schema.Object) -> Resolved:
        if not instance.template:
            return Resolved(instance, self.gids, [(instance, self.path)])
        path = self.library.find(instance.template, self.path)
        base, gids = self.library.template(path)
        unset = [name for name in _ZERO_IS_A_VALUE if getattr(instance, name) is None]
        unset += [name for name in _INHERITED if not getattr(instance, name)]
        merged = replace(instance, **{name: getattr(base, name) for name in unset})
        merged.type = instance.kind or base.kind
        merged.properties = list((base.entries() | instance.entries()).values())
        written: list[Written] = [(base, path), (instance, self.path)]
        return Resolved(merged, self.gids if instance.gid else gids, written)

    def _area(self) -> Rect:
        """In the map's own pixels. An infinite map's moves and grows to hold its tiles."""
        cells = Rect(0, 0, max(1, self.spec.width), max(1, self.spec.height))
        filled = [
            (area, layer)
            for layer in (self.layers if self.spec.infinite else [])
            for chunk in self.chunks_of(layer)
            if (area := filled_area(layer.spec, chunk))
        ]
        if filled:
            used = Rect.union(area for area, _ in filled)
            left = 0 if used.x >= 0 and used.right <= cells.width else used.x
            top = 0 if used.y >= 0 and used.bottom <= cells.height else used.y
            cells = Rect(left, top, max(cells.width, used.width), max(cells.height, used.height))
        shifted = (self.in_pixels(area).moved(*layer.shift) for area, layer in filled)
        return Rect.union([self.in_pixels(cells), *shifted])

    def in_pixels(self, cells: Rect) -> Rect:
        return Rect(*(count * side for count, side in zip(cells, self.grid * 2, strict=True)))


class Library:
    """The tilesets and templates of one import, each read once."""

    def __init__(self) -> None:
        self.find = cache(find)
        self.tileset = cache(read_tileset)
        self.template = cache(self._template)

    def _template(self, path: Path) -> tuple[schema.Object, Gids]:
        template = read_as(path, schema.Template)
        return template.object, Gids(filter(None, [template.tileset]), path, self.tileset)


def nearest(value: float) -> int:
    return math.floor(value + 0.500001)  # halves go up, whatever floats made of them


def _flattened(specs: list[schema.Layer], group: Layer | None) -> Iterator[Layer]:
    """Every layer, groups too, from back to front."""
    for spec in specs:
        _, names, (x, y), tint, visible = group or Layer(spec)
        if len(names) > MAX_DEPTH:
            raise FormatError(f"groups are nested over the limit of {MAX_DEPTH} deep")
        own = [channel / 255 for channel in schema.channels(spec.tintcolor)]
        own[3] *= max(0, min(spec.opacity, 1))
        if spec.type == "imagelayer" and not (spec.offsetx or spec.offsety):
            x, y = x + spec.x, y + spec.y  # its offset, before Tiled 0.15
        layer = Layer(
            spec,
            (*names, spec.name),
            (x + spec.offsetx, y + spec.offsety),
            tuple(a * b for a, b in zip(tint, own, strict=True)),
            visible and spec.visible,
        )
        yield layer
        yield from _flattened(spec.layers, layer)
