"""From a map's bytes to its nodes and layers, and back."""

import codecs
import re
from typing import NamedTuple

from msgspec import structs

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.tiled.maps import flattened, require_unpackable
from tui_editor.core.tiled.parsing import parse
from tui_editor.core.tiled.schema import MapSpec, shaped_file

from .layers import Layer, read_layers
from .syntax.json_nodes import JsonNode
from .syntax.nodes import Node
from .syntax.xml_nodes import XmlNode
from .tile_data import areas_of

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)""")
_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Envelope(NamedTuple):
    """All of a file but its map: a byte order mark, a declaration, comments, the last line end."""

    before: str
    after: str
    encoding: str

    def around(self, node: Node) -> bytes:
        pieces = [self.before, *node.pieces(), self.after]
        return "".join(pieces).encode(self.encoding, "xmlcharrefreplace")


class MapFile(NamedTuple):
    envelope: Envelope
    frame: Node
    spec: MapSpec  # without its layers
    layers: tuple[Layer, ...]


def decode_map(data: bytes) -> MapFile:
    spec = shaped_file(parse(data), MapSpec)
    require_orthogonal(spec)
    require_unpackable(
        area for layer in flattened(spec.layers) for area in areas_of(layer.spec, spec)
    )
    encoding = _encoding_of(data)
    text = data.decode(encoding)
    form = JsonNode if re.match(r"\ufeff?\s*\{", text) else XmlNode
    before, frame, after = form.root_of(text)
    layers = read_layers(frame, spec.layers, spec)
    return MapFile(
        Envelope(before, after, encoding), frame, structs.replace(spec, layers=[]), layers
    )


def require_orthogonal(spec: MapSpec) -> None:
    if not spec.is_orthogonal:
        raise FormatError(
            f"its orientation is {shortened(spec.orientation)}, "
            "and only orthogonal maps can be edited"
        )


def _encoding_of(data: bytes) -> str:
    """The one that the parser has read it in, which it is also saved in."""
    declared = _DECLARED_ENCODING.match(data.removeprefix(codecs.BOM_UTF8))
    return _MARKS.get(data[:2]) or (declared[1].decode() if declared else "utf-8")
