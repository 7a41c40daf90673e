"""The commands of a stage: the scene's, in a stage's words, and its own among them."""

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
from tui_editor.core.stage.editor.modes import KEY_MODE

from . import (
    directory,
    during_walk,
    finding,
    object_settings,
    pages,
    phases,
    placing,
    reaching,
    running,
    screen_ranges,
    screens,
    searching,
    stacking,
    stage_settings,
    studying,
    things,
    viewing,
    walker_settings,
    walking,
)

# In the order of help and the reference, where each group's commands must lie together.
_MODULES = (
    cursor,
    walking,
    selecting,
    grid,
    mouse,
    placing,
    clipboard,
    finding,
    searching,
    listing,
    arranging,
    phases,
    sizing,
    things,
    running,
    walker_settings,
    reaching,
    zooming,
    viewing,
    previewing,
    screens,
    screen_ranges,
    pages,
    stage_settings,
    studying,
    directory,
    object_settings,
)

_BOUND = bound(
    (command for module in _MODULES for command in module.commands),
    KEY_MODE,
    functions={
        "grid-size": stage_settings.grid_size,
        "pick": walking.pick,
        "next": walking.next_,
        "stack": stacking.stack,
        "step": during_walk.step,
        "mouse": during_walk.mouse,
        "pan": during_walk.pan,
        "zoom": pages.zoom,
    },
    summaries={
        "go": "Move the cursor; past an edge is the next screen.",
        "cursor": "Put the cursor on a pixel; 0 0 is the screen's top left.",
        "confirm": "Finish the box, rectangle or edge under way; otherwise select this thing.",
        "select-all": "Select everything on the screen that isn't hidden.",
        "select-same": "Select every object on the screen that is of a selected type.",
        "list": "Search this screen's objects and boxes.",
        "pick-edge": "Take hold of a box's next edge, so that the arrows move it by pixels.",
        "edge": "Move one edge of the selected boxes right or down; "
        "a negative number is left or up.",
        "size": "Set the size of the selected boxes.",
        "zoom": "Zoom in or out, to fit or fill the window, to the whole stage or to a percentage.",
        "stop": "Go back to tick 0, and put the animation table away.",
        "speed": "Play at a multiple of the stage's own speed.",
    },
)
COMMANDS = during_walk.with_keys_for_looking(_BOUND)
