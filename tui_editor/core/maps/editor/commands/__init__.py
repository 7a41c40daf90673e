"""The commands of a map: the scene's, in a map's words, and its own among them."""

from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.scene.commands import (
    arranging,
    clipboard,
    cursor,
    grid,
    listing,
    mouse,
    previewing,
    selecting,
    sizing,
    zooming,
)
from tui_editor.core.scene.commands.binding import bound

from . import animation, framing, layers
from .tiles import TILE_COMMANDS, also_for_tiles

# In the order of help and the reference, where each group's commands must lie together.
_MODULES = (
    cursor,
    selecting,
    grid,
    mouse,
    clipboard,
    listing,
    arranging,
    sizing,
    zooming,
    framing,
    previewing,
)

_FOR_OBJECTS = bound(
    (command for module in _MODULES for command in module.commands),
    KEY_MODE,
    summaries={
        "next": "Go to the next object.",
        "pick": "Go to an object by its row, counted from 1 in file order over all layers.",
        "list": "Search the map's objects.",
    },
    functions={"step": animation.step},
)
COMMANDS = [*also_for_tiles(_FOR_OBJECTS), *layers.commands, *TILE_COMMANDS]
