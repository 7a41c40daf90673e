"""What is shown of a screen, and how."""

from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.view import LayerName

commands = Commands("View", "stage")


@commands.add("layer", "V")
def toggle_layer(context: StageContext, layer: LayerName) -> Reply:
    """Show or hide the backdrop, the boxes, the objects, the labels or the neighbouring screens."""
    context.view = context.view.deselected()._replace(hidden=context.view.hidden ^ {layer})
    return f"Hid the {layer}" if layer in context.view.hidden else f"Showing the {layer}"


@commands.add("schematic", "s")
def schematic(context: StageContext) -> Reply:
    """Draw objects as their glyphs, or as pictures again."""
    context.view = context.view._replace(schematic=not context.view.schematic)
    return None
