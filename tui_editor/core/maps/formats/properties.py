"""Writing custom properties into a node, in whichever of Tiled's three forms its file has."""

from collections.abc import Sequence
from decimal import Decimal

from tui_editor.core.tiled.schema import Property, shaped

from .syntax.json_nodes import JsonNode
from .syntax.nodes import Node, spelled_number
from .syntax.xml_nodes import XmlNode

VERSIONS_WITH_TABLES = ("1", "1.0", "1.1")


def with_property(node: Node, entry: Property) -> Node:
    """A new one goes in by its name's order. Of a class, only the members given are changed."""
    if has_table(node):
        return _with_table_entry(node, entry)
    children = list(node.children("properties"))
    names = _names_of(children)
    if entry.name in names:
        index = _last_index(names, entry.name)
        children[index] = _with_value(children[index], entry)
    else:
        place = next((index for index, name in enumerate(names) if name > entry.name), len(names))
        children.insert(place, _with_value(node.new("property", {"name": entry.name}), entry))
    return node.with_children("properties", children)


def without_property(node: Node, path: Sequence[str]) -> Node:
    """`path` is a property's name, and then maybe those of members within members."""
    name, *within = path
    if isinstance(node, JsonNode) and has_table(node):
        return _without_table_entry(node, name)
    children = list(node.children("properties"))
    names = _names_of(children)
    if name not in names:
        return node
    if within:
        index = _last_index(names, name)
        children[index] = _without_member(children[index], within)
    else:
        children = [child for child, own in zip(children, names, strict=True) if own != name]
    return node.with_children("properties", children)


def _names_of(children: Sequence[Node]) -> list[str]:
    return [str(child.tree().get("name", "")) for child in children]


def _last_index(names: Sequence[str], name: str) -> int:
    """Of two with one name, the later counts."""
    return max(index for index, other in enumerate(names) if other == name)


def _with_value(node: Node, entry: Property) -> Node:
    type_name, stated = entry.type or "string", node.tree()
    if "value" in node.spellings() and _says_the_same(shaped(stated, Property), entry):
        return node
    is_stated = type_name == stated.get("type", "string")
    if not is_stated or (isinstance(node, JsonNode) and "value" not in stated):
        is_implied = type_name == "string" and isinstance(node, XmlNode)
        node = node.with_fields({"type": None if is_implied else type_name, "value": None})
        node = node.with_words("") if isinstance(node, XmlNode) else node
    if entry.class_name != stated.get("propertytype", ""):
        node = node.with_fields({"propertytype": entry.class_name or None})
    if isinstance(node, XmlNode):
        return _with_xml_value(node, entry)
    return node.with_fields({"value": _json_value(entry)})


def _says_the_same(old: Property, new: Property) -> bool:
    """Then its spelling stays, as that of 1.50 does."""
    meanings = [(each.type or "string", each.class_name, each.scalar()) for each in (old, new)]
    return meanings[0] == meanings[1] and not _is_class(new) and new.type != "list"


def _with_xml_value(node: XmlNode, entry: Property) -> Node:
    if entry.type == "list":
        old = dict(enumerate(node.children("items")))
        items = enumerate(entry.items)
        return node.with_children(
            "items", [_with_value(old.get(at) or node.new("item", {}), item) for at, item in items]
        )
    if _is_class(entry):
        edited: Node = node
        for member in entry.members().values():
            edited = with_property(edited, member)
        return edited
    text = _as_text(entry.scalar())
    if "\n" in text and node.field("value") is None:  # as Tiled writes it
        return node.with_words(text)
    return node.with_words("").with_fields({"value": text})


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return spelled_number(value) if isinstance(value, int | float | Decimal) else str(value)


def _json_value(entry: Property) -> object:
    if entry.type == "list":
        return [
            {"propertytype": item.class_name or None, "type": item.type, "value": _json_value(item)}
            for item in entry.items
        ]
    if _is_class(entry):
        return {name: _json_value(member) for name, member in entry.members().items()}
    return entry.scalar()


def _is_class(entry: Property) -> bool:
    return entry.type == "class" or isinstance(entry.value, dict)


def _without_member(node: Node, path: Sequence[str]) -> Node:
    if isinstance(node, XmlNode):
        return without_property(node, path)
    return _without_key(node, ("value", *path))


def _without_key(node: Node, path: Sequence[str]) -> Node:
    name, *within = path
    if not within:
        return node.with_fields({name: None})
    inner = node.inner(name)
    return node.with_inner(name, _without_key(inner, within)) if inner else node


# Before Tiled 1.2, JSON had one table of values and another of types.


def has_table(node: Node) -> bool:
    if not isinstance(node, JsonNode):
        return False
    holder = node.inner("properties")
    return not holder.is_list if holder else node.style.version in VERSIONS_WITH_TABLES


def _with_table_entry(node: Node, entry: Property) -> Node:
    type_name = entry.type or "string"
    is_typed = node.inner("propertytypes") or type_name != "string"
    node = node.with_fields({"properties": {entry.name: _json_value(entry)}})
    return node.with_fields({"propertytypes": {entry.name: type_name}}) if is_typed else node


def _without_table_entry(node: JsonNode, name: str) -> Node:
    for key in ("properties", "propertytypes"):
        table = node.inner(key)
        if table and name in table.tree():
            table = table.with_fields({name: None})
            node = node.with_inner(key, table) if table.tree() else node.without_emptied(key)
    return node
