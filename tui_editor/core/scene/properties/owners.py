"""Whose properties a command works on, and which property a key means for each."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.scene import words
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import chosen

from .named_plane import NamedPlane, Owner
from .values import TEXT, ThingProperty, ValueType, inferred_type

_BORROWED_TYPE = "; it has that type elsewhere in the game, and 'set-as' gives it another"


def named_plane(context: AnySceneContext) -> NamedPlane[Any]:
    plane = context.plane
    assert isinstance(plane, NamedPlane), "a kind binds these commands only if it has one"
    return plane


def owners_meant(context: AnySceneContext, flags: Collection[str] = ()) -> Sequence[Owner]:
    """The wholes that the flags name, or else the chosen things."""
    wholes = [flag for flag in named_plane(context).wholes if flag in flags]
    return wholes or sorted(chosen(context))


def title_of(plane: NamedPlane[Any], owners: Sequence[Owner]) -> str:
    if refs := [owner for owner in owners if isinstance(owner, ThingRef)]:
        return words.named(plane, refs)
    return " and ".join(plane.wholes[str(owner)] for owner in owners)


def find_key(entries: Sequence[ThingProperty], key: str) -> ThingProperty | None:
    return next((entry for entry in entries if entry.key == key), None)


def entries_to_set(
    plane: NamedPlane[Any], owners: Sequence[Owner], key: str, text: str, type_: ValueType | None
) -> dict[Owner, ThingProperty]:
    """The property that each owner is to have. Unless a type is given, it keeps the one it has."""
    if not key.strip():
        raise EditorError("a property needs a name")

    @cache
    def usual(class_: str) -> ThingProperty:
        if fixed_type := plane.type_of_key(key):
            return ThingProperty(key, fixed_type)
        return _usual(plane, key, class_) or ThingProperty(key, _new_type(plane, text))

    @cache
    def filled(entry: ThingProperty, why_this_type: str) -> ThingProperty:
        if entry.type.has_members and not type_:
            raise EditorError(f"{key} is a {entry.type.base}; set its members, as in {key}.NAME")
        try:
            value = plane.value_from(text, type_ or entry.type)
        except EditorError as error:
            raise EditorError(f"{shortened(key)} {error}{why_this_type}") from None
        return entry._replace(type=type_ or entry.type, value=value, is_inherited=False)

    found = {}
    for owner in owners:
        present = plane.properties(owner)
        entry = find_key(present, key) or _new_member(plane, present, key, text)
        why_this_type = "" if entry or type_ else _BORROWED_TYPE
        if not entry:
            entry = ThingProperty(key) if type_ and "." not in key else usual(plane.class_of(owner))
        found[owner] = filled(entry, why_this_type)
    return found


def _usual(plane: NamedPlane[Any], key: str, class_: str) -> ThingProperty | None:
    for vocabulary in plane.vocabularies():
        for entry, _ in vocabulary.uses_of(key, class_):
            return entry
    return _member_by_class_name(plane, key)


def _member_by_class_name(plane: NamedPlane[Any], key: str) -> ThingProperty | None:
    """A first `stats.health` is a member of a new `stats`, where there is such a class `Stats`."""
    name, _, member = key.partition(".")
    for type_ in plane.value_types().values() if member else ():
        if type_.has_members and folded(type_.name) == folded(name):
            return find_key(plane.default_members(ThingProperty(name, type_)), key)
    return None


def _new_type(plane: NamedPlane[Any], text: str) -> ValueType:
    inferred = _inferred(plane, text)
    return inferred if inferred != TEXT and plane.has_typed_properties else TEXT


def _inferred(plane: NamedPlane[Any], text: str) -> ValueType:
    inferred = inferred_type(text)
    return inferred if inferred.base in plane.value_types() else TEXT


def _new_member(
    plane: NamedPlane[Any], present: Sequence[ThingProperty], key: str, text: str
) -> ThingProperty | None:
    """Where the key goes on from a class or a list that the owner has."""
    for parent in reversed(present):
        if not (parent.type.has_members and key.startswith(f"{parent.key}.")):
            continue
        name, members = key.removeprefix(f"{parent.key}."), parent.type.choices
        is_closed = members or parent.type.base == "list"
        if not name or (is_closed and not _lengthens(plane, present, parent, name)):
            hint = suggestion(name, members)
            raise EditorError(f"{parent.key} has no member '{shortened(name)}'{hint}")
        usual = _usual(plane, key, "")
        return ThingProperty(name, usual.type if usual else _inferred(plane, text), parent=parent)
    return None


def _lengthens(
    plane: NamedPlane[Any], present: Sequence[ThingProperty], parent: ThingProperty, name: str
) -> bool:
    length = sum(entry.parent is parent for entry in present)
    return plane.can_lengthen_lists and name == str(length + 1)
