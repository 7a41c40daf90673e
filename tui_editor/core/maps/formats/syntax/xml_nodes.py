"""Elements of a TMX file as nodes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from tui_editor.core.tiled.parsing import Tree, parse
from tui_editor.core.tiled.schema import SHAPES

from . import xml_attributes
from .nodes import Fields, Group, Node, Span, Style, Tag, margin_after
from .xml_elements import XmlElement
from .xml_spans import START_TAG, pieces_of, root_span, start_tag

_TAGS: dict[Group, tuple[str, ...]] = {
    "tilesets": ("tileset",),
    "layers": ("layer", "objectgroup", "imagelayer", "group"),
    "objects": ("object",),
    "properties": ("property",),
    "items": ("item",),
    "chunks": ("chunk",),
}
_WRAPPERS: dict[Group, str] = {"properties": "properties", "chunks": "data"}
_GROUPED = {tag for tags in _TAGS.values() for tag in tags} | set(_WRAPPERS.values())


class XmlNode(XmlElement):
    @classmethod
    def root_of(cls, text: str) -> tuple[str, Self, str]:
        """The outermost element, between the text before it and after it."""
        span = root_span(text)
        opening = start_tag(text, span.start)
        leads = (lead for lead, tag, _ in pieces_of(text, opening.end(), span.end) if tag)
        margin = margin_after(next(leads, "\r\n " if "\r\n" in text else "\n "), "")
        indent = margin.lstrip("\r\n")
        spellings = xml_attributes.spellings_in(opening["attributes"])
        version, quote = spellings.get("version", "")[1:-1], spellings["width"][0]
        style = Style(margin.removesuffix(indent), indent, version, quote)
        return text[: span.start], cls(span, style, style.newline), text[span.end :]

    def tree(self) -> Tree:
        if self.tag == "map":
            return parse(self.text.encode())
        outer = parse(f"<group>{self}</group>".encode())
        (tree,) = next(outer[group] for group, tags in _TAGS.items() if self.tag in tags)
        return dict(tree)

    # Fields

    def _others(self) -> Iterator[tuple[str, int]]:
        """A name and an index for each piece of its content that is in no group."""
        seen = Counter[str]()
        for index, item in enumerate(self._element.content):
            if item.name not in _GROUPED:
                name = f"<{item.name}>" if item.name else f"<{str(item.value).removeprefix('<')}"
                seen[name] += 1
                yield (name if seen[name] == 1 else f"{name} {seen[name]}"), index

    def field(self, name: str) -> str | None:
        _, attributes = self._opening()
        spelling = xml_attributes.spellings_in(attributes).get(name)
        return spelling and spelling[1:-1]

    def spellings(self) -> dict[str, str]:
        _, attributes, content, _ = self._element
        others = {name: str(content[index].value) for name, index in self._others()}
        return xml_attributes.spellings_in(attributes) | others

    def with_spellings(self, spellings: Mapping[str, str | None]) -> Self:
        node = self
        for name, spelling in spellings.items():
            if name.startswith("<"):
                node = node._with_other(name, spelling)
            else:
                node = node._with_attribute(name, spelling)
        return node

    def _with_other(self, name: str, spelling: str | None) -> Self:
        index = dict(self._others()).get(name)
        if spelling is None:
            return self._with_item(index, "", None)
        if opening := START_TAG.match(spelling):
            node = type(self)(Span.of(spelling), self.style, self._inner_margin())
            return self._with_item(index, opening["tag"], node)
        return self._with_item(index, "", spelling)

    def members_before(self, name: str, group: Group) -> int:
        """How many of a group stand before one of its spellings, such as a comment."""
        earlier = self._element.content[: dict(self._others())[name]]
        return sum(item.name in _TAGS[group] for item in earlier)

    def with_other_before(self, name: str, group: Group, member: int) -> Self:
        """With one of its spellings moved to just before a member of a group."""
        content = list(self._element.content)
        other = content.pop(dict(self._others())[name])
        places = [index for index, item in enumerate(content) if item.name in _TAGS[group]]
        content.insert(places[member], other)
        return self._with_content(content)

    def with_fields(self, fields: Fields) -> Self:
        """A shape is an element: `True` for a plain one, or else its own fields."""
        node = self
        for name, value in fields.items():
            if name in SHAPES and isinstance(value, Mapping | bool | None):
                shape = node.inner(name) or self._blank(name)
                own_fields = value if isinstance(value, Mapping) else {}
                node = node.with_inner(name, shape.with_fields(own_fields) if value else None)
            elif name == "text":
                node = node.with_words(str(value))
            elif value is None:
                node = node._with_attribute(name, None)
            else:
                attributes, quote = node._element.attributes, self.style.quote
                spelling = xml_attributes.spelled(attributes, name, value, quote)
                node = node._with_attribute(name, spelling)
        return node

    def with_words(self, text: str) -> Self:
        """With this text as all its content."""
        if not (text or self._element.content):
            return self
        escaped = xml_attributes.escaped(text)
        return self._with_raw_content(escaped.replace("\n", self.style.newline or "\n"))

    def inner(self, name: str) -> Self | None:
        index = self._index_of(name)
        node = None if index is None else self._element.content[index].value
        return node if isinstance(node, type(self)) else None

    def with_inner(self, name: str, node: Node | None) -> Self:
        return self._with_item(self._index_of(name), name, node)

    # Groups

    def children(self, group: Group) -> Sequence[Self]:
        holder = self.inner(_WRAPPERS[group]) if group in _WRAPPERS else self
        content = holder._element.content if holder else ()
        nodes = (item.value for item in content if item.name in _TAGS[group])
        return [node for node in nodes if isinstance(node, type(self))]

    def with_children(self, group: Group, nodes: Sequence[Node]) -> Self:
        if group not in _WRAPPERS:
            return self._with_members(_TAGS[group], nodes)
        tag = _WRAPPERS[group]
        wrapper = (self.inner(tag) or self._blank(tag))._with_members(_TAGS[group], nodes)
        if wrapper._element.content or group == "chunks":
            return self.with_inner(tag, wrapper)
        first = self.original.inner(tag)  # one that was empty to begin with stays
        return self.with_inner(tag, first if first and not first._element.content else None)

    def new(self, tag: Tag, fields: Fields) -> Self:
        stored = {
            name: value for name, value in fields.items() if name in ("encoding", "compression")
        }
        node = self._blank(tag).with_fields({**fields, **dict.fromkeys(stored)})
        if tag != "layer":
            return node
        data = node._blank("data").with_fields(
            {name: value or None for name, value in stored.items()}
        )
        return node.with_inner("data", data)

    # Tile data

    @property
    def data(self) -> str:
        if self.tag == "layer":
            return holder.data if (holder := self.inner("data")) else ""
        text = self.text
        opening = start_tag(text, 0)
        return "" if opening["empty"] else text[opening.end() : text.rindex("<")]

    def with_data(self, text: str) -> Self:
        if self.tag == "layer":
            return self.with_inner(
                "data", (self.inner("data") or self._blank("data")).with_data(text)
            )
        return self._with_raw_content(text)

    def bare(self) -> Self:
        heavy = (*_TAGS["layers"], "object", "data")
        node = self._with_content(
            [item for item in self._element.content if item.name not in heavy]
        )
        data = self.inner("data")
        return node.with_inner("data", data.with_data("")) if data else node
