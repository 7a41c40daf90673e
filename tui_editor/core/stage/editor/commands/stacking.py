"""The drawing order of objects."""

from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import arranging
from tui_editor.core.stage.editor.context import StageContext


def stack(context: StageContext, way: arranging.Stacking) -> Reply:
    """Change the selected objects' place in the drawing order."""
    if not context.scene.selected_elsewhere:
        return arranging.stack(context, way)
    from tui_editor.core.stage.editor.spanning import stacking  # not for the first frame

    return stacking.stack_on_each_screen(context, way)
