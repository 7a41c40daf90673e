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
        "cycle": "Take the next of the objects that overlap here.",
        "mark": "Add this object to the selection, or take it out.",
        "corner": "Start a rectangle here, or select the objects or cells that it touches.",
        "confirm": "Finish the rectangle, edge or point under way; otherwise select this object.",
        "select-all": "Select all objects but the hidden and locked, or every cell of the layer.",
        "select-same": "Select every object that is like a selected one.",
        "find": "Select every object whose name, class or type is TEXT; with none, search them.",
        "delete": "Delete the selected objects, or erase the selected cells.",
        "copy": "Copy the selection. Copied cells become the brush.",
        "move": "Move the selected objects or cells by the grid.",
        "distribute": "Space the selection evenly between its first and last objects.",
        "edge": "Move one edge of the selected objects right or down; "
        "a negative number is left or up.",
        "name": "Name the selected objects.",
        "class": "Set the class of the selected objects.",
        "flip": "Mirror each selected object where it is, or the selected cells, or the brush.",
        "properties": "List the properties of this object, its layer and the map; Enter edits one.",
        "point": "Put one of the selected object's points at a pixel.",
    },
    functions={"step": animation.step, **FOR_OBJECTS},
)
COMMANDS = [*also_for_tiles(_OF_THE_SCENE), *layers.commands, *TILE_COMMANDS]
