"""Objects and lists of a JSON map as nodes."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, Self, get_args

from tui_editor.core.tiled.parsing import Tree, parse

from .json_text import ITEM, bracket_ends, spelled
from .nodes import (
    Fields,
    Group,
    Item,
    Node,
    Span,
    Style,
    Tag,
    margin_after,
    spelled_number,
    with_each_node,
)

_EMPTY = re.compile(r"null|[\[{]\s*[\]}]")
_TILEDS_STEP = " " * 8  # from one object's brace to that of an object in its list

_GROUPS = set(get_args(Group)) - {"items"}  # JSON has a list's items as its value
_LAYER = {"name": "", "opacity": 1, "visible": True, "x": 0, "y": 0}
_ALWAYS_WRITTEN: dict[Tag, Fields] = {
    "layer": {**_LAYER, "type": "tilelayer"},
    "objectgroup": {**_LAYER, "type": "objectgroup", "draworder": "topdown", "objects": []},
    "group": {**_LAYER, "type": "group", "layers": []},
    "object": {
        "name": "",
        "type": "",
        "visible": True,
        **dict.fromkeys(("x", "y", "width", "height", "rotation"), 0),
    },
}


class _Container(NamedTuple):
    opening: str
    items: Sequence[Item]
    closing: str  # with the space before it


class JsonNode(Node):
    @classmethod
    def root_of(cls, text: str) -> tuple[str, Self, str]:
        """The outermost object, between the text before it and after it."""
        span = Span(text, text.index("{"), text.rindex("}") + 1)
        plain = cls(span, Style("", "", ""), "")
        first, second, *_ = plain._container.items
        margin = margin_after(second.lead, "")
        indent = margin.lstrip("\r\n")
        is_tileds = first.lead == " " and indent == " "
        style = Style(
            newline=margin.removesuffix(indent),
            indent=indent,
            version=plain.field("version") or "",
            colon=": " if first.label.endswith(" ") else ":",
            escapes_slashes="\\/" in text or (is_tileds and "/" not in text),
            escapes_letters=text.isascii() and (is_tileds or "\\u" in text),
            is_tileds_json=is_tileds,
        )
        root = cls(span, style, style.newline)
        root._ends = plain._ends
        return text[: span.start], root, text[span.end :]

    @cached_property
    def _ends(self) -> dict[int, int]:
        """Its children share this, so the text is searched once however deep they lie."""
        assert self._span
        return bracket_ends(self._span)

    @cached_property
    def _container(self) -> _Container:
        assert self._span
        source, start, end = self._span
        items, position = [], start + 1
        while found := ITEM.match(source, position, end):
            lead, label, key, scalar = found.groups("")
            value: Node | str = scalar
            position = found.end()
            if not scalar:
                span = Span(source, position - 1, self._ends[position])
                value = child = type(self)(span, self.style, margin_after(lead, self.margin))
                child._ends, position = self._ends, span.end
            name = json.loads(key) if "\\" in key else key[1:-1]
            items.append(Item(lead, name, label, value))
        return _Container(source[start], items, source[position:end])

    @property
    def is_list(self) -> bool:
        opening = self._span.source[self._span.start] if self._span else self._container.opening
        return opening == "["

    def _outline(self) -> tuple[str, Sequence[Item], str]:
        return self._container

    def _with_items(self, items: Sequence[Item]) -> Self:
        """Each keeps the space before it, unless it has none or its comma has to come or go."""
        opening, old, closing = self._container
        first_lead, later_lead, usual_closing = self._usual_space()
        spaced = [
            item if "," in item.lead else item._replace(lead=later_lead) for item in items[1:]
        ]
        if not items:
            closing = closing[-1] if old else closing
        else:
            spaced.insert(0, items[0]._replace(lead=first_lead))
            closing = closing if old else usual_closing + closing[-1]
        node = self._edited()
        node._container = _Container(opening, spaced, closing)
        return node

    def _usual_space(self) -> tuple[str, str, str]:
        """Before the first item, before each later one, and after the last."""
        style, items = self.style, self._container.items
        first, comma, last = self.margin + style.indent, ",", self.margin
        if style.is_tileds_json and self.is_list:
            first, comma, last = self.margin.removesuffix(" ") + _TILEDS_STEP, ", ", ""
        elif not style.newline:
            comma += style.colon.removeprefix(":")
        if items:
            first = items[0].lead
        return first, items[1].lead if len(items) > 1 else comma + first, last

    def tree(self) -> Tree:
        return parse(self.text.encode())

    # Fields

    def _is_field(self, item: Item) -> bool:
        is_list = isinstance(item.value, JsonNode) and item.value.is_list
        return item.name != "data" and not (is_list and item.name in _GROUPS)

    def spellings(self) -> dict[str, str]:
        return {
            item.name: str(item.value) for item in self._container.items if self._is_field(item)
        }

    def with_spellings(self, spellings: Mapping[str, str | None]) -> Self:
        node = self
        for name, spelling in spellings.items():
            node = node._with_member(name, spelling and self._value_of(spelling))
        return node

    def _value_of(self, spelling: str) -> Node | str:
        if spelling[0] not in "[{":
            return spelling
        return type(self)(Span.of(spelling), self.style, self._inner_margin())

    def _inner_margin(self) -> str:
        _, later_lead, _ = self._usual_space()
        return margin_after(later_lead, self.margin)

    def with_fields(self, fields: Fields) -> Self:
        """A mapping changes only the fields that it names, in an object that is there."""
        node = self
        for name, value in fields.items():
            if value is None:
                node = node._with_member(name, None)
            elif isinstance(value, Mapping):
                inner = node.inner(name)
                table = inner if inner and not inner.is_list else self._blank("{}")
                node = node._with_member(name, table.with_fields(value))
            else:
                node = node._with_member(name, self._written(value))
        return node

    def _written(self, value: object) -> Node | str:
        if isinstance(value, Mapping):
            return self._blank("{}").with_fields(value)
        if isinstance(value, list):
            empty = self._blank("[]")
            return empty._with_items([Item("", "", "", empty._written(each)) for each in value])
        if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            return spelled_number(value)
        return spelled(value, self.style)

    def _blank(self, brackets: str) -> Self:
        return type(self)(Span.of(brackets), self.style, self._inner_margin())

    def inner(self, name: str) -> Self | None:
        value = self._value_named(name)
        return value if isinstance(value, type(self)) else None

    def _value_named(self, name: str) -> Node | str | None:
        """Of several, the last is the one that is read."""
        return {item.name: item.value for item in self._container.items}.get(name)

    def with_inner(self, name: str, node: Node | None) -> Self:
        return self._with_member(name, node)

    def with_each_inner(self, change: Callable[[str, Self], Self]) -> Self:
        """The same node, if `change` gives back every object and list in it, given its name."""
        items = with_each_node(self._container.items, type(self), change)
        return self if items is self._container.items else self._with_items(items)

    def _with_member(self, name: str, value: Node | str | None) -> Self:
        items = list(self._container.items)
        names = [item.name for item in items]
        if not value:
            return self._with_items([item for item in items if item.name != name])
        if name in names:
            last = len(names) - 1 - names[::-1].index(name)  # the one that is read
            items[last] = items[last]._replace(value=value)
        else:
            place = sorted([*names, name]).index(name) if names == sorted(names) else len(names)
            items.insert(place, Item("", name, spelled(name, self.style) + self.style.colon, value))
        return self._with_items(items)

    # Groups

    def members(self) -> Sequence[Self]:
        """The objects of a list."""
        return [item.value for item in self._container.items if isinstance(item.value, type(self))]

    def with_members(self, nodes: Sequence[Node]) -> Self:
        margin = self._inner_margin()

        def indented(node: Node) -> Item:
            text = node.text.replace(node.margin, margin) if node.margin else node.text
            return Item("", "", "", type(self)(Span.of(text), self.style, margin))

        return self._with_items(self._items_for(nodes, indented))

    def children(self, group: Group) -> Sequence[Self]:
        holder = self.inner(group)
        return holder.members() if holder and holder.is_list else ()

    def with_children(self, group: Group, nodes: Sequence[Node]) -> Self:
        holder = self.inner(group)
        if not nodes and not self.children(group):
            return self
        if not nodes and group == "properties":
            return self.without_emptied(group)
        holder = holder if holder and holder.is_list else self._blank("[]")
        return self._with_member(group, holder.with_members(nodes))

    def without_emptied(self, name: str) -> Self:
        """A list or a table that was empty to begin with is written as it was."""
        first = self.original._value_named(name)
        return self._with_member(name, first if _EMPTY.fullmatch(str(first)) else None)

    def new(self, tag: Tag, fields: Fields) -> Self:
        # An instance of a template states only what it overrides.
        whole = {**({} if fields.get("template") else _ALWAYS_WRITTEN.get(tag, {})), **fields}
        if "class" in whole and tag == "object":
            whole.pop("type", None)
        if whole.get("encoding") != "base64":
            whole |= {"encoding": None, "compression": None}
        return self._blank("{}").with_fields(whole)

    # Tile data

    @property
    def data(self) -> str:
        return str(self._value_named("data") or "")

    def with_data(self, text: str) -> Self:
        return self._with_member("data", text)

    def bare(self) -> Self:
        node = self.with_fields(dict.fromkeys(("objects", "data", "chunks")))
        return node.with_fields({"layers": []})
