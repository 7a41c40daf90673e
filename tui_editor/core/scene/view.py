"""How a plane is being looked at: cursor, selection, what is under way, and zoom."""

from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect, Side
from tui_editor.core.graphics.camera import Camera

from .modes import Drag, FloatingPaste, HeldEdge, HeldPoint, Lasso, Mode, NewRectangle, mode_of
from .plane import ThingRef
from .spread import Selections, Spread
from .zoom import Zoom


class SceneView[ClipT](NamedTuple):
    """A part of a kind's own view."""

    cursor: Point = (0, 0)
    grid: Point = (8, 8)
    shows_grid: bool = False
    fine: bool = False  # the cursor steps by a pixel, not by the grid
    snaps_mouse: bool = False  # whether the mouse keeps to the cursor's steps
    cell_size: Point | None = None  # the cursor steps by this instead, while it is among tiles
    is_cursor_arbitrary: bool = False  # nobody has put it where it is, so a script can't mean it
    selection: frozenset[ThingRef] = frozenset()
    spread: Spread | None = None  # the rest of the selection, if it may span planes
    focus: ThingRef | None = None  # picked from among those at the cursor, until it moves

    # These three can go on at once: a lasso may be started under a paste, or in a drag.
    held: HeldEdge | HeldPoint | FloatingPaste[ClipT] | None = None
    band: Lasso | NewRectangle | None = None
    drag: Drag | None = None

    last_clip: ClipT | None = None  # what `land` puts down, and so what `.` puts down again
    zoom: Zoom = "fit"
    # Where the view has scrolled to: the same place, for each size of cell that it was seen on.
    cameras: tuple[Camera, ...] = ()

    def mode(self, key_mode: str) -> Mode | None:
        """That of whatever is under way; None while browsing, which each kind names itself."""
        action = self.held or self.band
        return mode_of(action, key_mode) if action else None

    @property
    def stride(self) -> Point:
        return self.cell_size or ((1, 1) if self.fine else self.grid)

    @property
    def mouse_stride(self) -> Point:
        return self.stride if self.snaps_mouse else (1, 1)

    @property
    def cursor_area(self) -> Rect:
        return self._square_at(self.cursor)

    @property
    def band_area(self) -> Rect | None:
        """The rectangle being dragged out, which takes in the grid squares at both corners."""
        if self.band is None:
            return None
        return Rect.union([self._square_at(self.band.start), self.cursor_area])

    @property
    def edge(self) -> Side | None:
        return self.held.side if isinstance(self.held, HeldEdge) else None

    @property
    def held_point(self) -> HeldPoint | None:
        return self.held if isinstance(self.held, HeldPoint) else None

    @property
    def floating(self) -> ClipT | None:
        return self.held.clip if isinstance(self.held, FloatingPaste) else None

    @property
    def is_floating(self) -> bool:
        return isinstance(self.held, FloatingPaste)

    def pointing_at(self, cursor: Point, focus: ThingRef | None = None) -> SceneView[ClipT]:
        """A paste goes along with the cursor, but an edge is let go."""
        held = self.held if self.is_floating else None
        return self._replace(cursor=cursor, focus=focus, held=held, is_cursor_arbitrary=False)

    def camera_on(self, cell_dots: Point) -> Camera | None:
        return next((each for each in self.cameras if each.cell_dots == cell_dots), None)

    def scrolled(self, camera: Camera) -> SceneView[ClipT]:
        return self._replace(cameras=(camera,))

    def zoomed_to(self, zoom: Zoom) -> SceneView[ClipT]:
        return self._replace(zoom=zoom, cameras=())

    def deselected(self) -> SceneView[ClipT]:
        return self._replace(
            selection=frozenset(), spread=None, focus=None, held=None, band=None, drag=None
        )

    def on_another_plane(self, left: int, entered: int) -> SceneView[ClipT]:
        """Only the cursor, a paste and a selection that spans planes come along."""
        scene = self.deselected()._replace(held=self.held if self.is_floating else None)
        if not (self.spread and self.spread.outlasts_entering(entered)):
            return scene
        others = dict(self.selections(left))
        selection = others.pop(entered, frozenset())
        return scene._replace(selection=selection, spread=self.spread._replace(others=others))

    def selections(self, in_view: int) -> Selections:
        """What is selected on each plane that has anything selected, in their order."""
        here = {in_view: self.selection} if self.selection else {}
        return dict(sorted({**self.selected_elsewhere, **here}.items()))

    @property
    def selected_elsewhere(self) -> Selections:
        return self.spread.others if self.spread else {}

    def revisiting(self, earlier: SceneView[ClipT]) -> SceneView[ClipT]:
        return self.deselected()._replace(
            cursor=earlier.cursor,
            selection=earlier.selection,
            spread=earlier.spread,
            focus=earlier.focus,
        )

    def _square_at(self, corner: Point) -> Rect:
        return Rect(*corner, *self.stride)
