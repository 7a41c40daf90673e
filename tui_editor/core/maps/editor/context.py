"""What a map's commands are given: the scene's context, with the map's layers and assets."""

from collections.abc import Collection, Sequence
from pathlib import Path

from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.editor.command import quoted
from tui_editor.core.editor.context import derived
from tui_editor.core.graphics.camera import fill_scale
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.scene.context import SceneContext
from tui_editor.core.scene.zoom import largest_within
from tui_editor.core.tiled.schema import MapSpec, TilesetSpec

from .layers.names import layer_title, layer_word, locking_layer
from .objects.index import ObjectIndex
from .objects.other_maps import OtherMaps
from .plane import MapPlane
from .tiles.cells import LayerTile, cell_at, corner_of, pixels_of, tile_opacities, tiles_at
from .tiles.palette_layout import PaletteLayout, palette_layout
from .tiles.view import Palette, TileView
from .view import MapView

_ENDLESS_CELLS = Rect(-(2**22), -(2**22), 2**23, 2**23)
_OPENING_DOTS_A_TILE = 4
_GAME_SCREEN = (320, 176)  # in pixels, for tiles of up to 16; with larger ones it is as many tiles


class MapContext(SceneContext[MapDocument, MapView]):
    @property
    def assets(self) -> Assets:
        """The same object until the map's tilesets change, or one of their files does."""
        document, dependencies = self.document, self.dependencies
        return self.memo(_assets)(
            self.path, document.spec.tilesets, document.grid, dependencies, dependencies.generation
        )

    @property
    def shown_layers(self) -> frozenset[int]:
        """The indexes of those that are drawn."""
        view = self.view
        alone = view.layer if view.is_alone else None
        return self.memo(_shown_layers)(self.document, view.toggled, alone)

    @property
    @derived
    def plane(self) -> MapPlane:
        index, others = self.memo(ObjectIndex)(self.assets), self.memo(OtherMaps)(self.path)
        return self.memo(MapPlane)(self.document, index, others, self.shown_layers, self.view.layer)

    def put_plane(self, plane: MapPlane) -> None:
        self.document = plane.document

    @property
    def cursor_is_square(self) -> bool:
        return True

    @property
    def followed_area(self) -> Rect:
        """All of an object that the cursor has gone to, and so is on the corner of."""
        scene = self.scene
        refs = [scene.focus] if scene.focus else scene.selection
        if len(refs) == 1 and not scene.drag:
            area = self.plane.area(*refs)
            if (area.x, area.y) == scene.cursor:
                return Rect.union([area, scene.cursor_area])
        return scene.cursor_area

    @property
    def tile_side(self) -> int:
        return self.document.spec.tilewidth

    @property
    def opening_scale(self) -> float:
        """Near enough to tell tiles apart; in real pixels, as near as shows a game's screen."""
        if self.is_in_cells:
            return min(1, _OPENING_DOTS_A_TILE / self.tile_side)
        most = fill_scale(_GAME_SCREEN, self.blank_camera.dots) * min(1, 16 / self.tile_side)
        return largest_within(self.zoom_steps, most)

    @property
    def tile_corner(self) -> Point:
        return corner_of(self.document, self.view.layer, (0, 0))

    @property
    def reach(self) -> Rect:
        if not self.view.is_painting:
            return super().reach
        return pixels_of(self.document, self.view.layer, self.cells_in_reach(self.view.layer))

    def require_in_view(self) -> None:
        if self.view.is_painting:
            raise EditorError("this works on objects, and not on tiles; go to the objects first")

    def bring_into_view(self) -> None:
        """Back to the objects, on the layer that they were last worked on."""
        view, layers = self.view, self.document.layers
        if view.is_painting:
            of_objects = [index for index, layer in enumerate(layers) if layer.holds_objects]
            if view.other_layer in of_objects:
                layer = view.other_layer
            else:
                layer = max(of_objects, default=view.layer)
            self.view = view.on_layer(layer, is_painting=False)

    # Layers and tiles

    def choose_layer(self, index: int) -> None:
        self.go_to_layer(index)
        if self.view.is_painting:
            self.tile_view = self.tile_view._replace(is_layer_chosen=True)

    def go_to_layer(self, index: int) -> None:
        """The mode goes with it. Among tiles, the cursor takes the cell under its middle."""
        middle = self._cursor_middle
        self.view = self.view.on_layer(index, bool(self.document.layers[index].tiles))
        if self.view.is_painting:
            self.cell = cell_at(self.document, index, middle)

    @property
    def _cursor_middle(self) -> Point:
        (x, y), (across, down) = self.scene.cursor, self.scene.stride
        return x + across // 2, y + down // 2

    def require_unlocked(self, index: int) -> None:
        if (locking := locking_layer(self.document, index)) is not None:
            unlock = f"layer-locked off {quoted(layer_word(self.document, locking))}"
            raise EditorError(
                f"layer {layer_title(self.document, locking)} is locked; ':{unlock}' unlocks it"
            )

    @property
    def tile_view(self) -> TileView:
        return self.view.tiles

    @tile_view.setter
    def tile_view(self, tiles: TileView) -> None:
        self.view = self.view._replace(tiles=tiles)

    @property
    def cell(self) -> Point:
        """Where the cursor is on the chosen layer. It can't be put beyond a finite one's edge."""
        return cell_at(self.document, self.view.layer, self.scene.cursor)

    @cell.setter
    def cell(self, cell: Point) -> None:
        self._put_cursor_on(cell)

    def _put_cursor_on(self, cell: Point) -> None:
        document, layer = self.document, self.view.layer
        (x, y), reach = cell, self.cells_in_reach(layer)
        cell = clamp(x, reach.x, reach.right - 1), clamp(y, reach.y, reach.bottom - 1)
        cursor = corner_of(document, layer, cell)
        self.scene = self.scene._replace(cursor=cursor, cell_size=document.grid)

    def cells_in_reach(self, layer: int) -> Rect:
        tiles = self.document.layers[layer].tiles
        return (tiles and tiles.limits) or _ENDLESS_CELLS

    @property
    def selected_cells(self) -> Rect | None:
        corner, selection = self.view.tiles.corner, self.view.tiles.selection
        return Rect.around([corner, self.cell]) if corner else selection

    @property
    def tiles_here(self) -> list[LayerTile]:
        """Those that show in the middle of the cursor's square, the likeliest to be meant first."""
        opacity_of = self.memo(tile_opacities)(self.assets.gids)
        return self.memo(tiles_at)(
            self.document, opacity_of, self.shown_layers, self._cursor_middle
        )

    def palette_layout(self, palette: Palette) -> PaletteLayout:
        return self.memo(palette_layout)(
            self.assets.gids, palette.tileset, palette.zoom, self.blank_camera
        )

    def _settle_tiles(self) -> None:
        """On a whole cell of a layer of tiles, and on a tile of a tileset that is there."""
        view, layers = self.view, self.document.layers
        if not (layers and layers[view.layer].tiles):
            self.view = view.deselected()._replace(is_painting=False)
            return
        self._put_cursor_on(self.cell)
        if palette := view.tiles.palette:
            is_there = palette.tileset < len(self.document.spec.tilesets)
            settled = self.palette_layout(palette).settled(palette) if is_there else None
            self.tile_view = view.tiles._replace(palette=settled)

    def settled_view(self) -> MapView:
        """On a layer that is there."""
        self.view = self.view.following(self.document.layers)
        if self.view.is_painting:
            self._settle_tiles()
        if self.scene.cell_size and not self.view.is_painting:
            self.scene = self.scene._replace(cell_size=None)
        self.deselect_what_has_gone()
        self.view = self.view.with_panel_settled()
        return super().settled_view()


def _assets(
    path: Path,
    tilesets: list[TilesetSpec],
    grid: tuple[int, int],
    dependencies: Dependencies,
    _generation: int,
) -> Assets:
    across, down = grid
    spec = MapSpec(
        width=0, height=0, tilewidth=across, tileheight=down, layers=[], tilesets=tilesets
    )
    return Assets(path, spec, dependencies)


def _shown_layers(
    document: MapDocument, toggled: Collection[int], alone: int | None
) -> frozenset[int]:
    """A group takes its layers with it. One that is shown alone shows even in a hidden group."""
    shown: set[int] = set()

    def visit(layers: Sequence[Layer], index: int, in_shown_group: bool) -> int:
        for layer in layers:
            is_wanted = layer.spec.visible != (index in toggled)
            is_shown = index == alone or (in_shown_group and is_wanted)
            if is_shown:
                shown.add(index)
            index = visit(layer.layers, index + 1, is_shown)
        return index

    visit(document.top_layers, 0, in_shown_group=alone is None)
    return frozenset(shown)
