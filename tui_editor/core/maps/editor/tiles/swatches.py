"""A brush as a small picture."""

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import TileLayer
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Picture
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.maps.render.tile_art import plain_art
from tui_editor.core.scene.camera import tight_camera
from tui_editor.core.tiled.tilesets import Gids

_MOST_TILES = (24, 24)  # of a larger stamp, only the top left shows


def swatch(gids: Gids, grid: Point, stamp: Stamp, paper: int, room: Camera) -> Picture:
    """As large as fits in the room, on a canvas cut down to it."""
    width, height = map(min, stamp.size, _MOST_TILES, strict=True)
    art = plain_art(gids, grid)
    area = Rect(0, 0, width, height).scaled(grid)
    if stamp.size == (1, 1) and stamp.first_gid:
        area = art[stamp.first_gid].area
    tiles = TileLayer(art, [stamp.chunk_at((0, 0))], (-area.x, -area.y))
    shown = area._replace(x=0, y=0)
    return Picture(tight_camera(shown, room), paper, (tiles,), crop=shown)
