"""How a stage is being looked at: which screen and page, the scene on it, and the clock."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.scene.modes import Mode
from tui_editor.core.scene.playback import Playback
from tui_editor.core.scene.spread import Selections, Spread
from tui_editor.core.scene.view import SceneView
from tui_editor.core.stage.changes.copied_rows import CopiedRows
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import Screen

from .chart import Chart
from .modes import MARKING, SWAPPING, Page, shaded, stage_mode
from .screen_marks import ScreenMarks
from .walk_modes import walk_mode

if TYPE_CHECKING:  # the first frame needs no rules of walking
    from tui_editor.core.stage.walking.reach import Start

    from .steering.walk import Walk

LayerName = Literal["backdrop", "boxes", "objects", "labels", "neighbours"]

_WIDTH_FOR_PANEL = 104
_GRID_SQUARES_ACROSS = 40  # roughly, in a stage that has no grid of its own


class StageView(NamedTuple):
    screen: int
    scene: SceneView[CopiedRows | Screen]
    page: Page = "screen"
    playback: Playback = Playback()
    hidden: frozenset[LayerName] = frozenset()
    schematic: bool = False
    # These two outlast their pages: `object` goes back to the one, and a swap can be typed.
    studied: int = 0  # the type on the object page
    swapping: int | None = None  # the first of the marked screens, while they wait to be swapped
    marks: ScreenMarks = ScreenMarks()
    chart: Chart | None = None  # the overview's, while that is open
    stored_grid: Point | None = None  # the stage's, when the scene's was last set from it
    walk: Walk | None = None
    reach_start: Start = None  # while what can be reached from there is shaded

    @property
    def mode(self) -> Mode:
        if self.walk:
            return walk_mode(self.playback, is_top_down=self.walk.is_top_down)
        if self.page == "overview" and self.marks:
            return SWAPPING if self.swapping else MARKING
        mode = stage_mode(self.page, self.scene, self.playback)
        return mode if self.reach_start is None else shaded(mode)

    @property
    def key_modes(self) -> Sequence[str]:
        return self.mode.key_modes

    @property
    def tick(self) -> int:
        return self.playback.tick

    def wants_panel(self, window: Point) -> bool:
        if self.page == "screen":
            shows_table = self.playback.is_previewing and not self.walk
            return shows_table or window[0] >= _WIDTH_FOR_PANEL
        return self.page == "object"

    def with_scene(self, scene: SceneView[CopiedRows | Screen]) -> StageView:
        return self._replace(scene=scene)

    def with_playback(self, playback: Playback) -> StageView:
        return self._replace(playback=playback)

    def deselected(self) -> StageView:
        return self._replace(scene=self.scene.deselected())

    @property
    def selections(self) -> Selections:
        """What is selected on each screen that has anything selected, this one included."""
        return self.scene.selections(self.screen)

    def selecting(
        self, selections: Selections, stage: Stage, *, were_found: bool = False
    ) -> StageView:
        """With these rows of that stage selected, and no others. What was found still counts so."""
        was_found = were_found or bool(self.scene.spread and self.scene.spread.was_found)
        others = dict(selections)
        selection = others.pop(self.screen, frozenset())
        spread = Spread(others, was_found, stage.levels) if others or was_found else None
        return self.with_scene(self.scene._replace(selection=selection, spread=spread))

    def marked_screens(self, manifest: Manifest) -> frozenset[int]:
        return self.marks.screens(manifest, self.screen)

    def unmarked(self) -> StageView:
        return self._replace(marks=ScreenMarks(), swapping=None)

    def following_grid(self, manifest: Manifest) -> StageView:
        """The scene takes the stage's grid whenever that changes, and may differ in between."""
        if manifest.grid == self.stored_grid:
            return self
        scene = self.scene._replace(grid=_grid_of(manifest))
        return self._replace(scene=scene, stored_grid=manifest.grid)

    def revisiting(self, earlier: StageView) -> StageView:
        if self.walk:
            return self
        view = self.on_screen() if earlier.page == "screen" else self
        return view.entering(earlier.screen)._replace(
            scene=self.scene.revisiting(earlier.scene), page=earlier.page, studied=earlier.studied
        )

    def on_screen(self) -> StageView:
        """Back from another page. An object's page plays, but the screen only when asked to."""
        if self.page == "screen":
            return self
        playback = self.playback
        if not playback.is_previewing:
            playback = playback.paused().rewound()
        return self.unmarked()._replace(page="screen", chart=None, playback=playback)

    def entering(self, screen: int) -> StageView:
        """Entering a screen builds its table afresh, at tick 0."""
        if screen == self.screen:
            return self
        scene = self.scene.on_another_plane(left=self.screen, entered=screen)
        return self._replace(screen=screen, scene=scene, playback=self.playback.rewound())


def first_view(stage: Stage) -> StageView:
    """On the first screen that has anything, with the cursor in the middle."""
    (width, height), (across, down) = stage.manifest.size, _grid_of(stage.manifest)
    cursor = (width // 2 // across * across, height // 2 // down * down)
    scene = SceneView[CopiedRows | Screen](cursor, (across, down), snaps_mouse=True)
    return StageView(next(iter(stage.used_screens()), 1), scene, stored_grid=stage.manifest.grid)


def _grid_of(manifest: Manifest) -> Point:
    side = 2 ** max(0, round(math.log2(manifest.size[0] / _GRID_SQUARES_ACROSS)))
    return manifest.grid or (side, side)
