"""A Tiled file's bytes, XML or JSON, as one kind of tree: the JSON form's."""

import codecs
import json
import re
from array import array
from typing import Any
from xml.parsers import expat

from msgspec import Struct

from tui_editor.core.base.blob import decode_text
from tui_editor.core.base.errors import FormatError

from .gid_lists import from_plain_elements
from .glancing import XML_STARTS
from .schema import SHAPES

Tree = dict[str, Any]
MAX_DEPTH = 100

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "chunk": "chunks",
    "frame": "animation",
    "property": "properties",
    "item": "items",
    "objecttype": "objecttypes",
    "terrain": "terrains",
    "wangset": "wangsets",
    "wangtile": "wangtiles",
    "wangcolor": "colors",
    "wangedgecolor": "edgecolors",
    "wangcornercolor": "cornercolors",
}
_ONLY_CHILDREN = {
    "template": ("object", "tileset"),
    "tile": ("objectgroup",),
    "tileset": ("tileoffset", "transformations"),
}
# JSON puts the content of these in the parent.
_WRAPPERS = {
    "properties": ("properties",),
    "animation": ("animation",),
    "wangsets": ("wangsets",),
    "terraintypes": ("terrains",),
    "data": ("data", "chunks", "encoding", "compression"),
}
_CELLS_BEGIN = re.compile(rb"<(?:data|chunk)\b[^<>/]*>(?=\s*<tile)")
_ALL_BUT_LINE_ENDS_BLANK = bytes(code if code in b"\r\n" else ord(" ") for code in range(256))


def parse(data: bytes, list_as: str = "") -> Tree:
    """The form is told from the content, since Tiled saves either under several suffixes.

    A file that is a JSON list is read only if `list_as` gives its key.
    """
    text = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if not text:
        raise FormatError("the file is empty")
    if text.startswith(XML_STARTS):
        return _XmlReader().read(text)
    try:
        tree = json.loads(decode_text(data), object_pairs_hook=_without_nulls)
    except RecursionError:
        raise FormatError("values are nested too deeply") from None
    except json.JSONDecodeError as error:
        cause = f"not Tiled's XML or JSON: {error.msg.lower()}"
        raise FormatError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except ValueError:
        raise FormatError("a number has too many digits") from None
    if list_as and isinstance(tree, list):
        return {list_as: tree}
    if not isinstance(tree, dict):
        raise FormatError("line 1: not a Tiled file; expected a JSON object")
    return tree


def _without_nulls(pairs: list[tuple[str, Any]]) -> Tree:
    """Other writers than Tiled put null for what is absent."""
    return {key: value for key, value in pairs if value is not None}


class _Element(Struct, gc=False):
    tag: str
    attributes: Tree
    content: Tree  # what its children have made
    text_start: int
    text: str = ""


class _XmlReader:
    def __init__(self) -> None:
        self.open = [_Element("", {}, {}, 0)]
        self.texts: list[str] = []  # of the open elements
        self.in_cell = False
        self.cells_start = -1  # of the last <data> or <chunk>, in bytes
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = self._doctype
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self.texts.append

    def read(self, data: bytes) -> Tree:
        try:
            self._feed(data)
        except expat.ExpatError as error:
            cause = f"broken XML: {expat.ErrorString(error.code)}"
            if _is_misencoded(data, self.parser.ErrorByteIndex, error.code):
                cause = "not UTF-8 text; save it as UTF-8"
            raise FormatError(f"line {error.lineno}, column {error.offset + 1}: {cause}") from None
        except (FormatError, LookupError, ValueError) as error:  # the last two: odd encodings
            raise FormatError(f"line {self.parser.CurrentLineNumber}: {error}") from None
        del self.parser  # it refers back to us, which would keep all the text until a collection
        return self.open[0].content

    def _feed(self, data: bytes) -> None:
        """Plain runs of <tile> are read in bulk, and the parser gets blanks in their place."""
        fed = 0
        for tag in _CELLS_BEGIN.finditer(data):
            self.parser.Parse(data[fed : tag.end()])
            fed = tag.end()
            if self.cells_start != tag.start():  # it is in a comment
                break
            run = data[fed : data.find(b"</", fed)]
            if cells := from_plain_elements(run):
                self.open[-1].content["cells"] = cells
                self.parser.Parse(run.translate(_ALL_BUT_LINE_ENDS_BLANK))
                fed += len(run)
        self.parser.Parse(data[fed:], True)

    def _doctype(self, name: str, system: str | None, public: str | None, inline: bool) -> None:
        # Old maps name a DTD, which is never fetched. One written inline can expand without end.
        if inline:
            raise FormatError("XML entities and other inline declarations are not read")

    def _start(self, tag: str, attributes: Tree) -> None:
        parent = self.open[-1]
        if self.in_cell:
            raise FormatError(f"a cell's <tile> can't hold <{tag}>")
        if tag == "tile" and parent.tag in ("data", "chunk"):  # millions, so they stay unboxed
            self.in_cell = True
            if "cells" not in parent.content:
                parent.content["cells"] = array("I")
            try:
                parent.content["cells"].append(int(attributes.get("gid", 0)))
            except ValueError, OverflowError:
                raise FormatError("expected a tile's gid as a 32-bit number") from None
        elif len(self.open) > MAX_DEPTH:
            raise FormatError(f"elements are nested over the limit of {MAX_DEPTH} deep")
        else:
            if tag in ("data", "chunk"):
                self.cells_start = self.parser.CurrentByteIndex
            self.open.append(_Element(tag, attributes, {}, len(self.texts)))

    def _end(self, tag: str) -> None:
        if self.in_cell:
            self.in_cell = False
        else:
            element = self.open.pop()
            element.text = "".join(self.texts[element.text_start :])
            del self.texts[element.text_start :]
            _attach(element, self.open[-1])


def _is_misencoded(data: bytes, index: int, code: int) -> bool:
    if expat.ErrorString(code) == expat.errors.XML_ERROR_INCORRECT_ENCODING:
        return True
    return data[index : index + 4].decode(errors="replace").startswith("\ufffd")


def _text_of(element: _Element) -> str:
    """Between child elements there is only indentation."""
    return "" if element.content else element.text


def _attach(element: _Element, parent: _Element) -> None:
    """Put a finished element where the JSON form has it."""
    tag, into = element.tag, parent.content
    node = element.attributes | element.content
    if tag in ("data", "chunk"):
        node["data"] = node.get("cells") or element.text
    elif tag in ("property", "item"):
        node["value"] = node.get("value") or node.get("default") or _text_of(element)

    if not parent.tag:
        into.update({"layers": []} | node, type=tag)
    elif tag in _ONLY_CHILDREN.get(parent.tag, ()):
        into[tag] = node
    elif tag in _LAYER_TYPES:
        into.setdefault("layers", []).append(node | {"type": _LAYER_TYPES[tag]})
    elif tag == "chunk" and parent.tag != "data":
        pass  # as in Tiled
    elif tag in _LISTS:
        into.setdefault(_LISTS[tag], []).append(node)
    elif tag in _WRAPPERS:
        into |= {key: node[key] for key in _WRAPPERS[tag] if key in node}
    elif tag == "image":
        into["image"] = node.get("source", "")
        into["imagewidth"] = node.get("width") or 0
        into["imageheight"] = node.get("height") or 0
        into["imagedata"] = node.get("data", "")
        into["transparentcolor"] = node.get("trans", "")
    elif tag in ("polygon", "polyline"):
        into[tag] = node.get("points", "")
    elif tag == "text":
        into[tag] = node | {"text": _text_of(element)}
    elif tag in SHAPES:
        into[tag] = True
