"""Which mode a map's tab is in: its name, its hints and its key maps."""

from typing import Any

from tui_editor.core.scene.modes import PAUSED, PLAYING, Mode
from tui_editor.core.scene.playback import Playback
from tui_editor.core.scene.view import SceneView

from .tiles.view import TileView

KEY_MODE = "map"
TILES_KEY_MODE = "tiles"  # laid over the map's
PALETTE_KEY_MODE = "tileset"

_OBJECTS = Mode(
    "objects",
    [
        ("find", "find"),
        ("place", "add"),
        ("row", "row"),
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
_WITHOUT_BRUSH = Mode(
    "tiles",
    [
        ("pick-tile", "pick"),
        ("tileset", "tileset"),
        ("hide", "hide layer"),
        ("delete", "erase"),
        ("tiles", "objects"),
        ("write", "save"),
        ("layer", "layers"),
        ("corner", "select"),
        ("zoom in", "zoom"),
        ("terrain", "terrain"),
    ],
    [TILES_KEY_MODE],
)
_WITH_BRUSH = Mode(
    "tiles",
    [
        ("paint", "paint"),
        ("pick-tile", "pick"),
        ("tileset", "tileset"),
        ("write", "save"),
        ("undo", "undo"),
        ("tiles", "objects"),
        ("pen", "pen"),
        ("fill", "fill"),
        ("layer", "layers"),
        ("corner", "select"),
        ("delete", "erase"),
        ("flip", "flip"),
        ("turn", "turn"),
        ("replace", "replace"),
    ],
    [TILES_KEY_MODE],
)
_PEN = Mode("pen", [("go", "paint"), ("pen", "lift the pen"), ("undo", "undo")], [TILES_KEY_MODE])
_CHOSEN_CELLS = Mode(
    "select",
    [
        ("paint", "paint"),
        ("copy", "copy"),
        ("delete", "erase"),
        ("move", "move"),
        ("deselect", "cancel"),
        ("cut", "cut"),
        ("flip", "flip"),
        ("turn", "turn"),
        ("replace", "replace"),
    ],
    [TILES_KEY_MODE],
)
_PALETTE = Mode(
    "tileset",
    [
        ("go", "choose"),
        ("confirm", "take"),
        ("corner", "block"),
        ("next", "next tileset"),
        ("deselect", "back"),
        ("zoom in", "zoom"),
    ],
    [PALETTE_KEY_MODE],
)


def _painting(tiles: TileView) -> Mode:
    if tiles.pen:
        return _PEN
    if tiles.corner or tiles.selection:
        return _CHOSEN_CELLS
    return _WITH_BRUSH if tiles.brush else _WITHOUT_BRUSH


def map_mode(scene: SceneView[Any], tiles: TileView | None, playback: Playback) -> Mode:
    """Editing goes on during play, so the keys of play are there whatever the mode's name."""
    if tiles and tiles.palette:
        return _PALETTE
    mode = _painting(tiles) if tiles else scene.mode(KEY_MODE) or _browsing(scene, playback)
    playing = ["playing"] if playback.is_playing else []
    return mode._replace(key_modes=[*mode.key_modes, *playing, KEY_MODE, "preview"])


def _browsing(scene: SceneView[Any], playback: Playback) -> Mode:
    if scene.selection or scene.focus:
        return _CHOSEN_OBJECTS
    if playback.is_playing:
        return PLAYING
    return PAUSED if playback.is_previewing else _OBJECTS
