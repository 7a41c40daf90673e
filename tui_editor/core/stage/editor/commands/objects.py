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
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.selection import under_cursor
from tui_editor.core.stage.editor.view import StageTab
from tui_editor.core.stage.formats.folder import MANIFEST, PICTURE_LIMIT
from tui_editor.core.stage.formats.level_file import INT_MAX
from tui_editor.core.stage.model.manifest import ObjectType, decode_manifest, parse_size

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


def _in_view(tab: StageTab) -> int:
    """The type that is being studied, or is under the cursor, or else the first."""
    view, objects = tab.view, tab.document.manifest.objects
    if not objects:
        raise EditorError("the directory is empty; add to it with 'object-add FILE'")
    if view.page == "screen" and (thing := under_cursor(tab)) and thing.is_object:
        number = tab.document.screen(view.screen).objects[thing.row].type
    else:
        number = view.studied
    return number if number in objects else next(iter(objects))


@commands.add("object", "stage:w")
def object_page(tab: StageTab, object_: ObjectName | None = None) -> Reply:
    """See an object play, with its frames and settings."""
    if object_ is None and not tab.document.manifest.objects:
        return Prompt("object-add ")
    number = _in_view(tab) if object_ is None else tab.document.manifest.number_of(object_)
    tab.view = tab.view._replace(page="object", studied=number, playing_since=0, tick=0)
    return None


@commands.add("browse", {"down j tab": "down", "up k shift+tab": "up"})
def browse(tab: StageTab, way: Literal["down", "up"]) -> Reply:
    """See the next object of the directory, or the one before."""
    numbers = list(tab.document.manifest.objects)
    at = numbers.index(_in_view(tab)) + (tab.count if way == "down" else -tab.count)
    return object_page(tab, str(numbers[at % len(numbers)]))


@commands.add("configure", _SETTING_KEYS)
def configure(tab: StageTab, setting: Setting) -> Reply:
    """Start a command about the object in view, with its present value filled in."""
    number = _in_view(tab)
    entry, sprite = tab.document.manifest.objects[number], tab.document.directory[number]
    holds = sprite.holds if len(set(sprite.holds)) > 1 else sprite.holds[:1]
    values = {
        "hold": " ".join(map(str, holds)),
        "drift": "{:g} {:g}".format(*entry.drift or (0, 0)),
        "period": str(sprite.period),
        "glyph": entry.glyph,
        "cut-frames": "{}x{}".format(*entry.frame or (min(sprite.size),) * 2),
        "object-rename": entry.name,
    }
    names = [other.name for other in tab.document.manifest.objects.values()]
    word = entry.name if names.count(entry.name) == 1 and not entry.name.isdigit() else number
    return Prompt(f"{setting} {quoted(word)} {values.get(setting, '')}")


@commands.add("object-add", "a")
def object_add(
    tab: StageTab, file: PathText, name: str | None = None, frames: str | None = None
) -> Reply:
    """Add art to the directory, copying it in. FRAMES is a strip's WxH, or an Aseprite tag."""
    from tui_editor.core.stage.changes.art_import import with_art
    from tui_editor.core.stage.changes.type_numbers import number_for, spent_numbers

    path = user_path(file)
    if not path.exists() and (tab.path / path).exists():
        path = tab.path / path
    if name is None and tab.workspace.interactive and (menu := _tags_menu(path)):
        return menu
    name = _free_name(tab, name or path.stem)
    stage, art = with_art(tab.document, path, tab.path)
    size = parse_size(frames) if frames and re.fullmatch("[0-9]+[xX×][0-9]+", frames) else None
    tag = None if size else frames or None
    number = number_for(stage, ObjectType(name, art, frame=size, tag=tag), spent_numbers(stage))
    tab.document = stage
    _change(tab, number, {"name": name, "art": art, "frame": size and list(size), "tag": tag})
    tab.view = tab.view._replace(studied=number)
    sprite = tab.document.directory[number]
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


def _free_name(tab: StageTab, name: str, own_number: int | None = None) -> str:
    for number, entry in tab.document.manifest.objects.items():
        if folded(entry.name) == folded(name) and number != own_number:
            raise EditorError(f"object {number} is already named '{entry.name}'; give another name")
    return name


def _change(tab: StageTab, number: int, values: Mapping[str, object] | None) -> None:
    """Edit an entry, unless that would break art that works."""
    from tui_editor.core.stage.changes.manifest_edits import with_objects

    was_broken = number in tab.document.manifest.objects and tab.document.directory[number].problem
    tab.document = with_objects(tab.document, {number: values})
    if values and not was_broken and (problem := tab.document.directory[number].problem):
        raise EditorError(problem)


def _set(tab: StageTab, word: str, key: str, value: object) -> str:
    number = tab.document.manifest.number_of(word)
    _change(tab, number, {key: value})
    verb = "Removed" if value is None else "Set"
    return f"{verb} the {key} of {tab.document.manifest.name_of(number)}"


@commands.add("object-rename")
def object_rename(tab: StageTab, object_: ObjectName, name: Text) -> Reply:
    """Rename an object. Its number stays."""
    return _set(
        tab, object_, "name", _free_name(tab, name, tab.document.manifest.number_of(object_))
    )


@commands.add("object-remove")
def object_remove(tab: StageTab, object_: ObjectName) -> Reply:
    """Remove an object that no screen uses. Its art file stays."""
    stage = tab.document
    number = stage.manifest.number_of(object_)
    name, uses = stage.manifest.name_of(number), stage.uses(number)
    if uses:
        raise EditorError(
            f"{name} is in use on {plural(len(uses), 'screen')}, first on {min(uses)}"
        )
    _require_no_damage(stage, name)
    _change(tab, number, None)
    _retire(tab, number, parse_toml(stage.manifest_file.data)["objects"][str(number)])
    tab.view = tab.view._replace(studied=next(iter(tab.document.manifest.objects), 0))
    return f"Removed {name} from the directory"


@commands.add("object-renumber")
def object_renumber(tab: StageTab, object_: ObjectName, number: int | None = None) -> Reply:
    """Change an object's number on every screen: to NUMBER, or one that no other branch picks."""
    from tui_editor.core.stage.changes.manifest_edits import with_numbers_changed
    from tui_editor.core.stage.changes.type_numbers import number_for, spent_numbers

    stage = tab.document
    old = stage.manifest.number_of(object_)
    entry = stage.manifest.objects[old]
    _require_no_damage(stage, entry.name)
    if number is None:
        number = number_for(stage, entry, spent_numbers(stage))
    elif number == old:
        return f"{entry.name} is object {number} already"
    else:
        _require_free_number(stage, number)
    tab.document = with_numbers_changed(stage, {old: number})
    _retire(tab, old, number)
    tab.view = tab.view._replace(studied=number)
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


def _retire(tab: StageTab, number: int, fate: int | dict[str, Any]) -> None:
    """Once a number has been saved, another branch may have placed it."""
    from tui_editor.core.stage.changes.manifest_edits import with_number_retired

    was_saved = False
    with contextlib.suppress(KeyError, FormatError):
        was_saved = number in tab.saved[MANIFEST].decoded("manifest", decode_manifest).objects
    if was_saved or number in tab.document.manifest.retired.values():
        tab.document = with_number_retired(tab.document, number, fate)


@commands.add("object-restore")
def object_restore(tab: StageTab, number: int) -> Reply:
    """Mend the placeholders of a number that was removed or renumbered, as after a merge."""
    from tui_editor.core.stage.changes.manifest_edits import (
        with_number_retired,
        with_objects,
        with_placements_changed,
    )

    stage = tab.document
    fate, heir = stage.manifest.retired.get(number), stage.manifest.heir_of(number)
    if number in stage.manifest.objects:
        raise EditorError(f"object {number} is {stage.manifest.name_of(number)} already")
    if heir is not None:
        tab.document = with_placements_changed(stage, {number: heir})
        return f"Placeholders of type {number} are now {stage.manifest.name_of(heir)}"
    if not isinstance(fate, dict):
        raise EditorError(f"{MANIFEST} doesn't say what type {number} was; use 'replace'")
    tab.document = with_number_retired(with_objects(stage, {number: fate}), number, None)
    return f"Restored {fate['name']} as object {number}"


@commands.add("hold")
def hold(tab: StageTab, object_: ObjectName, ticks: Text) -> Reply:
    """Set the ticks a frame: one number, or one for each frame; `none` is the art's own timing."""
    words = re.split(r"[\s,]+", ticks.strip("[] "))
    if ticks != "none" and not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise EditorError("TICKS must be whole numbers, or 'none'")
    holds = None if ticks == "none" else list(map(int, words))
    return _set(tab, object_, "hold", holds[0] if holds and not holds[1:] else holds)


@commands.add("drift")
def drift(tab: StageTab, object_: ObjectName, dx: float, dy: float = 0) -> Reply:
    """Set an object's parallax, in pixels a tick; 0 0 stops it."""
    speeds = [int(speed) if speed == int(speed) else speed for speed in (dx, dy)]
    return _set(tab, object_, "drift", speeds if dx or dy else None)


@commands.add("period")
def period(tab: StageTab, object_: ObjectName, ticks: int) -> Reply:
    """Set the ticks until a drift resets; 0 is the time to cross the screen."""
    return _set(tab, object_, "period", ticks or None)


@commands.add("glyph")
def glyph(tab: StageTab, object_: ObjectName, characters: Text) -> Reply:
    """Set an object's characters in the schematic view, one a frame."""
    return _set(tab, object_, "glyph", characters or None)


@commands.add("cut-frames")
def cut_frames(tab: StageTab, object_: ObjectName, size: str) -> Reply:
    """Cut an object's strip or sheet into frames of WxH; `none` leaves it whole."""
    return _set(tab, object_, "frame", None if size == "none" else list(parse_size(size)))


@commands.add("property")
def property_(tab: StageTab, object_: ObjectName, key: str, value: Text | None = None) -> Reply:
    """Set a property for your engine, as text or a TOML value; with no value, remove it."""
    from tui_editor.core.stage.changes.manifest_edits import with_property

    number, typed = tab.document.manifest.number_of(object_), value
    with contextlib.suppress(ValueError, RecursionError):
        typed = value and tomllib.loads(f"value = {value}")["value"]
    tab.document = with_property(tab.document, number, key, typed)
    return (
        f"{'Removed' if value is None else 'Set'} {key} of {tab.document.manifest.name_of(number)}"
    )
