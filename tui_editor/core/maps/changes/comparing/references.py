"""Properties that refer to objects by their ids: plain ones, members of classes, items of lists."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.properties import has_table
from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.nodes import Node, Span
from tui_editor.core.tiled import schema

from .neighbours import Neighbours
from .properties import PropertyPath, TypedValue, named_children, plain_properties
from .version import ROOT, Key, Version

_ATTRIBUTES = r"""(?:[^>"']|"[^"]*"|'[^']*')*?"""
_IN_XML = re.compile(
    rf"""(<(?:property|item)(?={_ATTRIBUTES}\stype\s*=\s*["']object["'])"""
    rf"""{_ATTRIBUTES}(?:\svalue\s*=\s*["']|>)\s*)(\d+)"""
)


class Reference(NamedTuple):
    holder: Key
    path: PropertyPath  # an item of a list is named by its index
    id: int
    is_sure: bool = True  # JSON doesn't say what a class's members are, and a project may not


def references_in(version: Version, neighbours: Neighbours) -> list[Reference]:
    return [
        Reference(key, *found)
        for key, part in version.parts.items()
        if any(entry.type in ("object", "class", "list") for entry in part.spec.entries().values())
        for name, typed in plain_properties(part.spec).items()
        for found in _within((name,), typed, neighbours)
    ]


def _within(
    path: PropertyPath, typed: TypedValue, neighbours: Neighbours
) -> Iterator[tuple[PropertyPath, int, bool]]:
    if typed.members is not None:
        defined = neighbours.members_of(typed.class_name)
        for name, member in typed.members.items():
            if name in defined and member.type in ("", "class") and not member.class_name:
                member = member._replace(
                    type=defined[name].type, class_name=defined[name].class_name
                )
            yield from _within((*path, name), member, neighbours)
    elif isinstance(typed.value, tuple):
        for index, item in enumerate(typed.value):
            yield from _within((*path, str(index)), item, neighbours)
    elif typed.type in ("object", "") and type(typed.value) is int and typed.value:
        yield path, typed.value, bool(typed.type)


def repointed(version: Version, new_ids: Mapping[Reference, int]) -> Version:
    by_holder: dict[Key, dict[Reference, int]] = {}
    for reference, new_id in new_ids.items():
        if new_id != reference.id:
            by_holder.setdefault(reference.holder, {})[reference] = new_id
    parts = {}
    for key, changes in by_holder.items():
        part = version.parts[key]
        write = _in_json if isinstance(part.frame, JsonNode) else _in_xml
        parts[key] = part.with_frame(write(part.frame, part.spec, changes))
    if not parts:
        return version
    document = parts.pop(ROOT, version.document)
    assert isinstance(document, MapDocument)
    members = {key: part for key, part in parts.items() if not isinstance(part, MapDocument)}
    return replace(version, document=document, members=version.members | members)


def _in_xml(node: Node, _: schema.Part, changes: Mapping[Reference, int]) -> Node:
    ids = {reference.id: new_id for reference, new_id in changes.items()}
    wrapper = node.inner("properties")
    assert wrapper
    text = _IN_XML.sub(lambda at: f"{at[1]}{ids.get(int(at[2]), at[2])}", wrapper.text)
    return node.with_inner("properties", type(node)(Span.of(text), node.style, wrapper.margin))


def _in_json(node: Node, spec: schema.Part, changes: Mapping[Reference, int]) -> Node:
    entries, values = spec.entries(), dict[str, object]()
    for (_, (name, *within), _, _), new_id in changes.items():
        values[name] = _put(values.get(name, entries[name].value), within, new_id)
    if has_table(node):
        return node.with_fields({"properties": values})
    children = named_children(node, spec)
    edited = {
        children[name]: children[name].with_fields({"value": values[name]}) for name in values
    }
    return node.with_children(
        "properties", [edited.get(each, each) for each in node.children("properties")]
    )


def _put(value: Any, path: list[str], new_id: int) -> object:
    if not path:
        return new_id
    step, *within = path
    if isinstance(value, dict):
        return value | {step: _put(value[step], within, new_id)}
    items = list(value)
    item = items[int(step)]
    is_typed = isinstance(item, dict) and "type" in item
    items[int(step)] = _put(item, ["value", *within] if is_typed else within, new_id)
    return items
