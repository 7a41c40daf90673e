"""Which mode a stage's tab is in: its name, its hints and its key maps."""

from typing import Literal

from tui_editor.core.scene.modes import PAUSED, PLAYING, SELECTING, Mode
from tui_editor.core.scene.playback import Playback
from tui_editor.core.scene.view import SceneView
from tui_editor.core.stage.changes.copied_rows import CopiedRows
from tui_editor.core.stage.model.screen import Screen

Page = Literal["screen", "overview", "object"]

KEY_MODE = "stage"

_EDITING = Mode(
    "edit",
    [
        ("place", "place"),
        ("draw-box", "box"),
        ("move", "move"),
        ("play", "play"),
        ("walk", "walk"),
        ("write", "save"),
        ("quit", "quit"),
        ("delete", "delete"),
        ("reach", "reach"),
        ("undo", "undo"),
        ("overview", "screens"),
        ("next", "next"),
    ],
)
_SPANNING = SELECTING._replace(
    hints=[
        ("next", "next"),
        ("deselect", "deselect"),
        *(hint for hint in SELECTING.hints if hint[0] != "deselect"),
    ]
)
_OVERVIEW = Mode(
    "overview",
    [
        ("leave", "open"),
        ("copy-screen", "copy"),
        ("paste-screen", "paste"),
        ("swap-screens", "swap"),
        ("clear-screen", "clear"),
        ("mark-corner", "mark"),
        ("zoom-overview out", "zoom"),
        ("chapter", "chapter"),
        ("music", "music"),
    ],
    key_modes=["overview"],
)
MARKING = Mode(
    "mark",
    [
        ("copy-screen", "copy"),
        ("paste-screen", "fill"),
        ("swap-screens", "swap"),
        ("clear-screen", "clear"),
        ("unmark-screens", "unmark"),
        ("chapter", "chapter"),
        ("mark-screens", "mark one"),
    ],
    key_modes=["marking", "overview"],
)
SWAPPING = MARKING._replace(
    name="swap", hints=[("neighbour", "go"), ("swap-screens", "swap"), ("unmark-screens", "cancel")]
)
_OBJECT_PAGE = Mode(
    "object",
    [
        ("browse", "browse"),
        ("configure hold", "timing"),
        ("configure drift", "drift"),
        ("configure wrap", "wrap"),
        ("object-add", "add"),
        ("leave", "back"),
        ("configure cut-frames", "frames"),
        ("configure object-rename", "rename"),
        ("configure object-remove", "remove"),
    ],
)


def stage_mode(page: Page, scene: SceneView[CopiedRows | Screen], playback: Playback) -> Mode:
    """Editing goes on during play, so the keys of play are there whatever the mode's name."""
    if page == "overview":
        return _OVERVIEW
    playing = ["playing"] if playback.is_playing else []
    if page == "object":
        return _OBJECT_PAGE._replace(key_modes=[*playing, "object", "preview"])
    mode = scene.mode(KEY_MODE) or _browsing(scene, playback)
    return Mode(mode.name, mode.hints, [*mode.key_modes, *playing, KEY_MODE, "preview"])


def shaded(mode: Mode) -> Mode:
    """While reach is shown. Escape puts it away, where it has nothing else to do."""
    if mode.name != _EDITING.name:
        return mode._replace(key_modes=[*mode.key_modes, "reach"])
    hints = [("reach-off", "hide"), ("reach-list", "list"), ("reach", "from here")]
    hints += [(line, label) for line, label in mode.hints if line != "reach"]
    return Mode("reach", hints, ["reach-alone", *mode.key_modes, "reach"])


def _browsing(scene: SceneView[CopiedRows | Screen], playback: Playback) -> Mode:
    if playback.is_playing:
        return PLAYING
    if scene.spread:
        return _SPANNING
    if scene.selection:
        return SELECTING
    if playback.is_previewing:
        return PAUSED
    return _EDITING
