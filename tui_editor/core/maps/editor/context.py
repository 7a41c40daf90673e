"""What a map's commands are given: the scene's context, with the map's layers and assets."""

from collections.abc import Collection, Sequence
from pathlib import Path

from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.maps.document import Map
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.scene.camera import square_zooms
from tui_editor.core.scene.context import SceneContext
from tui_editor.core.tiled.schema import MapSpec, TilesetSpec

from .plane import MapPlane
from .view import MapView


class MapContext(SceneContext[Map, MapView]):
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
    def plane(self) -> MapPlane:
        return self.memo(MapPlane)(self.document, self.assets, self.shown_layers)

    def put_plane(self, plane: MapPlane) -> None:
        self.document = plane.document

    @property
    def cursor_is_square(self) -> bool:
        return True

    @property
    def zooms(self) -> Sequence[float]:
        return square_zooms(self.document.spec.tilewidth)

    def bring_into_view(self) -> None:
        self.view = self.view._replace(is_painting=False)

    def settled_view(self) -> MapView:
        """On a layer that is there, and zoomed out no further than the whole map."""
        view, last = self.view, max(0, len(self.document.layers) - 1)
        if view.layer > last:
            view = view._replace(layer=last)
        if 0 < view.scene.zoom <= self.fitted_camera.scale and not self.plane.is_endless:
            view = view.with_scene(view.scene._replace(zoom=0))
        self.view = view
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


def _shown_layers(document: Map, toggled: Collection[int], alone: int | None) -> frozenset[int]:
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
