"""The screens that are marked in the overview, for the next command to work on."""

from typing import NamedTuple

from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.model.manifest import Manifest


class ScreenMarks(NamedTuple):
    fixed: frozenset[int] = frozenset()
    corner: int | None = None  # of a rectangle that reaches to the screen in view

    def __bool__(self) -> bool:
        return bool(self.fixed or self.corner)

    def screens(self, manifest: Manifest, in_view: int) -> frozenset[int]:
        if self.corner is None:
            return self.fixed
        rectangle = Rect.around(map(manifest.position_of, (self.corner, in_view)))
        found = (manifest.screen_at(*position) for position in rectangle.points())
        return self.fixed.union(filter(None, found))
