"""The labels on a stage's canvas. Those of the things in hand always show."""

from tui_editor.core.graphics.picture import Labels, Shape, Shapes
from tui_editor.core.scene.marks import LABEL_PAPER, chosen_shapes
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.screen import Box
from tui_editor.core.stage.render.labels import Labeller, box_shape, object_shape

LEAST_LABELLED = 40  # columns that a screen takes; zoomed out further, labels would hide it
NO_SHAPES = Shapes(())


def label_marks(context: StageContext) -> tuple[Labels, ...]:
    stage, hidden, plane = context.document, context.view.hidden, context.plane
    if "labels" in hidden:
        return ()

    def shape_of(ref: ThingRef) -> Shape | None:
        row = plane.row(ref)
        if isinstance(row, Box):
            return box_shape(row, stage.manifest.walker)
        if context.view.playback.is_playing and any(stage.directory[row.type].drift):
            return None  # each frame would be laid out afresh
        return object_shape(row, context.seen_area(ref))

    labeller = context.memo(Labeller)(stage.directory, is_at_rest=not context.view.tick)
    shapes = context.memo(Labeller.shapes)(labeller, plane.screen, hidden)
    if context.camera.cells(plane.bounds).width < min(LEAST_LABELLED, context.canvas[0] // 2):
        shapes = NO_SHAPES
    urgent = chosen_shapes(context, shape_of)
    if not (shapes.shapes or any(shape.label for shape in urgent)):
        return ()
    return (Labels(shapes, LABEL_PAPER, urgent),)
