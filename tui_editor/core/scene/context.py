"""The adapter that a kind completes, to be given the scene's commands."""

from abc import ABC, abstractmethod
from typing import Any, Protocol, Self, TypeVar

from tui_editor.core.base.geometry import Direction, Rect
from tui_editor.core.documents.format import D
from tui_editor.core.editor.context import Context, View
from tui_editor.core.graphics.camera import Camera

from .camera import fitted_camera, scrolled_to
from .plane import Plane, ThingRef
from .view import SceneView


class ViewWithScene(View, Protocol):
    @property
    def scene(self) -> SceneView[Any]: ...

    def with_scene(self, scene: SceneView[Any]) -> Self: ...


V = TypeVar("V", bound=ViewWithScene)


class SceneContext(Context[D, V], ABC):
    # What a kind must supply

    @property
    @abstractmethod
    def plane(self) -> Plane[Any]:
        """The part of the document that is in view. While that is unchanged, the same object."""

    @abstractmethod
    def put_plane(self, plane: Any) -> None:
        """Make an edited `plane` part of the document."""

    # What it may supply

    def require_editable(self) -> None:
        """Refuse if the plane doesn't stand for all that the document has there."""

    def require_in_view(self) -> None:
        """Refuse if the window shows something other than the plane."""

    def bring_into_view(self) -> None:
        """Have the window show the plane."""

    def walk_past_edge(self, direction: Direction) -> bool:
        """Go to the plane on that side. Returns whether there is one."""
        return False

    def seen_area(self, ref: ThingRef) -> Rect:
        """Where a thing is drawn just now, if it moves by itself."""
        return self.plane.area(ref)

    # What it gets

    @property
    def scene(self) -> SceneView[Any]:
        return self.view.scene

    @scene.setter
    def scene(self, scene: SceneView[Any]) -> None:
        self.view = self.view.with_scene(scene)

    @property
    def camera(self) -> Camera:
        scene = self.scene
        if scene.zoom:
            return Camera.on_canvas(self.canvas, scene.origin, scene.zoom)
        return fitted_camera(self.plane.size, self.canvas)

    def settled_view(self) -> V:
        """With nothing selected that has gone, and scrolled to the cursor."""
        scene = self.scene
        if scene.selection or scene.focus:
            rows = [layer.rows for layer in self.plane.layers]
            if not self.memo(_all_exist)(scene.selection, scene.focus, rows):
                scene = scene.deselected()
        if scene.zoom:
            origin = scrolled_to(self.camera, scene.cursor).origin
            if origin != scene.origin:
                scene = scene._replace(origin=origin)
        return self.view if scene is self.scene else self.view.with_scene(scene)


AnySceneContext = SceneContext[Any, Any]


def _all_exist(selection: frozenset[ThingRef], focus: ThingRef | None, rows: list[int]) -> bool:
    refs = [*selection, focus] if focus else selection
    return all(layer < len(rows) and row < rows[layer] for layer, row in refs)
