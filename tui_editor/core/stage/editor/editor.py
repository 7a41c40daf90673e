"""Stages as the editor sees them."""

from collections.abc import Iterable

from tui_editor.core.editor.command import Command
from tui_editor.core.editor.editor import Editor, Renderer
from tui_editor.core.editor.replies import AnyJob
from tui_editor.core.stage.document import Stage

from .charting import chart_of
from .context import StageContext
from .drawing.shading import renewal
from .spanning.context import SpanningContext
from .things.stage_words import StageWords, reading_job
from .view import StageView, first_view
from .walk_modes import TOGGLES
from .walk_view import follow, keep_walk_valid


class StageEditor(Editor[Stage, StageView, StageContext]):
    context_type = SpanningContext

    def commands(self) -> Iterable[Command]:
        from .commands import COMMANDS

        return COMMANDS

    def renderer(self) -> Renderer[StageContext]:
        from .drawing.renderer import StageRenderer

        return StageRenderer()

    def first_view(self, document: Stage) -> StageView:
        return first_view(document)

    def settled(self, context: StageContext) -> StageView:
        context.view = context.view.following_grid(context.document.manifest)
        if context.view.walk:
            keep_walk_valid(context, context.view.walk)
        view = context.settled_view()
        return view._replace(chart=chart_of(context)) if view.page == "overview" else view

    def view_for_undo(self, before: StageContext, after: StageContext) -> StageView:
        """An edit that was given a screen or a pixel took place there, away from the cursor."""

        def growth(number: int) -> int:
            old, new = before.document.visible(number), after.document.visible(number)
            return len(new.boxes) + len(new.objects) - len(old.boxes) - len(old.objects)

        spans_screens = before.scene.selected_elsewhere and after.view.selections
        if spans_screens or growth(before.view.screen) < 0:  # so things may have gone over
            return before.view
        number = after.view.screen
        if number != before.view.screen or (growth(number) > 0 and not before.scene.band):
            return after.view.deselected()
        return before.view

    def described(self, context: StageContext) -> dict[str, object]:
        from .described import described

        return described(context.document, context.view.screen, context.view.tick)

    def pace(self, context: StageContext) -> float:
        if context.view.page == "overview":
            return 0
        return context.view.playback.pace(context.document.manifest.ticks_per_second)

    def idle_job(self, context: StageContext) -> AnyJob | None:
        return renewal(context) or reading_job(context.memo(StageWords)(), context.document)

    def advanced(self, context: StageContext, ticks: int) -> StageView:
        if walk := context.view.walk:
            follow(context, walk.advanced(ticks))
            return context.settled_view()
        return context.view.with_playback(context.view.playback.advanced(ticks))

    def is_steered(self, context: StageContext) -> bool:
        return context.view.walk is not None

    def ignores_repeats(self, context: StageContext, line: str) -> bool:
        return context.view.walk is not None and line in TOGGLES


EDITOR = StageEditor()
