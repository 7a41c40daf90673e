"""The commands of a map: the scene's, in a map's words, and its own among them."""

from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.scene.commands import (
    arranging,
    clipboard,
    cursor,
    finding,
    grid,
    listing,
    mouse,
    naming,
    points,
    previewing,
    properties,
    selecting,
    sizing,
    zooming,
)
from tui_editor.core.scene.commands.binding import bound

from . import animation, framing, layers
from .objects import FOR_OBJECTS, ids, layering, placing, shaping
from .tiles import TILE_COMMANDS, also_for_tiles

# In the order of help and the reference, where each group's commands must lie together.
_MODULES = (
    cursor,
    selecting,
    finding,
    grid,
    mouse,
    placing,
    clipboard,
    listing,
    arranging,
    sizing,
    shaping,
    layering,
    naming,
    properties,
    ids,
    points,
    zooming,
    framing,
    previewing,
)

_OF_THE_SCENE = bound(
    (command for module in _MODULES for command in module.commands),
    KEY_MODE,
    summaries={
        "next": "Go to the next object.",
        "pick": "Go to an object by its row, counted from 1 in file order over all layers.",
        "list": "Search the map's objects.",
    },
    functions={"step": animation.step, **FOR_OBJECTS},
)
COMMANDS = [*also_for_tiles(_OF_THE_SCENE), *layers.commands, *TILE_COMMANDS]
