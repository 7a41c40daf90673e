"""Telling which of Tiled's files a path holds, and a map's size, without reading its layers.

The picker asks this of every file in a folder, so the parsers in C do all the work.
"""

import codecs
import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tui_editor.core.base.blob import MIB, read_bytes, stamp_of
from tui_editor.core.base.errors import FormatError

Sort = Literal["map", "tileset", "template", "world", "project", "other"]
Form = Literal["XML", "JSON"]

MAP_LIMIT = 256 * MIB
FORMS: dict[str, Form] = {".tmx": "XML", ".xml": "XML", ".tmj": "JSON", ".json": "JSON"}

_END = 64 << 10  # bytes at either end of a file, which tell what it is unless it is a .json
_SORTS_BY_SUFFIX: dict[str, Sort] = {
    **dict.fromkeys((".tmx", ".tmj"), "map"),
    **dict.fromkeys((".tsx", ".tsj"), "tileset"),
    **dict.fromkeys((".tx", ".tj"), "template"),
    ".world": "world",
    ".tiled-project": "project",
}
XML_STARTS = (b"<", codecs.BOM_UTF16_LE + b"<", codecs.BOM_UTF16_BE + b"\0<")
_TELLING_KEYS = (b'"tilewidth"', b'"layers"', b'"maps"', b'"object"')
_LAYER_TYPES = (b'"tilelayer"', b'"objectgroup"')
_MAP_FIELDS = ("orientation", "width", "height", "tilewidth", "tileheight", "infinite")


class Glance(NamedTuple):
    sort: Sort = "other"
    form: Form | None = None
    fields: dict[str, str] = {}  # noqa: RUF012 (it is never changed)
    looks_whole: bool = False

    @property
    def orientation(self) -> str:
        return self.fields.get("orientation", "orthogonal").lower()


def glance(path: Path) -> Glance:
    """By its content. A file that is too damaged to tell is taken to be what its name says."""
    if not os.path.isfile(path):
        return Glance()
    try:
        return _glance(os.path.abspath(path), stamp_of(str(path)))
    except OSError, FormatError:
        return Glance(_named(path))


def form_of(data: bytes) -> Form:
    """That of a file which is known to be one of Tiled's."""
    start = data[:_END].removeprefix(codecs.BOM_UTF8).lstrip()
    return "XML" if start.startswith(XML_STARTS) else "JSON"


def is_well_formed(data: bytes) -> bool:
    """For a file that has been read before, and so has no entities. Other threads run meanwhile."""
    from xml.parsers import expat

    import msgspec

    try:
        if form_of(data) == "JSON":
            msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=msgspec.Raw)
            return True
        parser = expat.ParserCreate()
        for start in range(0, len(data), _END):
            parser.Parse(data[start : start + _END], start + _END >= len(data))
    except expat.ExpatError, ValueError, RecursionError:
        return False
    return True


def _named(path: Path | str) -> Sort:
    return _SORTS_BY_SUFFIX.get(os.path.splitext(path)[1].lower(), "other")


@lru_cache(maxsize=4096)
def _glance(path: str, _stamp: object) -> Glance:
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        head = file.read(min(size, _END))
        start = head.removeprefix(codecs.BOM_UTF8).lstrip()
        if not start.startswith((*XML_STARTS, b"{", b"[")):
            return Glance("map" if _named(path) == "map" else "other")  # .tsx is TypeScript too
        file.seek(max(len(head), size - _END))
        tail = file.read(min(size, _END))
    found = _at_xml(start, tail) if start.startswith(XML_STARTS) else _at_json(path, start + tail)
    if found.sort == "other" and _named(path) != "other":
        return found._replace(sort=_named(path), looks_whole=False)
    return found


def _at_xml(head: bytes, tail: bytes) -> Glance:
    from xml.parsers import expat  # a board or a stage opens without it

    roots: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()

    def take_root(tag: str, attributes: dict[str, str]) -> None:
        roots.append((tag, attributes))
        parser.StartElementHandler = None

    def stop_at_entities(*_: object) -> None:
        raise ValueError("they can expand without end")

    parser.StartElementHandler = take_root
    parser.EntityDeclHandler = stop_at_entities
    is_whole = False
    with suppress(expat.ExpatError, LookupError, ValueError):
        parser.Parse(head, not tail)
        is_whole = not tail or b"</map>" in tail
    tag, attributes = roots[0] if roots else ("", {})
    if tag == "map" and "tilewidth" in attributes:
        return Glance("map", "XML", attributes, is_whole)
    sorts: dict[str, Sort] = {"tileset": "tileset", "template": "template"}
    is_xml = is_whole or head.startswith(b"<?xml")  # a puzzle's text may start with <its name>
    return Glance(sorts.get(tag, "other"), "XML" if is_xml else None, {}, is_whole)


def _at_json(path: str, ends: bytes) -> Glance:
    is_named_json = path.lower().endswith(".json")
    if not (is_named_json or _could_be_tileds(ends)):
        return Glance()
    data = read_bytes(path, MAP_LIMIT).removeprefix(codecs.BOM_UTF8)
    if not _could_be_tileds(data):
        return Glance(form="JSON")
    import msgspec

    try:
        members = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
    except msgspec.ValidationError:
        return Glance(form="JSON", looks_whole=True)
    except ValueError, RecursionError:
        has_layers = b'"layers"' in ends and any(word in ends for word in _LAYER_TYPES)
        return Glance("map" if has_layers else "other", "JSON")
    fields = {name: _word(members[name]) for name in (*_MAP_FIELDS, "type") if name in members}
    return Glance(_sort_of(set(members), fields.get("type", "")), "JSON", fields, True)


def _could_be_tileds(text: bytes) -> bool:
    return any(key in text for key in _TELLING_KEYS)


def _word(written: Any) -> str:
    return bytes(memoryview(written)[:100]).decode(errors="replace").strip('"')


def _sort_of(keys: set[str], stated: str) -> Sort:
    """Older files don't state their type, and other programs' files may state a like one."""
    if {"layers", "tilewidth"} <= keys and stated in ("map", ""):
        return "map"
    if "tilewidth" in keys and (stated == "tileset" or keys & {"image", "tiles"}):
        return "tileset"
    if stated == "template" and "object" in keys:
        return "template"
    return "world" if stated == "world" else "other"
