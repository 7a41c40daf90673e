"""How far the cursor and the selection step, and showing that grid."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.graphics.marks.gridlines import rulings, thinning
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.marks import grid_of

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


@commands.add("gridlines", "|")
def gridlines(context: AnySceneContext) -> Reply:
    """Show or hide the grid that the cursor steps by."""
    context.scene = context.scene._replace(shows_grid=not context.scene.shows_grid)
    if not context.scene.shows_grid:
        return "Hid the grid"
    grid, camera, is_in_cells = grid_of(context), context.camera, context.is_in_cells
    every = thinning(grid, camera, is_in_cells)
    if all(ruling.is_blank for ruling in rulings(grid, camera, is_in_cells)):
        reason = "zoom in to see it" if every > 1 else "one square of it covers everything"
        return f"The grid is on, but has no line to show; {reason}"
    if every > 1:
        return f"Showing one line in {every} of the grid; zoom in for the rest"
    return "Showing the grid"
