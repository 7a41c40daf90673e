"""The object directory: its page, and edits to its entries. Numbers never shift unasked."""

import contextlib
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.schema import parse_toml
from tui_editor.core.base.text import folded, plural
from tui_editor.core.editor.command import Commands, Text, quoted
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Choice, Menu, Prompt, Reply
from tui_editor.core.scene.selection import under_cursor
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.plane import OBJECTS
from tui_editor.core.stage.formats.folder import MANIFEST, PICTURE_LIMIT
from tui_editor.core.stage.formats.manifest_file import decode_manifest
from tui_editor.core.stage.model.manifest import ObjectType, parse_size
from tui_editor.core.stage.model.screen import INT_MAX

from .parameters import ObjectName

commands = Commands("Object directory", "object")

Setting = Literal[
    "hold", "drift", "period", "glyph", "cut-frames", "property", "object-rename", "object-remove"
]
_SETTING_KEYS = {
    "t": "hold",
    "d stage:t": "drift",
    "e": "period",
    "g": "glyph",
    "f": "cut-frames",
    "p": "property",
    "r": "object-rename",
    "x": "object-remove",
}


def _in_view(context: StageContext) -> int:
    """The type that is being studied, or is under the cursor, or else the first."""
    view, objects = context.view, context.document.manifest.objects
    if not objects:
        raise EditorError("the directory is empty; add to it with 'object-add FILE'")
    if view.page == "screen" and (thing := under_cursor(context)) and thing.layer == OBJECTS:
        number = context.document.screen(view.screen).objects[thing.row].type
    else:
        number = view.studied
    return number if number in objects else next(iter(objects))


@commands.add("object", "stage:w")
def object_page(context: StageContext, object_: ObjectName | None = None) -> Reply:
    """See an object play, with its frames and settings."""
    if object_ is None and not context.document.manifest.objects:
        return Prompt("object-add ")
    number = _in_view(context) if object_ is None else context.document.manifest.number_of(object_)
    playback = context.view.playback.rewound().playing()
    context.view = context.view._replace(page="object", studied=number, playback=playback)
    return None


@commands.add("browse", {"down j tab": "down", "up k shift+tab": "up"})
def browse(context: StageContext, way: Literal["down", "up"]) -> Reply:
    """See the next object of the directory, or the one before."""
    numbers = list(context.document.manifest.objects)
    at = numbers.index(_in_view(context)) + (context.count if way == "down" else -context.count)
    return object_page(context, str(numbers[at % len(numbers)]))


@commands.add("configure", _SETTING_KEYS)
def configure(context: StageContext, setting: Setting) -> Reply:
    """Start a command about the object in view, with its present value filled in."""
    number = _in_view(context)
    entry, sprite = context.document.manifest.objects[number], context.document.directory[number]
    holds = sprite.holds if len(set(sprite.holds)) > 1 else sprite.holds[:1]
    values = {
        "hold": " ".join(map(str, holds)),
        "drift": "{:g} {:g}".format(*entry.drift or (0, 0)),
        "period": str(sprite.period),
        "glyph": entry.glyph,
        "cut-frames": "{}x{}".format(*entry.frame or (min(sprite.size),) * 2),
        "object-rename": entry.name,
    }
    names = [other.name for other in context.document.manifest.objects.values()]
    word = entry.name if names.count(entry.name) == 1 and not entry.name.isdigit() else number
    return Prompt(f"{setting} {quoted(word)} {values.get(setting, '')}")


@commands.add("object-add", "a")
def object_add(
    context: StageContext, file: PathText, name: str | None = None, frames: str | None = None
) -> Reply:
    """Add art to the directory, copying it in. FRAMES is a strip's WxH, or an Aseprite tag."""
    from tui_editor.core.stage.changes.art_import import with_art
    from tui_editor.core.stage.changes.type_numbers import number_for, spent_numbers

    path = user_path(file)
    if not path.exists() and (context.path / path).exists():
        path = context.path / path
    if name is None and context.is_interactive and (menu := _tags_menu(path)):
        return menu
    name = _free_name(context, name or path.stem)
    stage, art = with_art(context.document, path, context.path)
    size = parse_size(frames) if frames and re.fullmatch("[0-9]+[xX×][0-9]+", frames) else None
    tag = None if size else frames or None
    number = number_for(stage, ObjectType(name, art, frame=size, tag=tag), spent_numbers(stage))
    context.document = stage
    _change(context, number, {"name": name, "art": art, "frame": size and list(size), "tag": tag})
    context.view = context.view._replace(studied=number)
    sprite = context.document.directory[number]
    added = f"Added {name} as object {number}, with {plural(len(sprite.frames), 'frame')}"
    return "; ".join([added, *sprite.notes])


def _tags_menu(path: Path) -> Menu | None:
    """An Aseprite sheet's animations, to pick one from."""
    from tui_editor.core.art.aseprite import decode_sheet

    if path.suffix.lower() != ".json":
        return None
    try:
        tags = decode_sheet(read_bytes(path, PICTURE_LIMIT)).meta.frame_tags
    except FormatError:
        return None  # adding it will say why

    def line(*words: str) -> str:
        return " ".join(["object-add", *map(quoted, (path, *words))])

    choices = [
        Choice(
            tag.name,
            plural(tag.last - tag.first + 1, "frame"),
            line(f"{path.stem}-{tag.name}", tag.name),
        )
        for tag in tags
    ]
    whole = Choice("the whole sheet", line=line(path.stem))
    return Menu(f"Tags of {path.name}", [*choices, whole]) if tags else None


def _free_name(context: StageContext, name: str, own_number: int | None = None) -> str:
    for number, entry in context.document.manifest.objects.items():
        if folded(entry.name) == folded(name) and number != own_number:
            raise EditorError(f"object {number} is already named '{entry.name}'; give another name")
    return name


def _change(context: StageContext, number: int, values: Mapping[str, object] | None) -> None:
    """Edit an entry, unless that would break art that works."""
    from tui_editor.core.stage.changes.manifest_edits import with_objects

    was_broken = (
        number in context.document.manifest.objects and context.document.directory[number].problem
    )
    context.document = with_objects(context.document, {number: values})
    if values and not was_broken and (problem := context.document.directory[number].problem):
        raise EditorError(problem)


def _set(context: StageContext, word: str, key: str, value: object) -> str:
    number = context.document.manifest.number_of(word)
    _change(context, number, {key: value})
    verb = "Removed" if value is None else "Set"
    return f"{verb} the {key} of {context.document.manifest.name_of(number)}"


@commands.add("object-rename")
def object_rename(context: StageContext, object_: ObjectName, name: Text) -> Reply:
    """Rename an object. Its number stays."""
    return _set(
        context,
        object_,
        "name",
        _free_name(context, name, context.document.manifest.number_of(object_)),
    )


@commands.add("object-remove")
def object_remove(context: StageContext, object_: ObjectName) -> Reply:
    """Remove an object that no screen uses. Its art file stays."""
    stage = context.document
    number = stage.manifest.number_of(object_)
    name, uses = stage.manifest.name_of(number), stage.uses(number)
    if uses:
        raise EditorError(
            f"{name} is in use on {plural(len(uses), 'screen')}, first on {min(uses)}"
        )
    _require_no_damage(stage, name)
    _change(context, number, None)
    _retire(context, number, parse_toml(stage.manifest_file.data)["objects"][str(number)])
    context.view = context.view._replace(studied=next(iter(context.document.manifest.objects), 0))
    return f"Removed {name} from the directory"


@commands.add("object-renumber")
def object_renumber(context: StageContext, object_: ObjectName, number: int | None = None) -> Reply:
    """Change an object's number on every screen: to NUMBER, or one that no other branch picks."""
    from tui_editor.core.stage.changes.manifest_edits import with_numbers_changed
    from tui_editor.core.stage.changes.type_numbers import number_for, spent_numbers

    stage = context.document
    old = stage.manifest.number_of(object_)
    entry = stage.manifest.objects[old]
    _require_no_damage(stage, entry.name)
    if number is None:
        number = number_for(stage, entry, spent_numbers(stage))
    elif number == old:
        return f"{entry.name} is object {number} already"
    else:
        _require_free_number(stage, number)
    context.document = with_numbers_changed(stage, {old: number})
    _retire(context, old, number)
    context.view = context.view._replace(studied=number)
    return f"{entry.name} is now object {number}"


def _require_free_number(stage: Stage, number: int) -> None:
    if not 0 <= number <= INT_MAX:
        raise EditorError(f"an object's number is 0 to {INT_MAX:,}")
    if number in stage.manifest.objects:
        raise EditorError(f"object {number} is {stage.manifest.name_of(number)}; give another")
    if uses := stage.uses(number):
        raise EditorError(f"screen {min(uses)} has a placeholder of type {number}; give another")


def _require_no_damage(stage: Stage, name: str) -> None:
    if damaged := [screen for screen in stage.used_screens() if stage.damage(screen)]:
        raise EditorError(f"{name} may be in use on screen {damaged[0]}, which is damaged")


def _retire(context: StageContext, number: int, fate: int | dict[str, Any]) -> None:
    """Once a number has been saved, another branch may have placed it."""
    from tui_editor.core.stage.changes.manifest_edits import with_number_retired

    was_saved = False
    with contextlib.suppress(KeyError, FormatError):
        was_saved = number in context.saved[MANIFEST].decoded("manifest", decode_manifest).objects
    if was_saved or number in context.document.manifest.retired.values():
        context.document = with_number_retired(context.document, number, fate)


@commands.add("object-restore")
def object_restore(context: StageContext, number: int) -> Reply:
    """Mend the placeholders of a number that was removed or renumbered, as after a merge."""
    from tui_editor.core.stage.changes.manifest_edits import (
        with_number_retired,
        with_objects,
        with_placements_changed,
    )

    stage = context.document
    fate, heir = stage.manifest.retired.get(number), stage.manifest.heir_of(number)
    if number in stage.manifest.objects:
        raise EditorError(f"object {number} is {stage.manifest.name_of(number)} already")
    if heir is not None:
        context.document = with_placements_changed(stage, {number: heir})
        return f"Placeholders of type {number} are now {stage.manifest.name_of(heir)}"
    if not isinstance(fate, dict):
        raise EditorError(f"{MANIFEST} doesn't say what type {number} was; use 'replace'")
    context.document = with_number_retired(with_objects(stage, {number: fate}), number, None)
    return f"Restored {fate['name']} as object {number}"


@commands.add("hold")
def hold(context: StageContext, object_: ObjectName, ticks: Text) -> Reply:
    """Set the ticks a frame: one number, or one for each frame; `none` is the art's own timing."""
    words = re.split(r"[\s,]+", ticks.strip("[] "))
    if ticks != "none" and not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise EditorError("TICKS must be whole numbers, or 'none'")
    holds = None if ticks == "none" else list(map(int, words))
    return _set(context, object_, "hold", holds[0] if holds and not holds[1:] else holds)


@commands.add("drift")
def drift(context: StageContext, object_: ObjectName, dx: float, dy: float = 0) -> Reply:
    """Set an object's parallax, in pixels a tick; 0 0 stops it."""
    speeds = [int(speed) if speed == int(speed) else speed for speed in (dx, dy)]
    return _set(context, object_, "drift", speeds if dx or dy else None)


@commands.add("period")
def period(context: StageContext, object_: ObjectName, ticks: int) -> Reply:
    """Set the ticks until a drift resets; 0 is the time to cross the screen."""
    return _set(context, object_, "period", ticks or None)


@commands.add("glyph")
def glyph(context: StageContext, object_: ObjectName, characters: Text) -> Reply:
    """Set an object's characters in the schematic view, one a frame."""
    return _set(context, object_, "glyph", characters or None)


@commands.add("cut-frames")
def cut_frames(context: StageContext, object_: ObjectName, size: str) -> Reply:
    """Cut an object's strip or sheet into frames of WxH; `none` leaves it whole."""
    return _set(context, object_, "frame", None if size == "none" else list(parse_size(size)))


@commands.add("property")
def property_(
    context: StageContext, object_: ObjectName, key: str, value: Text | None = None
) -> Reply:
    """Set a property for your engine, as text or a TOML value; with no value, remove it."""
    from tui_editor.core.stage.changes.manifest_edits import with_property

    number, typed = context.document.manifest.number_of(object_), value
    with contextlib.suppress(ValueError, RecursionError):
        typed = value and tomllib.loads(f"value = {value}")["value"]
    context.document = with_property(context.document, number, key, typed)
    verb = "Removed" if value is None else "Set"
    return f"{verb} {key} of {context.document.manifest.name_of(number)}"
