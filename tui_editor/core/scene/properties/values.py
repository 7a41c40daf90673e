"""Properties, their types, and their values as they are typed and shown."""

import math
import re
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened, suggestion

Value = str | bool | int | float

# These are compiled when first used, since a first frame needs none.
_WHOLE = r"[-+]?[0-9]{1,10}"
_DECIMAL = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"
_COLOUR = r"#?([0-9a-fA-F]{6}|[0-9a-fA-F]{8})"
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
_WHOLE_NUMBERS = range(-(2**31), 2**31)
_EXPECTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "color": "a colour, as #rrggbb or #aarrggbb",
    "object": "an object's id",
}


class ValueType(NamedTuple):
    base: str = "string"  # bool, int, float, color, file, object; class, map and list hold more
    name: str = ""  # of an enum or a class
    choices: tuple[str, ...] = ()  # an enum's values, or a class's members, if they are known
    takes_several: bool = False  # choices, between commas

    @property
    def label(self) -> str:
        return self.name or self.base

    @property
    def has_members(self) -> bool:
        return self.base in ("class", "map", "list")


TEXT = ValueType()
PLAIN_TYPES = {
    base: ValueType(base) for base in ("string", "int", "float", "bool", "color", "file", "object")
}


class ThingProperty(NamedTuple):
    name: str
    type: ValueType = TEXT
    value: Value = ""  # an enum's is the name of its choice
    is_inherited: bool = False
    parent: ThingProperty | None = None  # the class or list that it is a member of

    @property
    def key(self) -> str:
        """What commands call it: `health`, or `stats.health`."""
        return f"{self.parent.key}.{self.name}" if self.parent else self.name

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.parent.path, self.name) if self.parent else (self.name,)

    @property
    def text(self) -> str:
        return spelled(self.value)


def spelled(value: object) -> str:
    """As it would be typed."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def parsed(text: str, type_: ValueType) -> Value:
    """Raises an error that goes on from the property's name."""
    word = text.strip()
    if type_.has_members:
        if word:
            raise EditorError(f"is a {type_.base}, which has members and no value")
        return ""
    if type_.choices:
        return _chosen(word, type_)
    match type_.base:
        case "bool" if word.lower() in _TRUTHS:
            return _TRUTHS[word.lower()]
        case "int" | "object" if re.fullmatch(_WHOLE, word) and int(word) in _WHOLE_NUMBERS:
            return int(word)
        case "float" if re.fullmatch(_DECIMAL, word) and math.isfinite(float(word)):
            return float(word)
        case "color" if re.fullmatch(_COLOUR, word):
            return "#" + word.removeprefix("#").lower()
        case "color" if not word:
            return ""
        case base if base not in _EXPECTED:
            return text
    raise EditorError(f"takes {_EXPECTED[type_.base]}, not '{shortened(text)}'")


def _chosen(text: str, type_: ValueType) -> str:
    words = filter(None, map(str.strip, text.split(","))) if type_.takes_several else [text]
    spellings = {choice.casefold(): choice for choice in type_.choices}
    found = set()
    for word in words:
        if word.casefold() not in spellings:
            listed, hint = shortened(", ".join(type_.choices), 80), suggestion(word, type_.choices)
            raise EditorError(f"takes one of {listed}, not '{shortened(word)}'{hint}")
        found.add(word if word in type_.choices else spellings[word.casefold()])
    return ",".join(choice for choice in type_.choices if choice in found)


def inferred_type(text: str) -> ValueType:
    """Only what could hardly be meant as text: `007` and `yes` are strings."""
    if text in ("true", "false"):
        return PLAIN_TYPES["bool"]
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,8})", text):
        return PLAIN_TYPES["int"]
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,8})\.[0-9]{1,9}", text):
        return PLAIN_TYPES["float"]
    if text.startswith("#") and re.fullmatch(_COLOUR, text):
        return PLAIN_TYPES["color"]
    return TEXT
