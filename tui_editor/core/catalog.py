"""The only list of the kinds of document. `documents/kinds.py` says what each package holds."""

from .documents.kinds import Kinds
from .editor.commands import COMMON_COMMANDS
from .editor.workspace import Workspace
from .settings import Settings, load_settings

# In the order in which they claim a path.
KINDS = {
    "board": "tui_editor.core.bricks",
    "stage": "tui_editor.core.stage",
}


def load_kinds(settings: Settings | None = None) -> Kinds:
    """With the user's settings, unless others are given."""
    return Kinds(KINDS, settings or load_settings())


def new_workspace(settings: Settings | None = None) -> Workspace:
    """A workspace with nothing open."""
    return Workspace(load_kinds(settings), COMMON_COMMANDS)
