"""The part of a map's view that painting needs: the brush, the selection and the palette."""

from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.maps.model.tiles import Tiles
from tui_editor.core.scene.modes import Drag
from tui_editor.core.scene.zoom import ChosenZoom

if TYPE_CHECKING:  # opening a map reads no terrains
    from tui_editor.core.maps.changes.tiles.terrain import TerrainBrush


class Palette(NamedTuple):
    """A tileset that is shown in place of the map. Its points are columns and rows of tiles."""

    tileset: int  # among `Gids.listed`
    cursor: Point = (0, 0)
    corner: Point | None = None  # of a rectangle under way
    first: Point = (0, 0)  # the tile at the top left
    zoom: ChosenZoom | None = None  # in dots along a tile's longer side; None suits the window

    @property
    def area(self) -> Rect:
        return Rect.around([self.corner or self.cursor, self.cursor])


class Lifted(NamedTuple):
    """Tiles that are being moved or turned. What they cover comes back when they go on."""

    stamp: Stamp
    area: Rect
    beneath: Tiles  # the layer without them
    layer: Tiles  # and with them; after any other edit, they are part of it


class TileView(NamedTuple):
    """Its points are cells of the chosen layer."""

    brush: Stamp | TerrainBrush | None = None
    clip: object = None  # the clipboard that the brush came from, if it did
    pen: Drag | None = None  # while it is down
    corner: Point | None = None  # of a rectangle under way
    selection: Rect | None = None
    lifted: Lifted | None = None
    picked_at: Point | None = None  # picking there again takes the next tile down
    palette: Palette | None = None
    # Until a layer or a brush is chosen, the layer is whichever has the tile seen at the cursor.
    is_layer_chosen: bool = False

    @property
    def brush_gid(self) -> int:
        """That of the brush's first tile; 0 for a terrain, or for no brush."""
        return self.brush.first_gid if isinstance(self.brush, Stamp) else 0

    def with_brush(self, brush: Stamp | TerrainBrush, clip: object = None) -> TileView:
        return self._replace(
            brush=brush, clip=clip, pen=None, picked_at=None, palette=None, is_layer_chosen=True
        )

    def deselected(self) -> TileView:
        return TileView(self.brush, self.clip, is_layer_chosen=self.is_layer_chosen)
