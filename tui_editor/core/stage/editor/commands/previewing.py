"""Playing a screen's animation. Nothing here changes the document."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.stage.editor.view import StageContext

commands = Commands("Preview", "preview")

_SLOWEST, _FASTEST = 1 / 32, 32


@commands.add("play", "P f5")
def play(context: StageContext) -> Reply:
    """Play the animation; editing goes on meanwhile."""
    context.view = context.view._replace(playing_since=context.view.tick, previewing=True)
    return None


@commands.add("pause", "playing:P playing:f5")
def pause(context: StageContext) -> Reply:
    """Pause the animation."""
    context.view = context.view._replace(playing_since=None)
    return None


@commands.add("stop", "z")
def stop(context: StageContext) -> Reply:
    """Go back to tick 0, and put the animation table away."""
    context.view = context.view._replace(playing_since=None, previewing=False, tick=0)
    return None


@commands.add("step", {"]": "", "[": "--back"})
def step(context: StageContext, *, back: bool = False) -> Reply:
    """Pause, and step a tick."""
    return tick_(
        context,
        max(0, context.view.tick - context.count) if back else context.view.tick + context.count,
    )


@commands.add("tick", "T")
def tick_(context: StageContext, tick: int) -> Reply:
    """Pause at a tick."""
    if tick < 0:
        raise EditorError("ticks start at 0")
    context.view = context.view._replace(tick=tick, playing_since=None, previewing=True)
    return None


@commands.add("speed")
def speed(context: StageContext, times: float) -> Reply:
    """Play at a multiple of the stage's own speed."""
    if not _SLOWEST <= times <= _FASTEST:
        raise EditorError(f"the speed is from {_SLOWEST:g} to {_FASTEST} times")
    context.view = context.view._replace(speed=times)
    return None


@commands.add("faster", "}")
def faster(context: StageContext) -> Reply:
    """Double the speed."""
    return speed(context, context.view.speed * 2)


@commands.add("slower", "{")
def slower(context: StageContext) -> Reply:
    """Halve the speed."""
    return speed(context, context.view.speed / 2)
