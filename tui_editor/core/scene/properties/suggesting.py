"""Completion of names, classes, keys and values, from those that are already in use."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Any

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Suggestions, Text, Typed
from tui_editor.core.editor.replies import Choice
from tui_editor.core.scene.context import AnySceneContext

from .named_plane import NamedPlane, Owner
from .owners import find_key, named_plane, owners_meant
from .values import ThingProperty, ValueType

_OWNERS_ASKED = 50  # of a large selection, at each key that is typed
_EXAMPLES = 3
_MOST_OFFERED = 500


def _once_each(words: Iterable[tuple[str, str]], typed: Typed) -> Iterator[Choice]:
    """From words with their details. One that can't be typed on a line is left out."""
    seen, start = {""}, typed.word.casefold()
    for word, detail in words:
        if word not in seen and word.casefold().startswith(start) and word.isprintable():
            seen.add(word)
            yield Choice(word, detail, line=word)
            if len(seen) > _MOST_OFFERED:
                return


def _meant(context: AnySceneContext, typed: Typed) -> tuple[NamedPlane[Any], Sequence[Owner]]:
    """The first of the owners that the line means, and a plane that has them."""
    sample = context.sample_of_selection(_OWNERS_ASKED)
    return named_plane(sample), owners_meant(sample, typed.flags)[:_OWNERS_ASKED]


def _present(context: AnySceneContext, typed: Typed) -> tuple[list[ThingProperty], str]:
    """Their properties, and the first one's class."""
    plane, owners = _meant(context, typed)
    entries = [entry for owner in owners for entry in plane.properties(owner)]
    return entries, plane.class_of(owners[0])


def _keys(context: AnySceneContext, typed: Typed) -> Iterator[Choice]:
    """The owners' own, then those that others of their class have, and then all the rest."""
    plane, (present, class_) = named_plane(context), _present(context, typed)
    own = [(entry.key, f"now {entry.text}") for entry in present if not entry.type.has_members]
    alike: list[tuple[str, str]] = []
    others: list[tuple[str, str]] = []
    for vocabulary in plane.vocabularies():
        by_use = sorted(vocabulary.properties.items(), key=lambda pair: -pair[1].total())
        for key, uses in by_use:
            if key.casefold().startswith(typed.word.casefold()):
                examples = [entry for entry, _ in vocabulary.uses_of(key, class_)]
                if not examples[0].type.has_members:
                    is_alike = any(its_class == class_ for its_class, _ in uses)
                    (alike if is_alike else others).append((key, _such_as(examples)))
    return _once_each([*own, *alike, *plane.special_keys(), *others], typed)


def _such_as(examples: Sequence[ThingProperty]) -> str:
    values = dict.fromkeys(entry.text for entry in examples if entry.text)
    return f"such as {', '.join(islice(values, _EXAMPLES))}" if values else ""


def _own_keys(context: AnySceneContext, typed: Typed) -> Iterator[Choice]:
    present, _ = _present(context, typed)
    own = [(entry.key, entry.text) for entry in present if not entry.is_inherited]
    return _once_each(own, typed)


def _values(context: AnySceneContext, typed: Typed) -> Iterator[Choice]:
    """The present one, those that its type allows, and those that others have for the key."""
    plane, (present, class_) = named_plane(context), _present(context, typed)
    *type_names, key = typed.arguments
    vocabularies, own = list(plane.vocabularies()), find_key(present, key)
    examples = (entry for each in vocabularies for entry, _ in each.uses_of(key, class_))
    example = own or next(examples, ThingProperty(key))
    type_ = plane.value_types().get(type_names[0], example.type) if type_names else example.type
    found = [(own.text, "now")] if own else []
    if not type_.has_members:
        found += plane.possible_values(type_, typed.word)
        their_plane, owners = _meant(context, typed)
        found += islice(their_plane.special_values(owners[0], key, typed.word), _MOST_OFFERED)
    if _is_open(type_) and not plane.type_of_key(key):  # such a key has only special values
        counts = Counter[str]()
        for vocabulary in vocabularies:
            for entry, count in vocabulary.uses_of(key, class_, typed.word):
                counts[entry.text] += count
        found += [(text, plural(count, "use")) for text, count in counts.items()]
    return _once_each(found, typed)


def _is_open(type_: ValueType) -> bool:
    """Whether a value that is used elsewhere may be news, and would mean the same here."""
    return not type_.choices and type_.base not in ("bool", "object")


def _types(context: AnySceneContext, typed: Typed) -> Iterator[Choice]:
    types = named_plane(context).value_types()
    return _once_each([(name, ", ".join(type_.choices)) for name, type_ in types.items()], typed)


def _names(context: AnySceneContext, typed: Typed) -> Iterator[Choice]:
    plane, (_, class_) = named_plane(context), _present(context, typed)
    names = [pair for each in plane.vocabularies() for pair in each.names_from(typed.word, class_)]
    names.sort(key=lambda pair: pair[0] != class_)
    return _once_each(((name, its_class) for its_class, name in names), typed)


def _classes(context: AnySceneContext, typed: Typed) -> Iterator[Choice]:
    context = context.sample_of_selection(_OWNERS_ASKED)
    plane = named_plane(context)
    counts = Counter[str]()
    for vocabulary in plane.vocabularies():
        counts.update(dict(vocabulary.classes.most_common()))
    used = [(name, plural(count, "use") if count else "") for name, count in counts.items()]
    return _once_each([*plane.special_classes(_owners_if_any(context)), *used], typed)


def _owners_if_any(context: AnySceneContext) -> Sequence[Owner]:
    try:
        return owners_meant(context)
    except EditorError:
        return ()


Key = Annotated[str, Suggestions(_keys)]
OwnKey = Annotated[str, Suggestions(_own_keys, "Remove a property")]
ValueText = Annotated[Text, Suggestions(_values)]
TypeName = Annotated[str, Suggestions(_types, "Type")]
NameText = Annotated[Text, Suggestions(_names)]
ClassText = Annotated[Text, Suggestions(_classes)]
