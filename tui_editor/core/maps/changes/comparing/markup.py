"""The meaning of a piece of XML or JSON that we know nothing about, however it is spelled."""

import json
import re
from collections.abc import Iterator
from xml.parsers import expat

from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.nodes import Node

Event = tuple[object, ...]

_VALUE = ("name", "type", "propertytype", "value")
_KNOWN_ATTRIBUTES = {
    "property": _VALUE,
    "item": _VALUE,
    "polygon": ("points",),
    "polyline": ("points",),
    "image": ("source", "trans", "width", "height", "format"),
    "data": ("encoding", "compression"),
    "chunk": ("x", "y", "width", "height"),
    "tile": ("gid",),
    **dict.fromkeys(("properties", "ellipse", "capsule", "point"), ()),
}
_PLAIN_CELL = r'<tile(?: gid="\d+")? ?/>\s*+'
_PLAIN_CELLS = re.compile(f"{_PLAIN_CELL}(?:{_PLAIN_CELL})*+")  # a fixed start is quick to find


def value_of(node: Node, spelling: str) -> object:
    """Of one of a node's spellings. What is more than one word or number comes as a tuple."""
    if isinstance(node, JsonNode):
        value = json.loads(spelling, parse_float=_number)
        return (json.dumps(value, sort_keys=True),) if isinstance(value, dict | list) else value
    if "&" not in spelling and spelling.isprintable():
        return spelling[1:-1]
    return _events(f"<a b={spelling}/>")[1][-1]


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def outline(xml: str) -> tuple[Event, ...]:
    """The same for elements that differ only in their quotes, spaces and attributes' order."""
    return tuple(_events(xml))


def oddities(xml: str) -> tuple[Event, ...]:
    """All that an element of Tiled's holds that isn't Tiled's: comments, attributes, elements."""
    return tuple(_odd(_events(_PLAIN_CELLS.sub("", xml))))


def _odd(events: list[Event]) -> Iterator[Event]:
    tags: list[object] = []
    for event in events:
        if event[0] == "start":
            tags.append(event[1])
        tag = str(tags[-1]) if tags else ""
        is_own_attribute = event[0] == "attribute" and event[1] in _KNOWN_ATTRIBUTES.get(tag, ())
        is_own = is_own_attribute or event[0] in ("start", "end", "text")
        if not (tag in _KNOWN_ATTRIBUTES and is_own):
            yield event
        if event[0] == "end":
            tags.pop()


def _events(xml: str) -> list[Event]:
    events: list[Event] = []
    words: list[str] = []

    def note(*event: object) -> None:
        if text := "".join(words).strip():
            events.append(("text", text))
        words.clear()
        events.append(event)

    def start(tag: str, attributes: dict[str, str]) -> None:
        note("start", tag)
        events.extend(("attribute", *pair) for pair in sorted(attributes.items()))

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: note("end")
    parser.CharacterDataHandler = words.append
    parser.CommentHandler = lambda text: note("comment", text)
    parser.ProcessingInstructionHandler = lambda *parts: note("instruction", *parts)
    parser.Parse(f'<!DOCTYPE a SYSTEM ""><a>{xml}</a>', True)  # as the map may name a DTD
    return events[1:-1]
