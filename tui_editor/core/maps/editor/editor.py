"""Maps as the editor sees them."""

from collections.abc import Iterable
from pathlib import Path

from tui_editor.core.documents.starting import NewOptions
from tui_editor.core.editor.command import Command
from tui_editor.core.editor.editor import Editor, Renderer
from tui_editor.core.editor.replies import Request
from tui_editor.core.maps.document import Map
from tui_editor.core.tiled.tilesets import TICKS_PER_SECOND

from .context import MapContext
from .view import MapView, first_view


class MapEditor(Editor[Map, MapView, MapContext]):
    context_type = MapContext

    def commands(self) -> Iterable[Command]:
        from .commands import COMMANDS

        return COMMANDS

    def renderer(self) -> Renderer[MapContext]:
        from .renderer import MapRenderer

        return MapRenderer()

    def question_for_new(self, path: Path, options: NewOptions) -> Request | None:
        from .questions import question_for_new

        return question_for_new(path, options)

    def first_view(self, document: Map) -> MapView:
        return first_view(document)

    def settled(self, context: MapContext) -> MapView:
        return context.settled_view()

    def described(self, context: MapContext) -> dict[str, object]:
        from .described import described

        return described(context)

    def pace(self, context: MapContext) -> float:
        if not context.view.playback.is_playing:
            return 0
        from .canvas import timings_in_view  # a script draws nothing

        return context.view.playback.pace(TICKS_PER_SECOND) if timings_in_view(context) else 0

    def advanced(self, context: MapContext, ticks: int) -> MapView:
        return context.view.with_playback(context.view.playback.advanced(ticks))


EDITOR = MapEditor()
