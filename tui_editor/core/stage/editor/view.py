"""How a stage is being looked at: screen, cursor, selection, camera and preview clock."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point, Rect, Side, clamp
from tui_editor.core.base.memo import last_result
from tui_editor.core.editor.context import Context
from tui_editor.core.stage.changes.edits import Thing
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.screen import Screen
from tui_editor.core.stage.render.screen_image import Lens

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


class Camera(NamedTuple):
    """Maps a screen's pixels to the canvas's dots."""

    origin: Point
    canvas: Point  # in cells
    scale: float

    @classmethod
    @lru_cache(maxsize=8)
    def fitted(cls, screen: Point, canvas: Point) -> "Camera":
        """The whole screen, with a strip to spare for its neighbours' edges."""
        scale = fit_scale(screen, (canvas[0] - 2, 2 * canvas[1] - 2))
        x = (math.floor(screen[0] * scale) - canvas[0]) // 2
        y = (math.floor(screen[1] * scale) - 2 * canvas[1]) // 2
        # An even origin keeps a pair of pixel rows in one cell.
        return cls((x, y + y % 2 if scale >= 1 else y), canvas, scale)

    @property
    def lens(self) -> Lens:
        return Lens(self.origin, (self.canvas[0], 2 * self.canvas[1]), self.scale)

    def cells(self, area: Rect) -> Rect:
        x, y, width, height = self.lens.project(area)
        return Rect(x, y // 2, width, (y + height - 1) // 2 - y // 2 + 1)

    def cell(self, pixel: Point) -> Point:
        return self.cells(Rect(*pixel, 1, 1))[:2]

    def pixel(self, cell: Point) -> Point:
        """The first pixel that shows in a cell."""
        whole = math.floor if self.scale > 1 else math.ceil
        x, y = cell[0] + self.origin[0], 2 * cell[1] + self.origin[1]
        return whole(x / self.scale), whole(y / self.scale)


def fit_scale(size: Point, dots: Point) -> float:
    """Pixels are only ever enlarged a whole number of times, so that they stay square."""
    scale = min(max(1, dots[0]) / size[0], max(1, dots[1]) / size[1])
    return math.floor(scale) if scale > 1 else scale


def camera(context: StageContext) -> Camera:
    view, canvas = context.view, context.canvas
    if view.zoom:
        return Camera(view.origin, canvas, view.zoom)
    return Camera.fitted(context.document.manifest.size, canvas)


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
    dots = camera(context).lens.size
    x, y = (
        _following(first, math.floor(at * view.zoom), span, math.ceil(view.zoom))
        for first, at, span in zip(view.origin, view.cursor, dots, strict=True)
    )
    return view._replace(origin=(x, y - y % 2))


@last_result
def _all_exist(selection: frozenset[Thing], focus: Thing | None, *counts: int) -> bool:
    return all(thing.row < counts[thing.is_object] for thing in (*selection, focus) if thing)


def _following(first: int, at: int, span: int, pixel: int) -> int:
    """Scroll in jumps, since every scroll repaints the whole picture."""
    if first <= at <= first + span - pixel:
        return first
    return clamp(first, at - span * 2 // 3, at - span // 3)
