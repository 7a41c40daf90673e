"""What is shown of a walk: the character, the status and the side panel."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural
from tui_editor.core.editor.editor import Status
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.picture import Character, Labels, Picture
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.walker_words import settings_of
from tui_editor.core.stage.model.walker import Walker

from .display import heading_of

if TYPE_CHECKING:  # the first frame needs no rules of walking
    from tui_editor.core.stage.editor.steering.walk import Walk
    from tui_editor.core.stage.walking.landmarks import Landmark

_INK = 0xFF5FD7  # few games' art has it
_MOST_NAMED = 3


def with_character(picture: Picture, context: StageContext, walk: Walk) -> Picture:
    """In place of the cursor, and of the labels, which would hide it."""
    marks = tuple(each for each in picture.marks if not isinstance(each, Labels))
    area = walk.area_in_stage if context.wide_camera else walk.area
    character = Character(area, walk.now.controls.facing, _INK)
    return picture._replace(marks=marks, cursor=None, character=character)


def status(context: StageContext, walk: Walk) -> Status:
    view, theme = context.view, context.theme
    (x, y), mode = view.scene.cursor, view.mode
    hints = list(mode.hints)
    if any(thing.to for thing in walk.touched):
        hints.insert(0, ("door", "go through"))
    heading = heading_of(context.document, view.screen, theme)
    doing = "; ".join(_doings(context, walk))
    return Status(heading, mode.name, f"{x},{y}", doing, (view.playback.report, theme.dim), hints)


def report(context: StageContext, walk: Walk) -> str:
    """For a script, which has no status line."""
    screen, (x, y) = walk.place
    where = "In the air" if walk.is_in_the_air else "Stands"
    place = f"{where} at {x},{y} on screen {screen}, tick {walk.now.tick}"
    return "; ".join([place, *_doings(context, walk)])


def _doings(context: StageContext, walk: Walk) -> Iterator[str]:
    controls = walk.now.controls
    if walk.hindrance:
        yield walk.hindrance
    elif walk.is_lost:
        yield "fell out of the stage" + _with_key(context, "restart", "restarts")
    elif walk.now.ticks_since_fall is not None and not context.is_interactive:
        yield f"fell out of the stage {plural(walk.now.ticks_since_fall, 'tick')} ago"
    elif walk.has_just_fallen:
        yield "fell out; back at its last footing"
    if controls.ticks_at_edge and controls.has_flown:
        yield "waits at an edge" + _with_key(context, f"run {controls.facing}", "goes over")
    yield from map(_named, walk.touched[:_MOST_NAMED])
    is_paused = context.is_interactive and not context.view.playback.is_playing
    if is_paused and (plans := list(_plans(walk))):
        yield "next: " + ", ".join(plans)


def _with_key(context: StageContext, line: str, does: str) -> str:
    keys = keys_for(context.keys(), line) if context.is_interactive else []
    return f"; {keys[0]} {does}" if keys else ""


def _named(thing: Landmark) -> str:
    if thing.to:
        return f"{thing.label} → {thing.to}"
    return f"{thing.name} ({thing.sort})" if thing.name not in ("", thing.sort) else thing.sort


def _plans(walk: Walk) -> Iterator[str]:
    """What it will do when time goes on."""
    controls = walk.now.controls
    if controls.is_running:
        yield f"run {controls.facing}"
    for pixels, ways in zip(controls.inches, (("left", "right"), ("up", "down")), strict=True):
        if pixels:
            yield f"{abs(pixels)} {ways[pixels > 0]}"
    if controls.jump_ticks:
        yield "jump"
    if controls.drops:
        yield "drop"


def panel(context: StageContext, size: Point) -> Panel:
    """It doesn't change from tick to tick, so it costs no bytes."""
    walker = context.document.manifest.walker
    return context.memo(_panel)(walker, context.keys(), size, context.theme)


def _panel(walker: Walker, keys: dict[str, str], size: Point, theme: Theme) -> Panel:
    lines = Panel(size, theme)

    def explain(line: str, meaning: str) -> None:
        if labels := keys_for(keys, line):
            lines.line((f"{labels[0]:<11}", theme.accent), (meaning, theme.ink))

    lines.heading("Walker", "side-on" if walker.gravity else "top-down")
    for name, value in settings_of(walker).items():
        lines.line((f"{name:<11}", theme.dim), (value, theme.ink), click=f"walker {name}")
    explain("walker", "changes these")
    lines.heading("Tap; don't hold")
    explain("run", "starts a run")
    explain("halt", "stops it")
    explain("jump", "jumps")
    explain("inch", "goes a pixel")
    if walker.drops:
        explain("drop", "leaves a ledge")
    explain("door", "takes a door")
    explain("restart", "starts again")
    explain("layer", "hides boxes")
    lines.heading("For a hard jump")
    explain("slower", "slows down")
    explain("step", "goes a tick")
    explain("step --back", "goes back one")
    return lines
