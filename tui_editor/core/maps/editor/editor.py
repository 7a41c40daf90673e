"""Maps as the editor sees them."""

from collections.abc import Iterable
from pathlib import Path
from weakref import WeakSet

from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.starting import NewOptions
from tui_editor.core.editor.command import Command
from tui_editor.core.editor.editor import Editor, Renderer
from tui_editor.core.editor.replies import AnyJob, Job, Request
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.tiled.tilesets import TICKS_PER_SECOND

from .context import MapContext
from .objects.index import OwnExamples
from .view import MapView, first_view
from .weights import weight_between


class MapEditor(Editor[MapDocument, MapView, MapContext]):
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

    def first_view(self, document: MapDocument) -> MapView:
        view = first_view(document)
        return view.with_scene(view.scene._replace(is_cursor_arbitrary=True))

    def settled(self, context: MapContext) -> MapView:
        return context.settled_view()

    def weight_of_edit(self, before: MapDocument, after: MapDocument) -> int:
        return weight_between(before, after)

    def described(self, context: MapContext) -> dict[str, object]:
        from .drawing.described import described

        return described(context)

    def pace(self, context: MapContext) -> float:
        if not context.view.playback.is_playing:
            return 0
        from .drawing.canvas import timings_in_view  # a script draws nothing

        return context.view.playback.pace(TICKS_PER_SECOND) if timings_in_view(context) else 0

    def idle_job(self, context: MapContext) -> AnyJob | None:
        """Do the slow part of a large layer's first edit, or of completion, before it is due."""
        if not context.view.is_painting:
            return _examples_job(context)
        layer = context.document.layers[context.view.layer]
        prepared = context.memo(_prepared_layers)()
        if layer.frame in prepared:
            return None
        return Job(
            "",
            work=lambda _: layer.prepare_for_painting(),
            then=lambda _, __: prepared.add(layer.frame),
            lane="tiles",
            is_stale=lambda _: False,
        )

    def advanced(self, context: MapContext, ticks: int) -> MapView:
        return context.view.with_playback(context.view.playback.advanced(ticks))


def _examples_job(context: MapContext) -> AnyJob | None:
    """Reads this map's objects and those of the game's other maps."""
    plane = context.plane
    if plane.index.examples and plane.other_maps.is_read:
        return None

    def work(progress: Progress) -> OwnExamples:
        examples = OwnExamples(plane.assets).updated(plane.document, progress)
        plane.other_maps.examples(progress)
        return examples

    def keep(_: MapContext, examples: OwnExamples) -> None:
        plane.index.examples = plane.index.examples or examples

    return Job("", work, keep, lane="objects", is_stale=lambda _: False)


def _prepared_layers() -> WeakSet[Node]:
    return WeakSet()


EDITOR = MapEditor()
