"""From a map's gids to figures, for tile layers and for blocks of tiles such as a brush."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import Figure, TileLayer
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Picture
from tui_editor.core.maps.model.tiles import TileChunk, packed_gid
from tui_editor.core.scene.camera import enlarged_at_most, tight_camera
from tui_editor.core.tiled.maps import NO_TINT, Tint
from tui_editor.core.tiled.poses import posed_in_cell
from tui_editor.core.tiled.tilesets import NUMBER_BITS, TICKS_PER_SECOND, Gids, Tileset

from .art import PoseArt, missing_art, picture_name

_FARTHEST_REACH = Rect(-256, -256, 512, 512)  # squares
_MOST_TIMES = 2  # that a preview is enlarged


class TileArt(dict[int, Figure]):
    """Each gid's figure, worked out when it is first seen."""

    def __init__(self, gids: Gids, grid: Point, tint: Tint, unreadable: set[str]) -> None:
        self.grid = grid
        self._gids = gids
        self._tint = tint
        self._unreadable = unreadable

    def __missing__(self, gid: int) -> Figure:
        try:
            tile = self._gids.tile(gid)
        except FormatError:
            tile = None
            if owner := self._gids.owner(gid):
                self._unreadable.add(picture_name(*owner))
        if tile is None:
            self[gid] = Figure(missing_art(gid & NUMBER_BITS), Rect(0, 0, *self.grid))
        else:
            pose, place = posed_in_cell(tile, gid, self.grid, self._tint)
            self[gid] = Figure(PoseArt(pose, self._unreadable), place)
        return self[gid]

    @cached_property
    def reach(self) -> Rect:
        areas = [area for tileset in self._gids.tilesets for area in self._covered_by(tileset)]
        square = Rect(0, 0, *self.grid)
        limit = _FARTHEST_REACH.scaled(self.grid)
        return Rect.union([square, *areas]).shared_with(limit) or square

    def _covered_by(self, tileset: Tileset) -> Iterator[Rect]:
        """A tile stands on its square's bottom left corner, and may be turned on its side."""
        numbers = {*tileset.tiles, 0}
        shift = tileset.spec.tileoffset
        for size in set(filter(None, map(tileset.size_of, numbers))):
            width, height = self.grid if tileset.spec.tilerendersize == "grid" else size
            side = max(width, height)
            x, y = shift.x * width // size[0], shift.y * height // size[1]
            yield Rect(x, y + self.grid[1] - side, side, side)


@lru_cache(maxsize=4)
def plain_art(gids: Gids, grid: Point) -> TileArt:
    return TileArt(gids, grid, NO_TINT, unreadable=set())


def tile_preview(gids: Gids, gid: int, paper: int, room: Camera, seconds: float) -> Picture:
    """One tile, as large as fits."""
    size = gids.size_of(gid) or (1, 1)
    camera = tight_camera(Rect(0, 0, *size), room, enlarged_at_most(_MOST_TIMES, room))
    tile = TileLayer(plain_art(gids, size), [TileChunk(Rect(0, 0, 1, 1), (packed_gid(gid),))])
    return Picture(camera, paper, (tile,), tick=int(seconds * TICKS_PER_SECOND))
