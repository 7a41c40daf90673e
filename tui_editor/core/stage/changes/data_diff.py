"""What changed in a thing's name, class, flip and properties, in a designer's words."""

from collections.abc import Iterator, Mapping
from typing import Any

from tui_editor.core.base.text import key_in_a_sentence, shortened
from tui_editor.core.stage.model.thing_data import FLIP_NAMES, KNOWN_KEYS, ThingData, exact_value


def data_edits(old: ThingData, new: ThingData, subject: str) -> list[str]:
    if old == new:
        return []
    edits = [
        *_word_edits("name", old.name, new.name, subject),
        *_word_edits("class", old.class_name, new.class_name, subject),
        *_value_edits(old.properties, new.properties, subject),
        *_value_edits(_other_entries(old), _other_entries(new), f"the row of {subject}"),
    ]
    if old.flip != new.flip:
        edits.append(_flip_edit(old.flip, new.flip, subject))
    return edits or [f"changed only empty keys in the row of {subject}"]


def data_details(data: ThingData) -> Iterator[str]:
    """What a new thing has besides its name."""
    if data.class_name:
        yield f"class {_shown(data.class_name)}"
    if data.flip:
        yield _flipped(data.flip)
    for key, value in (*data.properties.items(), *_other_entries(data).items()):
        yield f"{shortened(str(key))} = {_shown(value)}"


def _word_edits(what: str, old: str, new: str, subject: str) -> Iterator[str]:
    if old and new and old != new:
        yield f"changed the {what} of {subject} from {_shown(old)} to {_shown(new)}"
    elif new and not old:
        yield f"gave {subject} the {what} {_shown(new)}"
    elif old and not new:
        yield f"removed the {what} {_shown(old)} from {subject}"


def _value_edits(old: Mapping[Any, Any], new: Mapping[Any, Any], subject: str) -> Iterator[str]:
    for key in {**old, **new}:
        name = key_in_a_sentence(shortened(str(key)))
        if key not in new:
            yield f"removed {name} from {subject}"
        elif key not in old:
            yield f"set {name} to {_shown(new[key])} on {subject}"
        elif exact_value(old[key]) != exact_value(new[key]):
            yield f"changed {name} from {_shown(old[key])} to {_shown(new[key])} on {subject}"


def _flip_edit(old: object, new: object, subject: str) -> str:
    if not new:
        return f"took the flip off {subject}"
    return f"left {subject} {_flipped(new)}" if old else _flipped(new, f" {subject}")


def _flipped(flip: object, subject: str = "") -> str:
    """A box's `flip` means nothing to us, and may hold anything."""
    return f"flipped{subject} {FLIP_NAMES.get(str(flip)) or _shown(flip)}"


def _other_entries(data: ThingData) -> dict[Any, Any]:
    return {key: value for key, value in data.entries.items() if key not in KNOWN_KEYS}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return repr(shortened(value, 60)) if isinstance(value, str) else shortened(repr(value), 60)
