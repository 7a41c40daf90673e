"""Stages as the editor sees them."""

from collections.abc import Iterable

from tui_editor.core.editor.command import Command
from tui_editor.core.editor.editor import Editor
from tui_editor.core.stage.document import Stage

from . import view
from .commands import COMMANDS
from .renderer import StageRenderer
from .view import StageContext, StageView


class StageEditor(Editor[Stage, StageView]):
    def commands(self) -> Iterable[Command]:
        return COMMANDS

    def renderer(self) -> StageRenderer:
        return StageRenderer()

    def first_view(self, document: Stage) -> StageView:
        return view.first_view(document)

    def settled(self, context: StageContext) -> StageView:
        return view.settled(context)

    def view_for_undo(self, before: StageContext, after: StageContext) -> StageView:
        """An edit that was given a screen or a pixel took place there, away from the cursor."""
        number = after.view.screen
        old, new = before.document.visible(number), after.document.visible(number)
        added = sum(map(len, new)) > sum(map(len, old)) and not before.view.anchor
        return after.view.deselected() if added or number != before.view.screen else before.view

    def described(self, context: StageContext) -> dict[str, object]:
        stage, number = context.document, context.view.screen
        (screen, stored), chapter = stage.level(number), stage.manifest.chapter_of(number)
        rows = stage.enter(number, context.view.tick).rows
        return {
            "name": stage.manifest.name,
            "size": stage.manifest.size,
            "screens": stage.used_screens(),
            "screen": number,
            "chapter": chapter and chapter.name,
            "tick": context.view.tick,
            "boxes": screen.boxes,
            "key": screen.key,
            "stored_key": stored,
            "objects": [
                {**placed._asdict(), "name": stage.manifest.name_of(placed.type), "phase": row[3]}
                for placed, row in zip(screen.objects, rows, strict=True)
            ],
        }

    def pace(self, context: StageContext) -> float:
        if context.view.playing_since is None or context.view.page == "overview":
            return 0
        return context.document.manifest.ticks_per_second * context.view.speed

    def advanced(self, context: StageContext, ticks: int) -> StageView:
        return context.view._replace(tick=context.view.tick + ticks)


EDITOR = StageEditor()
