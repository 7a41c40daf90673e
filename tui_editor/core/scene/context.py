"""The adapter that a kind completes, to be given the scene's commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, Self

from tui_editor.core.base.geometry import Direction, Point, Rect
from tui_editor.core.editor.context import Context, View, derived
from tui_editor.core.editor.replies import Reply
from tui_editor.core.graphics.camera import TWO_DOTS, Camera, fill_scale, whole_below

from .camera import (
    camera_over,
    centred_camera,
    filling_scale,
    in_place_of,
    kept_near,
    scrolled_to,
)
from .plane import Plane, ThingRef
from .surroundings import Surroundings
from .view import SceneView
from .zoom import ChosenZoom, WideZoom, fitting, largest_within, zoom_steps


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
    def is_in_cells(self) -> bool:
        """Whether the plane is shown in characters, and not in real pixels."""
        return self.capabilities.cell_dots == TWO_DOTS

    @property
    def tile_side(self) -> int:
        """So many pixels are kept on whole dots by the zooms that reduce."""
        return 1

    @property
    def tile_corner(self) -> Point:
        """That of the first tile, while the cursor is among tiles."""
        return 0, 0

    @property
    def opening_scale(self) -> float:
        """That of the "opening" zoom, unless all of the plane fits at a larger one."""
        return 1

    @property
    def surroundings(self) -> Surroundings | None:
        """If the plane is one of many that lie side by side, the view zooms out over those."""
        return None

    def require_editable(self) -> None:
        """Refuse if the plane doesn't stand for all that the document has there."""

    def require_in_view(self) -> None:
        """Refuse if the window shows something other than the plane."""

    def bring_into_view(self) -> None:
        """Have the window show the plane."""

    def walk_past_edge(self, direction: Direction) -> bool:
        """Go to the plane on that side. Returns whether there is one."""
        return False

    def admitted(self, floating: object) -> tuple[object, Sequence[str]]:
        """Give the document whatever a paste needs. Returns its clip, and remarks on what came."""
        return floating, ()

    def seen_area(self, ref: ThingRef) -> Rect:
        """Where a thing is drawn just now, if it moves by itself."""
        return self.plane.area(ref)

    # What it supplies if its planes lie side by side, so that an edit may span several

    def with_whole_selection[T](
        self, work: Callable[[Any], T], then: Callable[[Any, T], Reply]
    ) -> Reply:
        """`work` gets a context whose plane has all that is selected, and `then` a real one."""
        return then(self, work(self))

    def sample_of_selection(self, things: int) -> AnySceneContext:
        """Such a context for looking at, with at least some of what is selected."""
        return self

    @property
    def spread_report(self) -> str:
        """For the status, while some of the selection is on other planes."""
        return ""

    def carry_over(self, shifts: Mapping[ThingRef, Point]) -> Sequence[str]:
        """Take to the next plane what these shifts have taken off this one. Returns remarks."""
        return ()

    def paste_across(self, floating: object) -> Reply:
        """Put a paste down if it reaches other planes; otherwise do nothing, and return None."""
        return None

    def point_at_corner(self, corner: Point) -> None:
        """Put the cursor at the top left of what was copied, so that a paste lands in place."""
        self.scene = self.scene._replace(cursor=corner)

    # What it gets

    @property
    def scene(self) -> SceneView[Any]:
        return self.view.scene

    @scene.setter
    def scene(self, scene: SceneView[Any]) -> None:
        self.view = self.view.with_scene(scene)

    @property
    @derived
    def wide_camera(self) -> Camera | None:
        """While the view is zoomed out over the surroundings: one on their pixels."""
        if isinstance(zoom := self.scene.zoom, WideZoom) and (around := self.surroundings):
            return around.camera(zoom, self.blank_camera, self.zoom_steps)
        return None

    @property
    @derived
    def camera(self) -> Camera:
        if (wide := self.wide_camera) and (around := self.surroundings):
            return wide.from_corner(around.corner)
        camera = self.blank_camera
        if scale := self._overall_scale:
            return camera_over(camera._replace(scale=scale), self.shown_area)
        camera, scene = camera._replace(scale=self._scale), self.scene
        if kept := scene.camera_on(camera.cell_dots):
            return camera._replace(origin=kept.origin)
        if isinstance(scene.zoom, Rect) and scene.zoom.holds(scene.cursor):
            return centred_camera(camera, scene.zoom, self.shown_area)
        if scene.cameras:
            return in_place_of(camera, scene.cameras[0], scene.cursor)
        return centred_camera(camera, self.followed_area, self.shown_area)

    def pixel_at(self, cell: Point) -> Point:
        """The plane's pixel that the mouse is on, at a cell of the canvas."""
        if (wide := self.wide_camera) and (around := self.surroundings):
            (x, y), (left, top) = wide.pixel(cell, self.mouse_dot), around.corner
            return x - left, y - top  # the plane's own camera is rounded, and may be a dot off
        return self.camera.pixel(cell, self.mouse_dot)

    @property
    def can_scroll(self) -> bool:
        return not (self.wide_camera or self._overall_scale)

    @property
    def filling_scale(self) -> float:
        return filling_scale(self.blank_camera, self.shown_area)

    @property
    def zoom_steps(self) -> list[float]:
        return zoom_steps(self.tile_side, self.capabilities.cell_dots)

    @property
    @derived
    def blank_camera(self) -> Camera:
        return self.room(self.canvas)

    def room(self, cells: Point) -> Camera:
        """On so many of the terminal's cells, at 0,0 and a dot a pixel."""
        return Camera.on_canvas(cells, cell_dots=self.capabilities.cell_dots)

    @property
    @derived
    def _overall_scale(self) -> float | None:
        """The scale, if all of the plane is kept in view."""
        zoom, filling = self.scene.zoom, self.filling_scale
        if zoom == "fit":
            return fitting(filling)
        if zoom == "fill":
            return filling
        if self.plane.is_endless or (scale := self._scale) > filling:
            return None
        return max(scale, whole_below(filling)) if zoom == "opening" else scale

    @property
    def _scale(self) -> float:
        """That of a zoom which may show only a part of the plane."""
        zoom, cell_dots = self.scene.zoom, self.capabilities.cell_dots
        if kept := self.scene.camera_on(cell_dots):
            return kept.scale
        if isinstance(zoom, ChosenZoom):
            return zoom.on(cell_dots, self.zoom_steps)
        if isinstance(zoom, Rect):
            most = fill_scale((zoom.width, zoom.height), self.blank_camera.dots)
            return largest_within(self.zoom_steps, most)
        return self.opening_scale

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
        if (wide := self.wide_camera) and (around := self.surroundings):
            scene = self.scene
            assert isinstance(scene.zoom, WideZoom)
            if (zoom := around.following(scene.zoom, wide, scene.cursor)) != scene.zoom:
                self.scene = scene.zoomed_to(zoom)
        elif self.can_scroll:
            scene, camera = self.scene, self._following_camera()
            if not (kept := scene.camera_on(camera.cell_dots)):
                self.scene = scene._replace(cameras=(*scene.cameras, camera))
            elif camera.origin != kept.origin:
                self.scene = scene.scrolled(camera)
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
