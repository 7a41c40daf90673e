"""Finding a map's objects."""

from tui_editor.core.editor.replies import Reply
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.scene.commands import finding
from tui_editor.core.scene.commands.finding import Sought


def find(context: MapContext, text: Sought | None = None, *, stage: bool = False) -> Reply:
    """Select every object whose name, class or type is TEXT; with none, search a list of them.

    It always searches the whole map, so --stage changes nothing.
    """
    return finding.find(context, text)
