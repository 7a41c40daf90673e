"""Rewriting the paths in a map that goes to another folder, and nothing else in it."""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from html import unescape
from pathlib import Path

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.maps.formats.map_file import decode_map
from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.xml_nodes import XmlNode
from tui_editor.core.tiled.files import rewritten_path
from tui_editor.core.tiled.glancing import FORMS, form_of
from tui_editor.core.tiled.project import Project
from tui_editor.core.tiled.schema import Property

Rewrite = Callable[[str], str]

# Most objects have none, and aren't cut up. The last two start escapes, which could spell anything.
_MAY_HAVE_A_PATH = re.compile(r"source|image|template|target|file|propertytype|&#|\\u")
_XML_PATHS = {"tileset": "source", "image": "source", "object": "template", "export": "target"}
_JSON_PATHS = ("source", "image", "template", "target")
_JSON_PARTS = (
    *("layers", "objects", "tilesets", "tiles", "objectgroup", "wangsets", "colors", "terrains"),
    *("editorsettings", "export"),
)


def relocated(data: bytes, old: Path, new: Path) -> bytes:
    _require_same_form(data, old, new)
    if os.path.realpath(old.parent) == os.path.realpath(new.parent) and not old.is_symlink():
        return data
    envelope, frame, _, _ = decode_map(data)
    rewrite = cache(partial(rewritten_path, old=old, new=new))
    if isinstance(frame, JsonNode):
        return envelope.around(_JsonPaths(rewrite, Project(old)).in_part(frame))
    assert isinstance(frame, XmlNode)
    return envelope.around(_in_element(frame, rewrite))


def _require_same_form(data: bytes, old: Path, new: Path) -> None:
    own, wanted = form_of(data), FORMS.get(new.suffix.lower())
    if wanted not in (None, own) and new.suffix.lower() != old.suffix.lower():
        suffixes = " or ".join(suffix for suffix, form in FORMS.items() if form == own)
        raise EditorError(
            f"{new.name}: this map is {own}, and a save keeps its text; end the name in {suffixes}"
        )


def _in_element(node: XmlNode, rewrite: Rewrite) -> XmlNode:
    if node.tag == "data" or not _MAY_HAVE_A_PATH.search(node.text):
        return node
    is_file = node.tag in ("property", "item") and node.field("type") == "file"
    name = "value" if is_file else _XML_PATHS.get(node.tag)
    if name and (written := unescape(node.field(name) or "")) != rewrite(written):
        node = node.with_fields({name: rewrite(written)})
    return node.with_each_element(partial(_in_element, rewrite=rewrite))


class _JsonPaths:
    """Only the project tells which members of a class are files."""

    def __init__(self, rewrite: Rewrite, project: Project) -> None:
        self._rewrite = rewrite
        self._project = project

    def in_part(self, node: JsonNode) -> JsonNode:
        if not _MAY_HAVE_A_PATH.search(node.text):
            return node
        if node.is_list:
            return node.with_each_inner(lambda _, part: self.in_part(part))
        for name in _JSON_PATHS:
            node = self._with_path(node, name)
        return node.with_each_inner(partial(self._in_member, node))

    def _in_member(self, owner: JsonNode, name: str, member: JsonNode) -> JsonNode:
        if name == "properties" and member.is_list:
            return member.with_each_inner(lambda _, entry: self._in_property(entry))
        if name == "properties":
            return self._in_old_table(member, owner.inner("propertytypes"))
        if name == "tileproperties" and (types := owner.inner("tilepropertytypes")):
            return member.with_each_inner(lambda id_, at: self._in_old_table(at, types.inner(id_)))
        if name == "tiles":  # a list, or before Tiled 1.2 a table by id
            return member.with_each_inner(lambda _, tile: self.in_part(tile))
        return self.in_part(member) if name in _JSON_PARTS else member

    def _in_property(self, entry: JsonNode) -> JsonNode:
        stated = Property(type=_text(entry, "type"), propertytype=_text(entry, "propertytype"))
        return self._with_value(entry, "value", stated)

    def _in_old_table(self, table: JsonNode, types: JsonNode | None) -> JsonNode:
        for name in types.spellings() if types else ():
            if types and _text(types, name) == "file":
                table = self._with_path(table, name)
        return table

    def _with_value(self, holder: JsonNode, name: str, stated: Property) -> JsonNode:
        value = holder.inner(name)
        if value is None:
            return self._with_path(holder, name) if stated.type == "file" else holder
        edited = value
        if value.is_list:
            edited = value.with_each_inner(lambda _, item: self._in_property(item))
        else:
            for member_name, member in self._members_of(stated.class_name).items():
                edited = self._with_value(edited, member_name, member)
        return holder if edited is value else holder.with_inner(name, edited)

    def _members_of(self, class_name: str) -> Mapping[str, Property]:
        with suppress(FormatError):  # a damaged project mustn't stand between the work and the disk
            if found := self._project.class_named(class_name):
                return found.members
        return {}

    def _with_path(self, node: JsonNode, name: str) -> JsonNode:
        written = _text(node, name)
        moved = self._rewrite(written)
        return node if moved == written else node.with_fields({name: moved})


def _text(node: JsonNode, name: str) -> str:
    spelling = node.spellings().get(name, "")
    return str(json.loads(spelling)) if spelling.startswith('"') else ""
