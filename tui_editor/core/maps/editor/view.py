"""How a map is being looked at: the scene, the chosen layer, what is hidden, and the clock."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.scene.modes import Mode
from tui_editor.core.scene.playback import Playback
from tui_editor.core.scene.view import SceneView

from .layers.tracking import new_indexes
from .modes import map_mode
from .tiles.view import TileView

_WIDTH_FOR_PANEL = 104


class MapView(NamedTuple):
    scene: SceneView[Any]
    layer: int = 0  # the chosen one, among the map's layers
    is_painting: bool = False  # the keys work on tiles, and not on objects
    toggled: frozenset[int] = frozenset()  # layers hidden or shown here, against what the file says
    is_alone: bool = False  # only the chosen layer shows
    playback: Playback = Playback()
    tiles: TileView = TileView()
    other_layer: int | None = None  # the one last chosen in the other mode
    layers: Sequence[Layer] = ()  # those that this view's indexes count in
    tells_of_object: bool = False  # the panel does
    area: Rect | None = None  # the tiles that `show` prints, if not all

    @property
    def mode(self) -> Mode:
        return map_mode(self.scene, self.tiles if self.is_painting else None, self.playback)

    @property
    def key_modes(self) -> Sequence[str]:
        return self.mode.key_modes

    @property
    def tick(self) -> int:
        return self.playback.tick

    def wants_panel(self, window: Point) -> bool:
        """A narrow window has it only while there is an object to tell of."""
        if self.tiles.palette:
            return False
        return window[0] >= _WIDTH_FOR_PANEL or self.tells_of_object

    def with_panel_settled(self) -> MapView:
        """The panel neither comes nor goes in a drag, which would move the map under the mouse."""
        has_object = bool(self.scene.focus or self.scene.selection)
        if self.scene.drag or has_object == self.tells_of_object:
            return self
        return self._replace(tells_of_object=has_object)

    def with_scene(self, scene: SceneView[Any]) -> MapView:
        return self._replace(scene=scene)

    def with_playback(self, playback: Playback) -> MapView:
        return self._replace(playback=playback)

    def deselected(self) -> MapView:
        return self._replace(scene=self.scene.deselected(), tiles=self.tiles.deselected())

    def revisiting(self, earlier: MapView) -> MapView:
        return self.following(earlier.layers)._replace(
            scene=self.scene.revisiting(earlier.scene),
            tiles=self.tiles.deselected(),
            layer=earlier.layer,
            is_painting=earlier.is_painting,
        )

    def on_layer(self, index: int, is_painting: bool) -> MapView:
        if is_painting == self.is_painting:
            return self._replace(layer=index, tiles=self.tiles._replace(pen=None, palette=None))
        return self.deselected()._replace(
            layer=index, is_painting=is_painting, other_layer=self.layer
        )

    def following(self, layers: Sequence[Layer]) -> MapView:
        """With the same layers chosen and hidden, wherever they now are among these."""
        if layers is self.layers:
            return self
        moved = new_indexes(self.layers, layers)
        behind = self.layer - 1 if len(layers) < len(self.layers) else self.layer
        nearest = clamp(behind, 0, len(layers) - 1)
        return self._replace(
            layer=moved.get(self.layer, nearest),
            other_layer=None if self.other_layer is None else moved.get(self.other_layer),
            toggled=frozenset(moved[index] for index in self.toggled if index in moved),
            layers=layers,
        )


def first_view(document: MapDocument) -> MapView:
    """Near enough to tell tiles apart, and on the objects if the map has any."""
    layers, (across, down) = document.layers, document.grid
    x, y = _first_place(document)
    cursor = (x // across * across, y // down * down)
    scene = SceneView[Any](cursor, document.grid, zoom="opening")
    if document.objects:
        busiest = max(range(len(layers)), key=lambda index: len(layers[index].objects))
        return MapView(scene, busiest, layers=layers)
    tile_layers = [index for index, layer in enumerate(layers) if layer.tiles]
    return MapView(scene, min(tile_layers, default=0), bool(tile_layers), layers=layers)


def _first_place(document: MapDocument) -> Point:
    """The middle of a large map may be only sky, so it is at the object that is nearest to that."""
    area = document.area
    middle = (area.x + area.width // 2, area.y + area.height // 2)
    places = ((int(each.spec.x), int(each.spec.y)) for each in document.objects)
    return min(filter(area.holds, places), key=lambda at: math.dist(at, middle), default=middle)
