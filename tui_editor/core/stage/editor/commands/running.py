"""Walking a character through the stage. Nothing here changes the document.

The rules of walking are imported when a walk starts, since the first frame needs none.
"""

from typing import TYPE_CHECKING

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Direction
from tui_editor.core.base.text import shortened
from tui_editor.core.editor.command import Commands, Text, arrow_keys
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.playback import Playback
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.modes import KEY_MODE
from tui_editor.core.stage.editor.walk_modes import SIDE_ON_KEYS, TOP_DOWN_KEYS, WALK_KEYS
from tui_editor.core.stage.editor.walk_view import follow, report_to_script, without_walk

if TYPE_CHECKING:
    from tui_editor.core.stage.editor.steering.walk import Walk

commands = Commands("Walk", WALK_KEYS)


def _in_mode(mode: str, keys: str) -> str:
    return " ".join(f"{mode}:{key}" for key in keys.split())


def _steering_keys(letters: str, modifier: str = "") -> dict[str, str]:
    """Up and down steer only where there is no gravity."""
    return {
        _in_mode(TOP_DOWN_KEYS if way in ("up", "down") else WALK_KEYS, keys): way
        for keys, way in arrow_keys(letters, modifier).items()
    }


@commands.add("walk", f"{KEY_MODE}:W")
def walk(context: StageContext, name: Text | None = None) -> Reply:
    """Put a character at the cursor, or at a named thing, and run it through the stage."""
    from tui_editor.core.stage.editor.steering.walk import Walk

    view = context.view.on_screen().deselected()
    playback = Playback(speed=view.playback.speed, is_previewing=True).playing()
    context.view = view._replace(playback=playback)
    if name:
        follow(context, Walk.starting_at(context.document, name))
    else:
        follow(context, Walk.starting(context.document, view.screen, view.scene.cursor))
    if not context.is_interactive:
        return report_to_script(context)
    stops = keys_for(context.keys(), "halt")
    return f"Tap an arrow, and it runs until {stops[0]} stops it" if stops else None


@commands.add("run", _steering_keys("hjkl"))
def run(context: StageContext, direction: Direction) -> None:
    """Run that way, until told otherwise."""
    follow(context, _walk_that_goes(context, direction).running(direction))


@commands.add("halt", f"{_in_mode(SIDE_ON_KEYS, 'down j')} {TOP_DOWN_KEYS}:space")
def halt(context: StageContext) -> None:
    """Stop running, on the ground or in the air."""
    follow(context, _walk(context).halted(seeks_ledge=_wants_help(context)))


@commands.add("jump", _in_mode(SIDE_ON_KEYS, "space up k shift+up K"))
def jump(context: StageContext) -> None:
    """Jump; a run goes on through the air."""
    follow(context, _walk_with_gravity(context).jumping())


@commands.add("inch", _steering_keys("HJKL", "shift+"))
def inch(context: StageContext, direction: Direction) -> None:
    """Stop running, and go one pixel."""
    walk = _walk_that_goes(context, direction)
    follow(context, walk.inching(direction, context.count, seeks_holes=_wants_help(context)))


@commands.add("drop", _in_mode(SIDE_ON_KEYS, "shift+down J"))
def drop(context: StageContext) -> None:
    """Drop through a one-way ledge, if the stage allows that."""
    walk = _walk_with_gravity(context)
    if not walk.terrain.walker.drops:
        raise EditorError("this walker doesn't drop through ledges; 'walker drops on' lets it")
    follow(context, walk.dropping())


@commands.add("door", "enter")
def door(context: StageContext, to: Text | None = None) -> Reply:
    """Go through the door that the character touches; of several, the one that leads TO."""
    walk = _walk(context)
    doors = [each for each in walk.doors() if to in (None, each.to)]
    if not doors:
        raise EditorError(f"no door here leads to '{shortened(to)}'" if to else "no door is here")
    follow(context, walk.through(doors[0]))
    return report_to_script(context)


@commands.add("restart", "r")
def restart(context: StageContext) -> Reply:
    """Go back to where the walk began."""
    follow(context, _walk(context).restarted())
    return report_to_script(context)


@commands.add("end-walk", "escape backspace")
def end_walk(context: StageContext) -> Reply:
    """Go back to editing, with the cursor where the character is."""
    _walk(context)
    report = report_to_script(context)
    context.view = without_walk(context.view)
    return report


# In many games z jumps. Here it would stop the animation, and the next key would edit.
@commands.add("no-editing", "u U . z ctrl+z ctrl+r ctrl+y", listed=False)
def no_editing(context: StageContext) -> None:
    """Stand in for the keys that edit in every other mode."""
    _walk(context)
    ends = keys_for(context.keys(), "end-walk")
    raise EditorError(f"keys don't edit during a walk; {ends[0] if ends else 'end-walk'} ends it")


def _walk(context: StageContext) -> Walk:
    if not context.view.walk:
        raise EditorError("no walk is under way; use 'walk' first")
    return context.view.walk


def _wants_help(context: StageContext) -> bool:
    """While it is paused a key is never late, and means exactly what it says."""
    return context.view.playback.is_playing


def _walk_with_gravity(context: StageContext) -> Walk:
    if (walk := _walk(context)).is_top_down:
        raise EditorError("this walker has no gravity, so it walks top-down; see 'walker'")
    return walk


def _walk_that_goes(context: StageContext, direction: Direction) -> Walk:
    if not (walk := _walk(context)).is_top_down and direction in ("up", "down"):
        raise EditorError("with gravity it goes only left and right; use 'jump' to go up")
    return walk
