"""Which mode a map's tab is in: its name, its hints and its key maps."""

from typing import Any

from tui_editor.core.scene.modes import PAUSED, PLAYING, Mode
from tui_editor.core.scene.playback import Playback
from tui_editor.core.scene.view import SceneView

KEY_MODE = "map"
TILES_KEY_MODE = "tiles"  # laid over the map's

_OBJECTS = Mode(
    "objects",
    [
        ("find", "find"),
        ("place", "add"),
        ("tiles", "tiles"),
        ("layer", "layers"),
        ("write", "save"),
        ("quit", "quit"),
        ("next", "next"),
        ("undo", "undo"),
        ("zoom in", "zoom"),
    ],
)
_CHOSEN_OBJECTS = Mode(
    "objects",
    [
        ("move", "move"),
        ("set", "set"),
        ("properties", "properties"),
        ("write", "save"),
        ("delete", "delete"),
        ("duplicate", "duplicate"),
        ("pick-edge", "resize"),
        ("undo", "undo"),
        ("find", "find"),
    ],
)
_TILES = Mode("tiles", [("write", "save")], [TILES_KEY_MODE])


def map_mode(scene: SceneView[Any], is_painting: bool, playback: Playback) -> Mode:
    """Editing goes on during play, so the keys of play are there whatever the mode's name."""
    mode = _TILES if is_painting else scene.mode(KEY_MODE) or _browsing(scene, playback)
    playing = ["playing"] if playback.is_playing else []
    return mode._replace(key_modes=[*mode.key_modes, *playing, KEY_MODE, "preview"])


def _browsing(scene: SceneView[Any], playback: Playback) -> Mode:
    if scene.selection or scene.focus:
        return _CHOSEN_OBJECTS
    if playback.is_playing:
        return PLAYING
    return PAUSED if playback.is_previewing else _OBJECTS
