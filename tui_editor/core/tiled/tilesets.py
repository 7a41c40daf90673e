"""Tilesets: from a gid to a tile, and from a tile to its pictures."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect

from . import schema
from .files import find, read_as, read_picture

# A gid's top four bits. The fourth turns hexagonal tiles, and means nothing here.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_NUMBER_BITS = (1 << 28) - 1
_PLAIN = schema.TileSpec()


class Tileset:
    """Its pictures are read when a tile is first used, so an unused one may lack them."""

    def __init__(self, spec: schema.TilesetSpec, path: Path) -> None:
        self.spec = spec
        self.path = path  # of the file that holds it
        if isinstance(spec.tiles, dict):
            self.tiles = spec.tiles
        else:
            self.tiles = {tile.id: tile for tile in spec.tiles}
        for number, values in spec.tileproperties.items():
            tile = self.tiles.setdefault(number, schema.TileSpec())
            tile.properties, tile.propertytypes = values, spec.tilepropertytypes.get(number, {})
        self._pictures: dict[tuple[str, str, str], Image.Image] = {}

    def picture(self, number: int) -> Image.Image | None:
        found = self.locate(number)
        if found is None:
            return None
        sheet, area = found
        return sheet.crop((area.x, area.y, area.right, area.bottom))

    def locate(self, number: int) -> tuple[Image.Image, Rect] | None:
        """The picture that holds a tile, and where; None if there is no such tile."""
        spec, tile = self.spec, self.tiles.get(number, _PLAIN)
        if tile.has_picture:
            image = self._read(tile)
            width = min(tile.width or image.width, image.width - tile.x)
            height = min(tile.height or image.height, image.height - tile.y)
            return (image, Rect(tile.x, tile.y, width, height)) if min(width, height) > 0 else None
        if not (spec.has_picture and spec.tilewidth and spec.tileheight):
            return None
        # Counted from the picture itself, as Tiled does: old maps state no count or size.
        sheet = self._read(spec)
        across, down = spec.tilewidth + spec.spacing, spec.tileheight + spec.spacing
        columns = self._columns(sheet.width)
        if number >= columns * ((sheet.height - spec.margin + spec.spacing) // down):
            return None
        row, column = divmod(number, columns)
        left, top = spec.margin + column * across, spec.margin + row * down
        return sheet, Rect(left, top, spec.tilewidth, spec.tileheight)

    def has_changed_columns(self) -> bool:
        """Whether a sheet in use has another number of columns than when its tiles were placed."""
        spec = self.spec
        sheet = self._pictures.get((spec.image, spec.imagedata, spec.transparentcolor))
        if not (sheet and spec.imagewidth and spec.tilewidth):
            return False
        return self._columns(sheet.width) != self._columns(int(spec.imagewidth))

    def _columns(self, width: int) -> int:
        spec = self.spec
        return max(0, (width - spec.margin + spec.spacing) // (spec.tilewidth + spec.spacing))

    def _read(self, part: schema.Pictured) -> Image.Image:
        key = (part.image, part.imagedata, part.transparentcolor)
        if key not in self._pictures:
            self._pictures[key] = read_picture(part, self.path)
        return self._pictures[key]


class Tile(NamedTuple):
    tileset: Tileset
    number: int
    size: Point

    @classmethod
    def of(cls, tileset: Tileset, number: int) -> "Tile | None":
        found = tileset.locate(number)
        if found is None:
            return None
        _, area = found
        return cls(tileset, number, (area.width, area.height))

    @property
    def spec(self) -> schema.TileSpec:
        return self.tileset.tiles.get(self.number, _PLAIN)

    @property
    def name(self) -> str:
        spec = self.spec
        whole_picture = "" if spec.width else PureWindowsPath(spec.image).stem
        numbered = f"{self.tileset.spec.name or 'tile'}-{self.number}"
        return spec.class_name or whole_picture or numbered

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
        self, listed: Iterable[schema.TilesetSpec], owner: Path, shared: Callable[[Path], Tileset]
    ) -> None:
        in_order = sorted(listed, key=lambda entry: entry.firstgid)
        self._firsts = [entry.firstgid for entry in in_order]
        self.tile = cache(self._tile)
        self._sets: list[Tileset | FormatError] = []
        for entry in in_order:
            try:
                self._sets.append(
                    shared(find(entry.source, owner)) if entry.source else Tileset(entry, owner)
                )
            except FormatError as error:  # which matters only if one of its tiles is used
                self._sets.append(error)

    @property
    def tilesets(self) -> list[Tileset]:
        return [found for found in self._sets if isinstance(found, Tileset)]

    def _tile(self, gid: int) -> Tile | None:
        gid &= _NUMBER_BITS
        if (index := bisect_right(self._firsts, gid) - 1) < 0:
            return None
        if isinstance(found := self._sets[index], FormatError):
            raise found
        return Tile.of(found, gid - self._firsts[index])


def read_tileset(path: Path) -> Tileset:
    return Tileset(read_as(path, schema.TilesetSpec), path)
