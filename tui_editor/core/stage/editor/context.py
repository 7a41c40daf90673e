"""What a stage's commands are given: the scene's context, on the screen in view."""

from collections.abc import Collection, Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Direction, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.editor.context import derived
from tui_editor.core.scene.context import SceneContext
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.surroundings import Surroundings
from tui_editor.core.stage.changes.copied_rows import CopiedRows
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.screen import Screen

from .places import surroundings_of
from .things.plane import ScreenPlane
from .view import StageView


class StageContext(SceneContext[Stage, StageView]):
    def editable_screen(self) -> Screen:
        self.require_editable()
        return self.document.screen(self.view.screen)

    def put_screen(self, screen: Screen) -> None:
        self.document = self.document.with_screen(self.view.screen, screen)

    @property
    @derived
    def plane(self) -> ScreenPlane:
        view, memo = self.view, self.memo
        return memo(plane_of)(self.document, view.screen, view.hidden, view.playback.hit_tick, memo)

    def put_plane(self, plane: ScreenPlane) -> None:
        self.put_screen(plane.screen)

    @property
    def is_in_cells(self) -> bool:
        return self.view.schematic or super().is_in_cells

    @property
    def surroundings(self) -> Surroundings:
        return self.memo(surroundings_of)(self.document, self.view.screen)

    def require_editable(self) -> None:
        if damage := self.document.damage(self.view.screen):
            raise EditorError(f"{damage}; mend the file, or use 'clear-screen --force'")

    def require_in_view(self) -> None:
        if self.view.page != "screen":
            raise EditorError("this works on a screen's things; go back to the screen first")

    def bring_into_view(self) -> None:
        self.view = self.view.on_screen()

    def walk_past_edge(self, direction: Direction) -> bool:
        beyond = self.document.manifest.neighbour(self.view.screen, direction)
        if beyond:
            self.view = self.view.entering(beyond)
        return bool(beyond)

    def admitted(self, floating: object) -> tuple[object, Sequence[str]]:
        if not isinstance(floating, CopiedRows):
            return floating, ()
        self.document, rows, remarks = self.memo(arrived)(self.document, floating)
        return rows, remarks

    @property
    def floating(self) -> tuple[Stage, Screen] | None:
        """A floating paste's rows, and the stage as it will be once it has their types."""
        if not self.scene.floating:
            return None
        try:
            stage, rows, _ = self.memo(arrived)(self.document, self.scene.floating)
        except EditorError:
            return None  # landing it will say why
        return stage, rows

    def seen_area(self, ref: ThingRef) -> Rect:
        return self.plane.area_at(ref, self.view.tick)


def arrived(stage: Stage, copied: CopiedRows) -> tuple[Stage, Screen, Sequence[str]]:
    from tui_editor.core.stage.changes.type_import import with_types  # the first frame has no paste

    arrival = with_types(stage, copied.types)
    return arrival.stage, arrival.renumbered(copied.screen), arrival.remarks


def plane_of(
    stage: Stage, number: int, hidden: Collection[str], hit_tick: int, memo: Memo
) -> ScreenPlane:
    return ScreenPlane(stage.visible(number), number, stage, hidden, hit_tick, memo)
