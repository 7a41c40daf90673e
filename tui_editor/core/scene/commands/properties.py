"""Setting, removing and listing properties. They need a `NamedPlane`.

A kind whose plane has `wholes` gives these commands a flag for each, and calls the same functions.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import (
    capitalised,
    key_in_a_sentence,
    printable,
    shortened,
    suggestion,
)
from tui_editor.core.editor.command import Commands, quoted
from tui_editor.core.editor.replies import Choice, Menu, Prompt, Reply
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.properties.escapes import prompt_with, unescaped
from tui_editor.core.scene.properties.named_plane import NamedPlane, Owner
from tui_editor.core.scene.properties.owners import (
    entries_to_set,
    find_key,
    named_plane,
    owners_meant,
    title_of,
)
from tui_editor.core.scene.properties.suggesting import Key, OwnKey, TypeName, ValueText
from tui_editor.core.scene.properties.values import TEXT, ThingProperty, ValueType
from tui_editor.core.scene.selection import chosen, under_cursor
from tui_editor.core.scene.words import with_remarks

from .binding import KEY_MODE

commands = Commands("Names and properties", KEY_MODE)

_THINGS_DETAILED = 200  # of a selection


@commands.add("set", "s")
def set_(context: AnySceneContext, key: Key, value: ValueText, *, escapes: bool = False) -> Reply:
    """Set a property of the selected things. It keeps its type."""
    return set_property(context, (), key, unescaped(value) if escapes else value)


@commands.add("set-as")
def set_as(context: AnySceneContext, type_: TypeName, key: Key, value: ValueText) -> Reply:
    """Set a property of the selected things, and give it a type."""
    return set_property(context, (), key, value, type_named(context, type_))


@commands.add("unset", "S")
def unset(context: AnySceneContext, key: OwnKey) -> Reply:
    """Remove a property from the selected things."""
    return unset_property(context, (), key)


@commands.add("edit-property", listed=False)
def edit_property(context: AnySceneContext, key: Key) -> Reply:
    """Start the line that sets a property, with its present value."""
    return prompt_to_set(context, (), key)


@commands.add("properties", "w I")
def properties(context: AnySceneContext) -> Reply:
    """List this thing's properties; Enter edits one."""
    return properties_menu(context)


def properties_menu(context: AnySceneContext, with_details: bool = False) -> Menu:
    """The details are the panel's other rows, for a kind that has no keys for them all."""
    plane, choices = named_plane(context), []
    if context.scene.selection or under_cursor(context):
        owners = owners_meant(context)
        choices.append(Choice(capitalised(title_of(plane, owners))))
        if with_details:
            choices += _detail_choices(plane, sorted(chosen(context)))
        choices += _choices(plane, owners, "")
    for flag, title in plane.wholes.items():
        choices += [Choice(capitalised(title)), *_choices(plane, [flag], f" {flag}")]
    if not choices:
        owners_meant(context)  # which says that there is nothing here
    return Menu("Properties", choices)


def _detail_choices(plane: NamedPlane[Any], refs: Sequence[ThingRef]) -> Iterator[Choice]:
    """Those that a command changes, each with the values that the things have."""
    values: dict[tuple[str, str], dict[str, None]] = {}
    for ref in refs[:_THINGS_DETAILED]:
        for label, value, line in plane.all_details(ref):
            values.setdefault((label, line), {})[value or "(none)"] = None
    for (label, line), found in values.items():
        if line:
            yield Choice(label, shortened(" | ".join(found), 200), line)


def _choices(plane: NamedPlane[Any], owners: Collection[Owner], flag: str) -> Iterator[Choice]:
    by_key: dict[str, list[ThingProperty]] = {}
    for owner in owners:
        for entry in plane.properties(owner):
            by_key.setdefault(entry.key, []).append(entry)
    filled = {entry.parent.key for each in by_key.values() for entry in each[:1] if entry.parent}
    for key, entries in by_key.items():
        if key in filled and entries[0].type.has_members:
            continue
        detail = " | ".join(map(plane.shown_value, dict.fromkeys(entries)))
        if len(entries) < len(owners):
            detail += f"  (on {len(entries):,})"
        if all(entry.is_inherited for entry in entries):
            detail += "  (inherited)"
        line = f"edit-property {quoted(key)}{flag}"
        yield Choice(key, shortened(detail, 200), line, aside=entries[0].type.label)
    yield Choice("+ add a property", line=f"set{flag}")


def type_named(context: AnySceneContext, name: str) -> ValueType:
    types = named_plane(context).value_types()
    if found := types.get(name) or types.get(name.lower().replace("colour", "color")):
        return found
    hint = suggestion(name, types) or f"; use one of {shortened(', '.join(types), 120)}"
    raise EditorError(f"there is no type '{shortened(name)}'{hint}")


def set_property(
    context: AnySceneContext,
    flags: Collection[str],
    key: str,
    text: str,
    type_: ValueType | None = None,
) -> str:
    plane, owners = named_plane(context), owners_meant(context, flags)
    entries = entries_to_set(plane, owners, key, text, type_)
    context.put_plane(plane.with_properties(entries))
    entry = entries[owners[0]]
    value = printable(shortened(plane.shown_value(entry))) or "nothing"
    aside = "" if entry.type == TEXT else f" ({entry.type.label})"
    done = f"Set {key_in_a_sentence(key)} to {value}{aside} on {title_of(plane, owners)}"
    return with_remarks(done, plane.remarks_on_property(owners[0], entry))


def unset_property(context: AnySceneContext, flags: Collection[str], key: str) -> str:
    plane, owners = named_plane(context), owners_meant(context, flags)
    found = {owner: entry for owner in owners if (entry := find_key(plane.properties(owner), key))}
    own = {owner: entry for owner, entry in found.items() if not entry.is_inherited}
    if found and not own:
        raise EditorError(f"{key} is inherited, so it can be set here but not removed")
    if not own:
        hint = suggestion(key, (entry.key for entry in plane.properties(owners[0])))
        raise EditorError(f"there is no '{shortened(key)}' on {title_of(plane, owners)}{hint}")
    context.put_plane(plane.without_properties(own))
    return f"Removed {key_in_a_sentence(key)} from {title_of(plane, list(own))}"


def prompt_to_set(context: AnySceneContext, flags: Collection[str], key: str) -> Prompt:
    plane = named_plane(context)
    found = (find_key(plane.properties(owner), key) for owner in owners_meant(context, flags))
    entry = next(filter(None, found), ThingProperty(key))
    if entry.type.has_members:
        return Prompt(" ".join(["set", *flags, f"{key}."]))
    return prompt_with(" ".join(["set", *flags, quoted(key)]), entry.text)
