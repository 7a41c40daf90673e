"""All that one part says of itself: its aspects, its properties, and how its tiles are stored."""

import re
from typing import NamedTuple

from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.tiled import schema

from .aspects import Aspects, aspects_of
from .markup import oddities, value_of
from .properties import PropertyTable, properties_of

_CHUNK_KEYS = ("x", "y", "width", "height")
_ASIDE = re.compile(r"<!--.*?-->|<\?(?!xml\s).*?\?>", re.DOTALL)


class Meaning(NamedTuple):
    aspects: Aspects
    properties: PropertyTable


NOTHING = Meaning({}, {})


def meaning_of(node: Node, spec: schema.Part) -> Meaning:
    return Meaning(aspects_of(node, spec), properties_of(node, spec))


class Storage(NamedTuple):
    """Of a layer's tiles."""

    encoding: str  # or the compression, which implies base64
    oddities: object


def storage_of(layer: Layer) -> Storage:
    spec, frame = layer.spec, layer.frame
    if isinstance(frame, JsonNode):
        odd: object = tuple(
            (name, value_of(chunk, text))
            for chunk in frame.children("chunks")
            for name, text in chunk.spellings().items()
            if name not in _CHUNK_KEYS
        )
        return Storage((spec.compression or spec.encoding or "csv").lower(), odd)
    odd = oddities(str(frame.inner("data") or "<data/>"))
    return Storage((spec.compression or spec.encoding or "xml").lower(), odd)


def have_same_oddities(one: Layer, other: Layer) -> bool:
    is_same_text = one.frame.text == other.frame.text
    return is_same_text or storage_of(one).oddities == storage_of(other).oddities


def asides_of(document: MapDocument) -> list[str]:
    """The comments before and after the map itself."""
    before, after, _ = document.envelope
    return _ASIDE.findall((before + after).replace("\r\n", "\n"))
