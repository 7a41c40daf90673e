"""A brush as a small picture."""

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import TileLayer
from tui_editor.core.graphics.camera import Camera, fit_scale, scaled_size
from tui_editor.core.graphics.picture import Picture
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.maps.render.tile_art import plain_art
from tui_editor.core.tiled.tilesets import Gids

_MOST_TILES = (24, 24)  # of a larger stamp, only the top left shows


def swatch(gids: Gids, grid: Point, stamp: Stamp, paper: int, cells: Point) -> Picture:
    """As large as fits in so many cells, on a canvas cut down to it."""
    width, height = map(min, stamp.size, _MOST_TILES, strict=True)
    art = plain_art(gids, grid)
    area = Rect(0, 0, width, height).scaled(grid)
    if stamp.size == (1, 1) and stamp.first_gid:
        area = art[stamp.first_gid].area
    size = (area.width, area.height)
    scale = fit_scale(size, (cells[0], 2 * cells[1]))
    across, down = scaled_size(size, scale)
    camera = Camera.on_canvas((across, (down + 1) // 2), scale=scale)
    tiles = TileLayer(art, [stamp.chunk_at((0, 0))], (-area.x, -area.y))
    return Picture(camera, paper, (tiles,))
