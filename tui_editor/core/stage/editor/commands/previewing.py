"""Playing a screen's animation. Nothing here changes the document."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.playback import Playback

commands = Commands("Preview", "preview")

_SLOWEST, _FASTEST = 1 / 32, 32


def _set_playback(context: StageContext, playback: Playback) -> None:
    context.view = context.view._replace(playback=playback)


@commands.add("play", "P f5")
def play(context: StageContext) -> None:
    """Play the animation; editing goes on meanwhile."""
    _set_playback(context, context.view.playback.playing()._replace(shows_table=True))


@commands.add("pause", "playing:P playing:f5")
def pause(context: StageContext) -> None:
    """Pause the animation."""
    _set_playback(context, context.view.playback.paused())


@commands.add("stop", "z")
def stop(context: StageContext) -> None:
    """Go back to tick 0, and put the animation table away."""
    _set_playback(context, Playback(speed=context.view.playback.speed))


@commands.add("step", {"]": "", "[": "--back"})
def step(context: StageContext, *, back: bool = False) -> None:
    """Pause, and step a tick."""
    ticks = -context.count if back else context.count
    pause_at(context, max(0, context.view.tick + ticks))


@commands.add("tick", "T")
def pause_at(context: StageContext, tick: int) -> None:
    """Pause at a tick."""
    if tick < 0:
        raise EditorError("ticks start at 0")
    _set_playback(context, context.view.playback.paused()._replace(tick=tick, shows_table=True))


@commands.add("speed")
def speed(context: StageContext, times: float) -> None:
    """Play at a multiple of the stage's own speed."""
    if not _SLOWEST <= times <= _FASTEST:
        raise EditorError(f"the speed is from {_SLOWEST:g} to {_FASTEST} times")
    _set_playback(context, context.view.playback._replace(speed=times))


@commands.add("faster", "}")
def faster(context: StageContext) -> None:
    """Double the speed."""
    speed(context, context.view.playback.speed * 2)


@commands.add("slower", "{")
def slower(context: StageContext) -> None:
    """Halve the speed."""
    speed(context, context.view.playback.speed / 2)
