"""Playing a screen's animation. Nothing here changes the document."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.stage.editor.view import StageTab

commands = Commands("Preview", "preview")

_SLOWEST, _FASTEST = 1 / 32, 32


@commands.add("play", "P f5")
def play(tab: StageTab) -> Reply:
    """Play the animation; editing goes on meanwhile."""
    tab.view = tab.view._replace(playing_since=tab.view.tick, previewing=True)
    return None


@commands.add("pause", "playing:P playing:f5")
def pause(tab: StageTab) -> Reply:
    """Pause the animation."""
    tab.view = tab.view._replace(playing_since=None)
    return None


@commands.add("stop", "z")
def stop(tab: StageTab) -> Reply:
    """Go back to tick 0, and put the animation table away."""
    tab.view = tab.view._replace(playing_since=None, previewing=False, tick=0)
    return None


@commands.add("step", {"]": "", "[": "--back"})
def step(tab: StageTab, *, back: bool = False) -> Reply:
    """Pause, and step a tick."""
    return tick_(tab, max(0, tab.view.tick - tab.count) if back else tab.view.tick + tab.count)


@commands.add("tick", "T")
def tick_(tab: StageTab, tick: int) -> Reply:
    """Pause at a tick."""
    if tick < 0:
        raise EditorError("ticks start at 0")
    tab.view = tab.view._replace(tick=tick, playing_since=None, previewing=True)
    return None


@commands.add("speed")
def speed(tab: StageTab, times: float) -> Reply:
    """Play at a multiple of the stage's own speed."""
    if not _SLOWEST <= times <= _FASTEST:
        raise EditorError(f"the speed is from {_SLOWEST:g} to {_FASTEST} times")
    tab.view = tab.view._replace(speed=times)
    return None


@commands.add("faster", "}")
def faster(tab: StageTab) -> Reply:
    """Double the speed."""
    return speed(tab, tab.view.speed * 2)


@commands.add("slower", "{")
def slower(tab: StageTab) -> Reply:
    """Halve the speed."""
    return speed(tab, tab.view.speed / 2)
