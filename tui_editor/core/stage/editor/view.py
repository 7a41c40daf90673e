"""How a stage is being looked at: screen, cursor, selection, camera and preview clock."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point, Rect, Side
from tui_editor.core.base.memo import last_result
from tui_editor.core.editor.context import Context
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.scene.camera import fitted_camera, scrolled_to
from tui_editor.core.stage.changes.edits import Thing
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.screen import Screen

Layer = Literal["backdrop", "boxes", "objects", "neighbours"]
Page = Literal["screen", "overview", "object"]


class Anchor(NamedTuple):
    """The first corner of a rectangle that the cursor is dragging out."""

    point: Point
    makes_box: bool


class Drag(NamedTuple):
    start: Point


class StageView(NamedTuple):
    screen: int = 1
    cursor: Point = (0, 0)
    grid: int = 8
    fine: bool = False  # the cursor steps by a pixel, not by the grid
    selection: frozenset[Thing] = frozenset()
    focus: Thing | None = None  # picked from among those at the cursor, until it moves
    anchor: Anchor | None = None
    edge: Side | None = None  # the arrows move this edge of the chosen boxes
    drag: Drag | None = None
    clip: Screen | None = None  # what `land` puts down
    floating: bool = False
    zoom: float = 0  # dots a pixel, where a cell is one dot by two; 0 fits the window
    origin: Point = (0, 0)  # the dot at the canvas's top left, when zoomed
    hidden: frozenset[Layer] = frozenset()
    schematic: bool = False
    tick: int = 0
    playing_since: int | None = None  # the tick at which play began
    speed: float = 1
    previewing: bool = False  # the panel shows the animation table
    page: Page = "screen"
    studied: int = 0  # the type on the object page
    swapping: int | None = None  # the first of two screens to swap

    @property
    def stride(self) -> int:
        return 1 if self.fine else self.grid

    @property
    def band(self) -> Rect | None:
        """The rectangle being dragged out, which takes in the grid squares at both corners."""
        corners = (self.anchor.point, self.cursor) if self.anchor else ()
        squares = [Rect(*corner, self.stride, self.stride) for corner in corners]
        return Rect.union(squares) if squares else None

    @property
    def key_modes(self) -> Sequence[str]:
        if self.page == "overview":
            return ("overview",)
        playing = () if self.playing_since is None else ("playing",)
        if self.page == "object":
            return (*playing, "object", "preview")
        return (*(("stage-paste",) if self.floating else ()), *playing, "stage", "preview")

    def wants_panel(self, window: Point) -> bool:
        if self.page == "screen":
            return self.previewing or window[0] >= 104
        return self.page == "object"

    def revisiting(self, earlier: "StageView") -> "StageView":
        return (
            (self.on_screen() if earlier.page == "screen" else self)
            .entering(earlier.screen)
            .deselected()
            ._replace(cursor=earlier.cursor, selection=earlier.selection, focus=earlier.focus)
            ._replace(page=earlier.page, studied=earlier.studied)
        )

    def deselected(self) -> "StageView":
        return self._replace(
            selection=frozenset(), focus=None, anchor=None, edge=None, drag=None, floating=False
        )

    def on_screen(self) -> "StageView":
        """Back from another page. An object's page plays, but the screen only when asked to."""
        if self.page == "screen":
            return self
        view = self._replace(page="screen", swapping=None)
        return view if view.previewing else view._replace(playing_since=None, tick=0)

    def entering(self, screen: int) -> "StageView":
        """Entering a screen builds its table afresh, at tick 0."""
        if screen == self.screen:
            return self
        since = None if self.playing_since is None else 0
        return self.deselected()._replace(
            screen=screen, floating=self.floating, tick=0, playing_since=since
        )


StageContext = Context[Stage, StageView]


def camera(context: StageContext) -> Camera:
    view, canvas = context.view, context.canvas
    if view.zoom:
        return Camera.on_canvas(canvas, view.origin, view.zoom)
    return fitted_camera(context.document.manifest.size, canvas)


def first_view(stage: Stage) -> StageView:
    width, height = stage.manifest.size
    grid = 1 << max(0, round(math.log2(width / 40)))
    cursor = (width // 2 // grid * grid, height // 2 // grid * grid)
    return StageView(screen=next(iter(stage.used_screens()), 1), cursor=cursor, grid=grid)


def settled(context: StageContext) -> StageView:
    view = context.view
    if view.selection or view.focus:
        screen = context.document.visible(view.screen)
        if not _all_exist(view.selection, view.focus, len(screen.boxes), len(screen.objects)):
            view = view.deselected()
    if not view.zoom:
        return view
    return view._replace(origin=scrolled_to(camera(context), view.cursor).origin)


@last_result
def _all_exist(selection: frozenset[Thing], focus: Thing | None, *counts: int) -> bool:
    return all(thing.row < counts[thing.is_object] for thing in (*selection, focus) if thing)
