"""How far the cursor and the selection step."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.context import AnySceneContext

from .binding import KEY_MODE

commands = Commands("Move and select", KEY_MODE)


@commands.add("fine", "g")
def fine(context: AnySceneContext) -> Reply:
    """Step by single pixels, or by the grid again."""
    context.scene = context.scene._replace(fine=not context.scene.fine)
    return None


@commands.add("grid-size")
def grid_size(context: AnySceneContext, pixels: int, down: int | None = None) -> Reply:
    """Set the grid that the cursor, moves and snapping use. It is square unless DOWN is given."""
    grid = (pixels, pixels if down is None else down)
    if min(grid) < 1:
        raise EditorError("the grid is at least one pixel")
    context.scene = context.scene._replace(grid=grid, fine=False)
    return None
