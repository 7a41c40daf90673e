"""A part's custom properties as values to compare, and copying one from another version."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tui_editor.core.maps.formats import properties
from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.tiled import schema

from .markup import oddities, value_of

PropertyPath = tuple[str, ...]  # a property's name, and then those of members within members
_JSON_KEYS = ("name", "type", "propertytype", "value")


class TypedValue(NamedTuple):
    type: str  # none for a member of a class in JSON, which doesn't say
    class_name: str
    value: Any  # a class's is a table of these, and a list's a tuple of them
    oddities: object = ()

    @property
    def members(self) -> Mapping[str, TypedValue] | None:
        return self.value if isinstance(self.value, dict) else None

    @property
    def outside(self) -> TypedValue:
        """A class without its members."""
        return self if self.members is None else self._replace(value={})


PropertyTable = Mapping[str, TypedValue]


def properties_of(node: Node, spec: schema.Part) -> PropertyTable:
    table = plain_properties(spec)
    for name, child in named_children(node, spec).items():
        if isinstance(child, JsonNode):
            others = (each for each in child.spellings().items() if each[0] not in _JSON_KEYS)
            odd: object = tuple(sorted((key, value_of(child, text)) for key, text in others))
        else:
            odd = oddities(child.text)
        table[name] = table[name]._replace(oddities=odd)
    return table


def plain_properties(spec: schema.Part) -> dict[str, TypedValue]:
    """Without what Tiled doesn't read."""
    return {name: _typed(entry, "string") for name, entry in spec.entries().items()}


def named_children(node: Node, spec: schema.Part) -> dict[str, Node]:
    entries = spec.properties if isinstance(spec.properties, list) else []
    return {
        entry.name: child
        for entry, child in zip(entries, node.children("properties"), strict=False)
    }


def _typed(entry: schema.Property, usual_type: str) -> TypedValue:
    if entry.type == "class" or isinstance(entry.value, dict):
        usual = "" if isinstance(entry.value, dict) else "string"
        members = {name: _typed(member, usual) for name, member in entry.members().items()}
        return TypedValue("class", entry.class_name, members)
    if entry.type == "list" or isinstance(entry.value, list):
        return TypedValue("list", "", tuple(_typed(item, usual_type) for item in entry.listed()))
    value = entry.scalar()
    if entry.type == "color" or value != value:  # or else `nan` would differ from itself
        value = str(value).lower()
    return TypedValue(entry.type or usual_type, entry.class_name, value)


def changed_properties(
    old: PropertyTable, new: PropertyTable, path: PropertyPath = ()
) -> Iterator[tuple[PropertyPath, TypedValue | None, TypedValue | None]]:
    """A class that is in both is compared member by member."""
    for name in {**old, **new}:
        before, after = old.get(name), new.get(name)
        if before and after and after.members is not None and before.outside == after.outside:
            yield from changed_properties(before.value, after.value, (*path, name))
        elif before != after:
            yield (*path, name), before, after


def with_property_of(node: Node, path: PropertyPath, source: Node, spec: schema.Part) -> Node:
    """With a property or a member just as the source, whose spec is given, has or lacks it."""
    name = path[0]
    entry = spec.entries().get(name)
    if entry is None:
        return properties.without_property(node, path)
    if properties.has_table(node) or properties.has_table(source):
        return properties.with_property(properties.without_property(node, [name]), entry)
    return _with_child(node, path, source)


def _with_child(holder: Node, path: Sequence[str], source: Node) -> Node:
    name, *within = path
    ours, theirs = _child_named(holder, name), _child_named(source, name)
    if theirs is None:
        return properties.without_property(holder, [name])
    if ours is None:
        holder = properties.with_property(holder, schema.Property(name))  # which finds its place
        ours = _child_named(holder, name)
    elif within and isinstance(ours, JsonNode):
        theirs = _with_key(ours, ["value", *within], theirs)
    elif within:
        theirs = _with_child(ours, within, theirs)
    children = [theirs if child is ours else child for child in holder.children("properties")]
    return holder.with_children("properties", children)


def _child_named(holder: Node, name: str) -> Node | None:
    """Of two, the later counts."""
    for child in reversed(holder.children("properties")):
        if value_of(child, child.spellings().get("name", '""')) == name:
            return child
    return None


def _with_key(table: Node, path: Sequence[str], source: Node) -> Node:
    name, *within = path
    ours, theirs = table.inner(name), source.inner(name)
    if within and ours and theirs:
        return table.with_inner(name, _with_key(ours, within, theirs))
    return table.with_spellings({name: source.spellings().get(name)})
