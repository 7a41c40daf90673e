"""Tilesets: from a gid to a tile, and from a tile to its pictures.

A picture is read, and Pillow loaded, only when its pixels or its true size are asked for.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect

from . import schema
from .cutting import Cut

if TYPE_CHECKING:
    from PIL import Image

# A gid's top four bits. The fourth turns hexagonal tiles, and means nothing here.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLIPS = FLIP_X | FLIP_Y | FLIP_DIAGONAL
NUMBER_BITS = (1 << 28) - 1
GID_RANGE = range(1 << 32)
TICKS_PER_SECOND = 1000  # Tiled times its frames in milliseconds
_PLAIN = schema.TileSpec()


class Tileset:
    """Its pictures are read when a tile is first used, so an unused one may lack them."""

    def __init__(self, spec: schema.TilesetSpec, path: Path, dependencies: Dependencies) -> None:
        self.spec = spec
        self.path = path  # of the file that holds it
        self._dependencies = dependencies
        if isinstance(spec.tiles, dict):
            self.tiles = spec.tiles
        else:
            self.tiles = {tile.id: tile for tile in spec.tiles}
        for number, values in spec.tileproperties.items():
            tile = self.tiles.setdefault(number, schema.TileSpec())
            tile.properties, tile.propertytypes = values, spec.tilepropertytypes.get(number, {})
        self._pictures: dict[tuple[str, str, str], Image.Image | FormatError] = {}

    @property
    def is_sheet(self) -> bool:
        """Whether its tiles are cut from one picture, and not a collection of pictures."""
        return bool(self.spec.has_picture and self.spec.tilewidth and self.spec.tileheight)

    @property
    def cut(self) -> Cut:
        spec = self.spec
        return Cut(spec.tilewidth, spec.tileheight, spec.margin, spec.spacing)

    def spec_of(self, number: int) -> schema.TileSpec:
        return self.tiles.get(number, _PLAIN)

    def name_of(self, number: int) -> str:
        tile = self.spec_of(number)
        whole_picture = "" if tile.width else PureWindowsPath(tile.image).stem
        return tile.class_name or whole_picture or f"{self.spec.name or 'tile'}-{number}"

    def has(self, number: int) -> bool:
        """The picture is read only for a tile beyond those that the file accounts for."""
        if self.spec_of(number).has_picture:
            return True
        if self.is_sheet and 0 <= number < math.prod(self._stated_layout()):
            return True
        return 0 <= number < math.prod(self.layout())

    def layout(self) -> Point:
        """A sheet's columns and rows: by its picture, or as stated if that can't be read."""
        if not self.is_sheet:
            return 0, 0
        try:
            return self.cut.layout(self._read(self.spec).size)
        except FormatError:
            return self._stated_layout()

    def numbers(self) -> Sequence[int]:
        """Of all its tiles. A sheet's picture is read only if the file doesn't state its size."""
        if not self.is_sheet:
            return [number for number, tile in self.tiles.items() if tile.has_picture]
        stated = math.prod(self._stated_layout())
        return range(stated or math.prod(self.layout()))

    def size_of(self, number: int) -> Point | None:
        """As the file states it, or else by the picture; None if neither tells."""
        tile = self.spec_of(number)
        if not tile.has_picture:
            return (self.spec.tilewidth, self.spec.tileheight) if self.is_sheet else None
        whole_width, whole_height = _stated_size(tile)
        width, height = tile.width or whole_width - tile.x, tile.height or whole_height - tile.y
        if width > 0 and height > 0:
            return width, height
        try:
            found = Tile.of(self, number)
        except FormatError:
            return None
        return found.size if found else None

    def picture(self, number: int) -> Image.Image | None:
        found = self.locate(number)
        if found is None:
            return None
        sheet, area = found
        return sheet.crop(area.edges)

    def locate(self, number: int) -> tuple[Image.Image, Rect] | None:
        """The picture that holds a tile, and where; None if there is no such tile."""
        spec, tile = self.spec, self.spec_of(number)
        if tile.has_picture:
            image = self._read(tile)
            width = min(tile.width or image.width, image.width - tile.x)
            height = min(tile.height or image.height, image.height - tile.y)
            return (image, Rect(tile.x, tile.y, width, height)) if min(width, height) > 0 else None
        if not self.is_sheet:
            return None
        # Counted from the picture itself, as Tiled does: old maps state no count or size.
        sheet = self._read(spec)
        columns, rows = self.cut.layout(sheet.size)
        if number >= columns * rows:
            return None
        row, column = divmod(number, columns)
        return sheet, self.cut.area_of(column, row)

    def has_changed_columns(self) -> bool:
        """Whether a sheet in use has another number of columns than when its tiles were placed."""
        spec = self.spec
        sheet = self._pictures.get((spec.image, spec.imagedata, spec.transparentcolor))
        if isinstance(sheet, FormatError) or not (sheet and spec.imagewidth and self.is_sheet):
            return False
        return self.cut.layout(sheet.size)[0] != self._stated_layout()[0]

    def _stated_layout(self) -> Point:
        return self.cut.layout(_stated_size(self.spec))

    def _read(self, part: schema.Pictured) -> Image.Image:
        """A picture that can't be read is tried only once, however many tiles it has."""
        key = (part.image, part.imagedata, part.transparentcolor)
        if key not in self._pictures:
            from .pictures import read_picture  # Pillow takes 12 ms to import

            try:
                self._pictures[key] = read_picture(part, self.path, self._dependencies)
            except FormatError as error:
                self._pictures[key] = error
        if isinstance(found := self._pictures[key], FormatError):
            raise found.with_traceback(None)
        return found


def _stated_size(part: schema.Pictured) -> Point:
    return int(part.imagewidth), int(part.imageheight)


class Tile(NamedTuple):
    tileset: Tileset
    number: int
    size: Point

    @classmethod
    def of(cls, tileset: Tileset, number: int) -> Tile | None:
        found = tileset.locate(number)
        if found is None:
            return None
        _, area = found
        return cls(tileset, number, (area.width, area.height))

    @property
    def spec(self) -> schema.TileSpec:
        return self.tileset.spec_of(self.number)

    @property
    def name(self) -> str:
        return self.tileset.name_of(self.number)

    @property
    def animation(self) -> list[schema.FrameSpec]:
        frames = [frame for frame in self.spec.animation if self.tileset.locate(frame.tileid)]
        for count, frame in enumerate(frames, start=1):
            if not frame.duration:  # Tiled rests on it for good
                return frames[:count]
        return frames

    def frames(self) -> list[Image.Image]:
        numbers = [frame.tileid for frame in self.animation] or [self.number]
        pictures = {number: self.tileset.picture(number) for number in set(numbers)}
        return [picture for number in numbers if (picture := pictures[number])]


class Gids:
    """The tiles that one map's or one template's gids stand for."""

    def __init__(
        self,
        listed: Iterable[schema.TilesetSpec],
        owner: Path,
        tileset_of: Callable[[schema.TilesetSpec, Path], Tileset],
    ) -> None:
        self.entries = sorted(listed, key=lambda entry: entry.firstgid)
        self._firsts = [entry.firstgid for entry in self.entries]
        self.tile = cache(self._tile)
        self._sets: list[Tileset | FormatError] = []
        for entry in self.entries:
            try:
                self._sets.append(tileset_of(entry, owner))
            except FormatError as error:  # which matters only if one of its tiles is used
                self._sets.append(error)

    @property
    def tilesets(self) -> list[Tileset]:
        return [found for found in self._sets if isinstance(found, Tileset)]

    @property
    def listed(self) -> list[tuple[int, Tileset | FormatError]]:
        """Each tileset's first gid, with the tileset or the reason why it can't be read."""
        return list(zip(self._firsts, self._sets, strict=True))

    def owner(self, gid: int) -> tuple[Tileset, int] | None:
        """The tileset that a gid counts in, if that can be read, and the tile's number there."""
        found, number = self._counted(gid)
        return (found, number) if isinstance(found, Tileset) else None

    def index_of(self, gid: int) -> int:
        """Among `listed`, of the tileset that a gid counts in; -1 if it is before them all."""
        return bisect_right(self._firsts, gid & NUMBER_BITS) - 1

    def size_of(self, gid: int) -> Point | None:
        found, number = self._counted(gid)
        return found.size_of(number) if isinstance(found, Tileset) else None

    def spec_of(self, gid: int) -> schema.TileSpec:
        """A tile's class, properties and animation. One that isn't known has none."""
        found, number = self._counted(gid)
        return found.spec_of(number) if isinstance(found, Tileset) else _PLAIN

    def has(self, gid: int) -> bool:
        """A tileset that can't be read is taken to have all the gids that count in it."""
        found, number = self._counted(gid)
        return found.has(number) if isinstance(found, Tileset) else found is not None

    def _tile(self, gid: int) -> Tile | None:
        found, number = self._counted(gid)
        if isinstance(found, FormatError):
            raise found.with_traceback(None)
        return Tile.of(found, number) if found else None

    def _counted(self, gid: int) -> tuple[Tileset | FormatError | None, int]:
        if (index := self.index_of(gid)) < 0:
            return None, 0
        return self._sets[index], (gid & NUMBER_BITS) - self._firsts[index]
