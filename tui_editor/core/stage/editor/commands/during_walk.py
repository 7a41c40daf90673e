"""The stage's other commands, as they are while a character walks."""

from collections.abc import Iterable
from typing import cast

from tui_editor.core.base.geometry import Direction
from tui_editor.core.editor.command import Command
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import previewing
from tui_editor.core.scene.commands.mouse import MouseAction
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.modes import KEY_MODE
from tui_editor.core.stage.editor.walk_modes import WALK_KEYS
from tui_editor.core.stage.editor.walk_view import follow, report_to_script

from . import pages

_LOOKING = {"zoom", "layer", "schematic", "reach"}


def with_keys_for_looking(all_commands: Iterable[Command]) -> list[Command]:
    """A walk has none of the stage's keys, except those that change how it looks."""
    return [_with_walk_keys(each) if each.name in _LOOKING else each for each in all_commands]


def _with_walk_keys(command: Command) -> Command:
    keys = {
        (WALK_KEYS, key): line for (mode, key), line in command.keys.items() if mode == KEY_MODE
    }
    return command.variant(command.function, {**command.keys, **keys}, command.summary)


def step(context: StageContext, *, back: bool = False) -> Reply:
    """Pause, and step a tick."""
    if walk := context.view.walk:
        context.view = context.view.with_playback(context.view.playback.paused())
        follow(context, walk.rewound(context.count) if back else walk.advanced(context.count))
    else:
        previewing.step(cast(previewing.PlaybackContext, context), back=back)
    return report_to_script(context)


def mouse(context: StageContext, action: MouseAction, x: int, y: int) -> Reply:
    """What the mouse did, at a cell of the canvas."""
    if not (walk := context.view.walk):
        return pages.mouse(context, action, x, y)
    if action == "press":
        follow(context, walk.restarted_at(context.pixel_at((x, y))))
    return None


def pan(context: StageContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    return None if context.view.walk else pages.pan(context, direction)
