"""Playing a plane's animation. Nothing here changes the document."""

from typing import Any, Protocol, Self

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.context import Context, View
from tui_editor.core.scene.playback import Playback

commands = Commands("Preview", "preview")

_SLOWEST, _FASTEST = 1 / 32, 32


class ViewWithPlayback(View, Protocol):
    """Its `key_modes` have "preview", and before that "playing" during play."""

    @property
    def playback(self) -> Playback: ...

    def with_playback(self, playback: Playback) -> Self: ...


PlaybackContext = Context[Any, ViewWithPlayback]


def _set_playback(context: PlaybackContext, playback: Playback) -> None:
    context.view = context.view.with_playback(playback)


@commands.add("play", "P f5")
def play(context: PlaybackContext) -> None:
    """Play the animation; editing goes on meanwhile."""
    _set_playback(context, context.view.playback.playing()._replace(is_previewing=True))


@commands.add("pause", "playing:P playing:f5")
def pause(context: PlaybackContext) -> None:
    """Pause the animation."""
    _set_playback(context, context.view.playback.paused())


@commands.add("stop", "z")
def stop(context: PlaybackContext) -> None:
    """Stop the animation, and go back to tick 0."""
    _set_playback(context, Playback(speed=context.view.playback.speed))


@commands.add("step", {"]": "", "[": "--back"})
def step(context: PlaybackContext, *, back: bool = False) -> None:
    """Pause, and step a tick."""
    ticks = -context.count if back else context.count
    pause_at(context, max(0, context.view.playback.tick + ticks))


@commands.add("tick", "T")
def pause_at(context: PlaybackContext, tick: int) -> None:
    """Pause at a tick."""
    if tick < 0:
        raise EditorError("ticks start at 0")
    _set_playback(context, context.view.playback.paused_at(tick))


@commands.add("speed")
def speed(context: PlaybackContext, times: float) -> None:
    """Play at a multiple of the normal speed."""
    if not _SLOWEST <= times <= _FASTEST:
        raise EditorError(f"the speed is from {_SLOWEST:g} to {_FASTEST} times")
    _set_playback(context, context.view.playback._replace(speed=times))


@commands.add("faster", "}")
def faster(context: PlaybackContext) -> None:
    """Double the speed."""
    speed(context, context.view.playback.speed * 2)


@commands.add("slower", "{")
def slower(context: PlaybackContext) -> None:
    """Halve the speed."""
    speed(context, context.view.playback.speed / 2)
