"""The adapter that a kind completes, to be given the scene's commands."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Protocol, Self

from tui_editor.core.base.geometry import Direction, Rect
from tui_editor.core.editor.context import Context, View
from tui_editor.core.graphics.camera import Camera

from .camera import DOUBLING_ZOOMS, fitted_camera, kept_near, scrolled_to
from .plane import Plane, ThingRef
from .view import SceneView


class ViewWithScene(View, Protocol):
    @property
    def scene(self) -> SceneView[Any]: ...

    def with_scene(self, scene: SceneView[Any]) -> Self: ...


_ENDLESS = Rect(-(2**30), -(2**30), 2**31, 2**31)


class SceneContext[D, V: ViewWithScene](Context[D, V], ABC):
    # What a kind must supply

    @property
    @abstractmethod
    def plane(self) -> Plane[Any]:
        """The part of the document that is in view. While that is unchanged, the same object."""

    @abstractmethod
    def put_plane(self, plane: Any) -> None:
        """Make an edited `plane` part of the document."""

    # What it may supply

    @property
    def cursor_is_square(self) -> bool:
        """Whether the cursor stands for its whole grid square, which is then kept in view."""
        return False

    @property
    def zooms(self) -> Sequence[float]:
        """The scales that zooming stops at, from the smallest."""
        return DOUBLING_ZOOMS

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
        return self.fitted_camera

    @property
    def fitted_camera(self) -> Camera:
        return fitted_camera(self.shown_area, self.canvas)

    @property
    def reach(self) -> Rect:
        """Where the cursor can step."""
        return _ENDLESS if self.plane.is_endless else self.plane.bounds

    @property
    def shown_area(self) -> Rect:
        """The plane's bounds, which on an endless one stretch to wherever the cursor is."""
        plane = self.plane
        return Rect.union([plane.bounds, self.followed_area]) if plane.is_endless else plane.bounds

    @property
    def followed_area(self) -> Rect:
        """What the camera keeps in view."""
        return self.scene.cursor_area if self.cursor_is_square else Rect(*self.scene.cursor, 1, 1)

    def settled_view(self) -> V:
        """With nothing selected that has gone, and scrolled to the cursor."""
        self.deselect_what_has_gone()
        scene = self.scene
        if scene.zoom and (origin := self._following_camera().origin) != scene.origin:
            return self.view.with_scene(scene._replace(origin=origin))
        return self.view

    def deselect_what_has_gone(self) -> None:
        scene = self.scene
        if scene.selection or scene.focus:
            rows = [layer.rows for layer in self.plane.layers]
            if not self.memo(_all_exist)(scene.selection, scene.focus, rows):
                self.scene = scene.deselected()

    def _following_camera(self) -> Camera:
        camera, area, plane = self.camera, self.followed_area, self.plane
        if not self.cursor_is_square:
            return scrolled_to(camera, area)
        if not plane.is_endless:
            camera = kept_near(camera, plane.bounds)
        return scrolled_to(camera, area, Rect.union([plane.bounds, area]))


AnySceneContext = SceneContext[Any, Any]


def _all_exist(selection: frozenset[ThingRef], focus: ThingRef | None, rows: list[int]) -> bool:
    refs = [*selection, focus] if focus else selection
    return all(layer < len(rows) and row < rows[layer] for layer, row in refs)
