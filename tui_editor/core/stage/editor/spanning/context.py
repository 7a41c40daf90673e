"""The context that a stage's tab gives its commands: one whose edits may span screens.

All that is slow to import is left until a selection or a thing first reaches another screen.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tui_editor.core.base.blob import same
from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.stage.editor.context import StageContext

from .whereabouts import selection_report


class SpanningContext(StageContext):
    def with_whole_selection[T](
        self, work: Callable[[Any], T], then: Callable[[Any, T], Reply]
    ) -> Reply:
        if not self.scene.selected_elsewhere:
            return then(self, work(self))
        from .edits import on_whole_selection

        return on_whole_selection(self, work, then)

    def sample_of_selection(self, things: int) -> AnySceneContext:
        if not self.scene.selected_elsewhere:
            return self
        from .edits import sample_of_selection

        return sample_of_selection(self, things)

    @property
    def spread_report(self) -> str:
        return selection_report(self.view)

    def carry_over(self, shifts: Mapping[ThingRef, Point]) -> Sequence[str]:
        from .edits import carry_over

        return carry_over(self, shifts)

    def paste_across(self, floating: object) -> Reply:
        from .edits import paste_across

        return paste_across(self, floating)

    def deselect_what_has_gone(self) -> None:
        """Rows on another screen mean nothing once anything else has changed that screen."""
        if spread := self.scene.spread:
            levels = self.document.levels
            if not (spread.others or self.scene.selection):
                self.scene = self.scene._replace(spread=None)
            elif (earlier := spread.version) is not levels:
                if all(same(earlier[number - 1], levels[number - 1]) for number in spread.others):
                    self.scene = self.scene._replace(spread=spread._replace(version=levels))
                else:
                    self.scene = self.scene.deselected()
        super().deselect_what_has_gone()
