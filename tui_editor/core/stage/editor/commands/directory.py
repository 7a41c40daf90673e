"""Adding, removing and renumbering the directory's entries. Numbers never shift unasked.

What writes stage.toml or reads art is imported on use: each takes 5 to 15 ms.
"""

import contextlib
import re
from pathlib import Path
from typing import Any

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.schema import parse_toml
from tui_editor.core.base.text import folded, plural
from tui_editor.core.editor.command import Commands, Text, quoted
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Choice, Menu, Reply
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.formats.folder import MANIFEST, PICTURE_LIMIT
from tui_editor.core.stage.formats.manifest_file import decode_manifest
from tui_editor.core.stage.model.manifest import ObjectType, parse_size
from tui_editor.core.stage.model.screen import INT_MAX

from .object_settings import change_entry, set_in_entry
from .parameters import ObjectName

commands = Commands("Object directory", "object")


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
    size, tag = None, frames or None
    if frames and re.fullmatch("[0-9]+[xX×][0-9]+", frames):
        size, tag = parse_size(frames), None
    number = number_for(stage, ObjectType(name, art, frame=size, tag=tag), spent_numbers(stage))
    context.document = stage
    frame = list(size) if size else None
    change_entry(context, number, {"name": name, "art": art, "frame": frame, "tag": tag})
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


@commands.add("object-rename")
def object_rename(context: StageContext, object_: ObjectName, name: Text) -> Reply:
    """Rename an object. Its number stays."""
    number = context.document.manifest.number_of(object_)
    return set_in_entry(context, object_, "name", _free_name(context, name, number))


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
    change_entry(context, number, None)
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
