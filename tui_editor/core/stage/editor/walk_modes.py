"""The mode of a walk: its keys, which leave out all that edit, and its hints."""

from tui_editor.core.scene.modes import Mode
from tui_editor.core.scene.playback import Playback

WALK_KEYS, SIDE_ON_KEYS, TOP_DOWN_KEYS = "walk", "side-on", "top-down"
# A held key would undo what it had done, so it runs these only once.
TOGGLES = frozenset({"door", "pause", "play", "schematic", "panel", "reach"})

_SIDE_ON = [("run", "run"), ("halt", "stop"), ("jump", "jump"), ("inch", "a pixel")]
_TOP_DOWN = [("run", "run"), ("halt", "stop"), ("inch", "a pixel")]
_END, _RESTART, _SETTINGS = ("end-walk", "edit"), ("restart", "restart"), ("walker", "walker")
_PLAYING = [_END, ("pause", "pause"), _RESTART, _SETTINGS, ("slower", "slower")]
_PAUSED = [("play", "go on"), ("step", "a tick"), ("step --back", "back"), _END]


def walk_mode(playback: Playback, *, is_top_down: bool) -> Mode:
    steering, keys = (_TOP_DOWN, TOP_DOWN_KEYS) if is_top_down else (_SIDE_ON, SIDE_ON_KEYS)
    if playback.is_playing:
        return Mode("walk", [*steering, *_PLAYING], [keys, WALK_KEYS, "playing", "preview"])
    return Mode("walk paused", [*_PAUSED, *steering, _RESTART], [keys, WALK_KEYS, "preview"])
