"""Editing the text between a tag's name and its `>`, and escaping what goes into XML."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tui_editor.core.base.errors import EditorError

from .nodes import Item, spelled_number

_ATTRIBUTE = re.compile(r"""(\s*+)(([^\s=]++)\s*=\s*)("[^"]*"|'[^']*')""")
_NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_IN_TEXT = str.maketrans(_ESCAPES)
_IN_QUOTES = {
    '"': str.maketrans({**_ESCAPES, "\n": "&#10;", "\t": "&#9;", '"': "&quot;"}),
    "'": str.maketrans({**_ESCAPES, "\n": "&#10;", "\t": "&#9;", "'": "&apos;"}),
}
# As Tiled writes them, so that one that we add stands where it would put it.
_ORDER = (
    *("version", "tiledversion", "orientation", "renderorder", "color", "draworder", "firstgid"),
    *("source", "id", "template", "name", "type", "class", "propertytype", "value", "gid", "x"),
    *("y", "width", "height", "tilewidth", "tileheight", "infinite", "backgroundcolor"),
    *("nextlayerid", "nextobjectid", "rotation", "visible", "locked", "opacity", "encoding"),
)


def spellings_in(attributes: str) -> dict[str, str]:
    """Each value with its quotes."""
    return {item.name: str(item.value) for item in _items(attributes)}


def with_spelling(attributes: str, name: str, spelling: str | None) -> str:
    items = _items(attributes)
    names = [item.name for item in items]
    if name in names:
        index = names.index(name)
        items[index : index + 1] = [items[index]._replace(value=spelling)] if spelling else []
    elif spelling:
        lead = items[-1].lead if items else " "
        items.insert(place_among(names, name, _ORDER), Item(lead, name, f"{name}=", spelling))
    space = attributes[len(attributes.rstrip()) :]
    return "".join(f"{item.lead}{item.label}{item.value}" for item in items) + space


def spelled(attributes: str, name: str, value: object, usual_quote: str) -> str:
    """In the quotes that the attribute has, or else that its neighbours have."""
    quotes = {name: spelling[0] for name, spelling in spellings_in(attributes).items()}
    quote = quotes.get(name) or next(iter(quotes.values()), usual_quote)
    if isinstance(value, int | float | Decimal):
        value = spelled_number(int(value) if isinstance(value, bool) else value)
    return quote + _checked(str(value)).translate(_IN_QUOTES[quote]) + quote


def escaped(text: str) -> str:
    return _checked(text).translate(_IN_TEXT)


def place_among(names: Sequence[str], name: str, order: Sequence[str]) -> int:
    """After the last that comes before it in an order, or after all if the order lacks it."""
    if name not in order:
        return len(names)
    earlier = order[: order.index(name)]
    return max((place for place, other in enumerate(names, 1) if other in earlier), default=0)


def _items(attributes: str) -> list[Item]:
    found = _ATTRIBUTE.findall(attributes)
    return [Item(lead, name, label, value) for lead, label, name, value in found]


def _checked(text: str) -> str:
    if found := _NOT_IN_XML.search(text):
        raise EditorError(f"a TMX file can't hold the character U+{ord(found[0]):04X}")
    return text
