"""The commands for a map's objects: its own, and those that take the place of the scene's."""

from collections.abc import Callable

from tui_editor.core.editor.replies import Reply

from . import finding, ids, layering, properties, shaping

FOR_OBJECTS: dict[str, Callable[..., Reply]] = {
    "find": finding.find,
    "set": properties.set_,
    "set-as": properties.set_as,
    "unset": properties.unset,
    "edit-property": properties.edit_property,
    "pick-edge": shaping.pick_edge,
    "size": shaping.size,
    "snap": shaping.snap,
    "move-to": shaping.move_to,
    "stack": layering.stack,
    "delete": ids.delete,
}
