"""An object type's timing, drift, wrap, glyph, frames and properties.

What writes stage.toml is imported on use: it takes 9 ms.
"""

import contextlib
import re
import tomllib
from collections.abc import Mapping
from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands, Text
from tui_editor.core.editor.replies import Reply
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.manifest import parse_size

from .parameters import ObjectName

commands = Commands("Object directory", "object")

_ART_KEYS = {"art", "tag", "frame", "hold"}  # no other key of an entry can break its art


def change_entry(context: StageContext, number: int, values: Mapping[str, object] | None) -> None:
    """Edit an entry, or remove it, unless that would break art that works."""
    from tui_editor.core.stage.changes.manifest_edits import with_objects

    stage = context.document
    context.document = with_objects(stage, {number: values})
    if values and not _ART_KEYS.isdisjoint(values):
        was_broken = number in stage.manifest.objects and stage.directory[number].problem
        if not was_broken and (problem := context.document.directory[number].problem):
            raise EditorError(problem)


def set_in_entry(context: StageContext, word: str, key: str, value: object) -> str:
    number = context.document.manifest.number_of(word)
    change_entry(context, number, {key: value})
    verb = "Removed" if value is None else "Set"
    return f"{verb} the {key} of {context.document.manifest.name_of(number)}"


@commands.add("hold")
def hold(context: StageContext, object_: ObjectName, ticks: Text) -> Reply:
    """Set the ticks a frame: one number, or one for each frame; `none` is the art's own timing."""
    if ticks == "none":
        return set_in_entry(context, object_, "hold", None)
    words = re.split(r"[\s,]+", ticks.strip("[] "))
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise EditorError("TICKS must be whole numbers, or 'none'")
    holds = list(map(int, words))
    return set_in_entry(context, object_, "hold", holds[0] if len(holds) == 1 else holds)


@commands.add("drift")
def drift(context: StageContext, object_: ObjectName, dx: float, dy: float = 0) -> Reply:
    """Set an object's parallax, in pixels a tick; 0 0 stops it."""
    speeds = [int(speed) if speed == int(speed) else speed for speed in (dx, dy)]
    return set_in_entry(context, object_, "drift", speeds if dx or dy else None)


@commands.add("period")
def period(context: StageContext, object_: ObjectName, ticks: int) -> Reply:
    """Set the ticks until a drift resets; 0 is the time to cross the screen, or to wrap around."""
    message = set_in_entry(context, object_, "period", ticks or None)
    sprite = context.document.directory[context.document.manifest.number_of(object_)]
    return f"{message}; it jumps back then, in spite of its wrap" if sprite.jumps else message


@commands.add("wrap")
def wrap(context: StageContext, object_: ObjectName, way: Literal["on", "off"] = "on") -> Reply:
    """Have an object drift off one side of the screen and come in from the other."""
    number = context.document.manifest.number_of(object_)
    entry = context.document.manifest.objects[number]
    change_entry(context, number, {"wrap": True if way == "on" else None})
    if way == "off":
        return f"Stopped {entry.name} wrapping"
    message = f"Set {entry.name} to wrap around the screen"
    if not any(entry.exact_drift):
        return f"{message}, once it has a drift"
    if entry.period and context.document.directory[number].jumps:
        change_entry(context, number, {"period": None})
        return f"{message}, and removed its period of {entry.period:,}"
    return message


@commands.add("glyph")
def glyph(context: StageContext, object_: ObjectName, characters: Text) -> Reply:
    """Set an object's characters in the schematic view, one a frame."""
    return set_in_entry(context, object_, "glyph", characters or None)


@commands.add("cut-frames")
def cut_frames(context: StageContext, object_: ObjectName, size: str) -> Reply:
    """Cut an object's strip or sheet into frames of WxH; `none` leaves it whole."""
    frame = None if size == "none" else list(parse_size(size))
    return set_in_entry(context, object_, "frame", frame)


@commands.add("property")
def property_(
    context: StageContext, object_: ObjectName, key: str, value: Text | None = None
) -> Reply:
    """Set a property for your engine, as text or a TOML value; with no value, remove it."""
    from tui_editor.core.stage.changes.manifest_edits import with_property

    number, typed = context.document.manifest.number_of(object_), value
    if value:
        with contextlib.suppress(ValueError, RecursionError):
            typed = tomllib.loads(f"value = {value}")["value"]
    context.document = with_property(context.document, number, key, typed)
    verb = "Removed" if value is None else "Set"
    return f"{verb} {key} of {context.document.manifest.name_of(number)}"
