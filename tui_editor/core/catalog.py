"""The only list of the kinds of document. `documents/kinds.py` says what each package holds.

Git's drivers and `check` start here too, so the editor and the settings are imported on demand.
"""

from typing import TYPE_CHECKING

from .documents.kinds import Kinds

if TYPE_CHECKING:
    from .editor.command import Command
    from .editor.workspace import Workspace
    from .settings.user_settings import Settings

# In the order in which they claim a path. A stage claims all that lies in its folder.
KINDS = {
    "board": "tui_editor.core.bricks",
    "map": "tui_editor.core.maps",
    "stage": "tui_editor.core.stage",
}


def load_kinds(settings: Settings | None = None) -> Kinds:
    """With the user's settings, unless others are given. A fault in them is raised now."""
    chosen = settings or _user_settings()
    return Kinds(KINDS, lambda: chosen)


def kinds_for_git() -> Kinds:
    """For diffs and merges, which read the user's settings only if a format needs them."""
    return Kinds(KINDS, _user_settings)


def new_workspace(settings: Settings | None = None) -> Workspace:
    """A workspace with nothing open."""
    from .editor.workspace import Workspace

    return Workspace(load_kinds(settings), _common_commands)


def _common_commands() -> list[Command]:
    from .editor.commands import COMMON_COMMANDS

    return COMMON_COMMANDS


def _user_settings() -> Settings:
    from .settings.user_settings import load_settings

    return load_settings()
