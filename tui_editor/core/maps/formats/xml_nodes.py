"""Elements of a TMX file as nodes.

Expat has already found the text well formed, but can't say where an attribute lies.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from tui_editor.core.base.errors import EditorError
from tui_editor.core.tiled.parsing import Tree, parse
from tui_editor.core.tiled.schema import SHAPES

from .nodes import Fields, Group, Item, Node, Span, Style, Tag, joined, margin_after, spelled_number

_ATTRIBUTES = r"""(?:[^>"'/]++|"[^"]*+"|'[^']*+')*+"""
_ASIDE = r"!--.*?-->|!\[CDATA\[.*?]]>|\?.*?\?>"  # after a `<`; what looks like a tag in it is none
_START_TAG = re.compile(rf"<([^\s/>!?]++)({_ATTRIBUTES})(/?)>")
_ATTRIBUTE = re.compile(r"""(\s*)(([^\s=]+)\s*=\s*)("[^"]*"|'[^']*')""")
_CONTENT = re.compile(
    rf"([ \t\r\n]*+)(?:{_START_TAG.pattern}|<(?:{_ASIDE})|[^<]*[^< \t\r\n])", re.DOTALL
)
_PROLOGUE = re.compile(rf"(?:[^<]++|<(?:{_ASIDE}|!(?:[^>\"']|\"[^\"]*\"|'[^']*')*>))*+", re.DOTALL)
_NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_IN_TEXT = str.maketrans(_ESCAPES)
_IN_QUOTES = {
    '"': str.maketrans({**_ESCAPES, "\n": "&#10;", "\t": "&#9;", '"': "&quot;"}),
    "'": str.maketrans({**_ESCAPES, "\n": "&#10;", "\t": "&#9;", "'": "&apos;"}),
}

_TAGS: dict[Group, tuple[str, ...]] = {
    "tilesets": ("tileset",),
    "layers": ("layer", "objectgroup", "imagelayer", "group"),
    "objects": ("object",),
    "properties": ("property",),
    "chunks": ("chunk",),
}
_WRAPPERS: dict[Group, str] = {"properties": "properties", "chunks": "data"}
_GROUPED = {tag for tags in _TAGS.values() for tag in tags} | set(_WRAPPERS.values())
# Where Tiled writes things, so that what we add stands where it would put it.
_FIRST_ELEMENTS = ("editorsettings", "properties", "tileset")
_ATTRIBUTE_ORDER = (
    *("version", "tiledversion", "orientation", "renderorder", "color", "draworder", "firstgid"),
    *("source", "id", "template", "name", "type", "class", "propertytype", "value", "gid", "x"),
    *("y", "width", "height", "tilewidth", "tileheight", "infinite", "backgroundcolor"),
    *("nextlayerid", "nextobjectid", "rotation", "visible", "locked", "opacity", "encoding"),
)


class _Element(NamedTuple):
    tag: str
    attributes: str  # all between the tag's name and its `>` or `/>`
    content: Sequence[Item]  # comments and text are nameless
    closing: str  # the end tag with the space before it; none after `/>`


class XmlNode(Node):
    @classmethod
    def root_of(cls, text: str) -> tuple[str, Self, str]:
        """The outermost element, between the text before it and after it."""
        prologue = _PROLOGUE.match(text)
        start = prologue.end() if prologue else 0
        span = Span(text, start, _end_of(text, _start_tag(text, start)))
        plain = cls(span, Style("", "", ""), "")
        margin = margin_after(plain._element.content[0].lead, "") if plain._element.content else ""
        indent = margin.lstrip("\r\n")
        newline = margin.removesuffix(indent) if plain._element.content else "\n"
        style = Style(
            newline, indent if margin else " " * len(newline), plain.field("version") or ""
        )
        return text[:start], cls(span, style, newline), text[span.end :]

    @cached_property
    def _element(self) -> _Element:
        assert self._span
        source, start, end = self._span
        opening = _start_tag(source, start)
        tag, attributes, is_empty = opening.groups()
        if is_empty:
            return _Element(tag, attributes, (), "")
        content, position = [], opening.end()
        while found := _CONTENT.match(source, position, end):
            lead, name = found[1], found[2]
            if name:
                position = found.end() if found[4] else _end_of(source, found, name)
                margin = margin_after(lead, self.margin)
                child = type(self)(Span(source, found.end(1), position), self.style, margin)
                content.append(Item(lead, name, "", child))
            else:
                position = found.end()
                content.append(Item(lead, "", "", source[found.end(1) : position]))
        return _Element(tag, attributes, content, source[position:end])

    @property
    def tag(self) -> str:
        return self._opening()[0]

    def _opening(self) -> tuple[str, str]:
        """Its tag and attributes, without cutting up what may be a million cells."""
        if self._span is None:
            return self._element.tag, self._element.attributes
        opening = _start_tag(self._span.source, self._span.start)
        return opening[1], opening[2]

    def _joined(self) -> str:
        tag, attributes, content, closing = self._element
        return (
            f"<{tag}{attributes}>{joined(content)}{closing}" if closing else f"<{tag}{attributes}/>"
        )

    def _as(self, element: _Element) -> Self:
        node = self._edited()
        node._element = element
        return node

    def _with_content(self, content: Sequence[Item]) -> Self:
        element = self._element
        closing = element.closing or f"{self.margin}</{element.tag}>"
        if not content and (element.content or not element.closing):
            closing = ""
        return self._as(element._replace(content=content, closing=closing))

    def tree(self) -> Tree:
        if self.tag == "map":
            return parse(self.text.encode())
        outer = parse(f"<group>{self}</group>".encode())
        (tree,) = next(outer[group] for group, tags in _TAGS.items() if self.tag in tags)
        return dict(tree)

    # Fields

    def _attributes(self) -> list[Item]:
        found = _ATTRIBUTE.findall(self._opening()[1])
        return [Item(lead, name, label, value) for lead, label, name, value in found]

    def _others(self) -> Iterator[tuple[str, int]]:
        """A name and an index for each piece of its content that is in no group."""
        seen = Counter[str]()
        for index, item in enumerate(self._element.content):
            if item.name not in _GROUPED:
                name = f"<{item.name}>" if item.name else f"<{str(item.value).removeprefix('<')}"
                seen[name] += 1
                yield (name if seen[name] == 1 else f"{name} {seen[name]}"), index

    def field(self, name: str) -> str | None:
        return next(
            (str(item.value)[1:-1] for item in self._attributes() if item.name == name), None
        )

    def spellings(self) -> dict[str, str]:
        content = self._element.content
        attributes = {item.name: str(item.value) for item in self._attributes()}
        return attributes | {name: str(content[index].value) for name, index in self._others()}

    def with_spellings(self, spellings: Mapping[str, str | None]) -> Self:
        node = self
        for name, spelling in spellings.items():
            if name.startswith("<"):
                node = node._with_other(name, spelling)
            else:
                node = node._with_attribute(name, spelling)
        return node

    def _with_attribute(self, name: str, spelling: str | None) -> Self:
        items = self._attributes()
        names = [item.name for item in items]
        if name in names:
            index = names.index(name)
            items[index : index + 1] = [items[index]._replace(value=spelling)] if spelling else []
        elif spelling:
            lead = items[-1].lead if items else " "
            items.insert(_place_among(names, name), Item(lead, name, f"{name}=", spelling))
        written = self._element.attributes
        space = written[len(written.rstrip()) :]
        return self._as(self._element._replace(attributes=joined(items) + space))

    def _with_other(self, name: str, spelling: str | None) -> Self:
        index = dict(self._others()).get(name)
        if spelling is None:
            return self._with_item(index, "", None)
        if opening := _START_TAG.match(spelling):
            node = type(self)(Span.of(spelling), self.style, self._inner_margin())
            return self._with_item(index, opening[1], node)
        return self._with_item(index, "", spelling)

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
            else:
                node = node._with_attribute(
                    name, None if value is None else node._quoted(name, value)
                )
        return node

    def _quoted(self, name: str, value: object) -> str:
        """In the quotes that the attribute has, or else that its neighbours have."""
        quotes = {item.name: str(item.value)[0] for item in self._attributes()}
        quote = quotes.get(name) or next(iter(quotes.values()), '"')
        if isinstance(value, int | float | Decimal):
            value = spelled_number(int(value) if isinstance(value, bool) else value)
        return quote + _checked(str(value)).translate(_IN_QUOTES[quote]) + quote

    def with_words(self, text: str) -> Self:
        """With this text as all its content."""
        escaped = _checked(text).translate(_IN_TEXT).replace("\n", self.style.newline or "\n")
        return self._with_raw_content(escaped)

    def _with_raw_content(self, text: str) -> Self:
        tag, attributes = self._opening()
        closing = f"</{tag}>" if text else ""
        return self._as(
            _Element(tag, attributes, [Item("", "", "", text)] if text else [], closing)
        )

    def _index_of(self, tag: str) -> int | None:
        """Of several, the last is the one that is read."""
        indexes = [index for index, item in enumerate(self._element.content) if item.name == tag]
        return indexes[-1] if indexes else None

    def inner(self, name: str) -> Self | None:
        index = self._index_of(name)
        node = None if index is None else self._element.content[index].value
        return node if isinstance(node, type(self)) else None

    def with_inner(self, name: str, node: Node | None) -> Self:
        return self._with_item(self._index_of(name), name, node)

    def _with_item(self, index: int | None, tag: str, value: Node | str | None) -> Self:
        content = list(self._element.content)
        if index is not None:
            content[index : index + 1] = [content[index]._replace(value=value)] if value else []
        elif value:
            content.insert(self._place_for(tag), self._new_item(tag, value))
        return self._with_content(content)

    def _place_for(self, tag: str) -> int:
        content = self._element.content
        if tag not in _FIRST_ELEMENTS:
            return len(content)
        earlier = _FIRST_ELEMENTS[: _FIRST_ELEMENTS.index(tag)]
        return max(
            (place for place, item in enumerate(content, 1) if item.name in earlier), default=0
        )

    def _inner_margin(self) -> str:
        leads = (item.lead for item in self._element.content if item.name)
        return margin_after(next(leads, self.margin + self.style.indent), "")

    def _new_item(self, tag: str, value: Node | str) -> Item:
        margin = self._inner_margin()
        if isinstance(value, XmlNode):
            value = value._indented(margin, self.style)
        return Item(margin, tag, "", value)

    def _indented(self, margin: str, style: Style) -> Self:
        """Only the space between elements changes, since that within text is the user's."""
        if (margin, style) == (self.margin, self.style):
            return self
        node = type(self)(Span.of(self.text), style, margin)
        if self.tag == "data" or not any(item.name for item in self._element.content):
            return node
        empty = node._as(self._element._replace(content=(), closing=""))
        return empty._with_content(
            [empty._new_item(item.name, item.value) for item in self._element.content]
        )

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
        is_needed = wrapper._element.content or group == "chunks"
        return self.with_inner(tag, wrapper if is_needed else None)

    def _with_members(self, tags: Sequence[str], nodes: Sequence[Node]) -> Self:
        """What stands between two members goes with the later one, or the next that is kept."""
        content = self._element.content
        places = [index for index, item in enumerate(content) if item.name in tags]
        first = places[0] if places else self._place_for(tags[0])
        after = places[-1] + 1 if places else first
        kept = {node._first or node for node in nodes}
        stretches: dict[Node, tuple[Sequence[Item], Item]] = {}
        between: list[Item] = []
        for item in content[first:after]:
            if item.name not in tags or isinstance(item.value, str):
                between.append(item)
            elif (original := item.value._first or item.value) in kept:
                stretches[original] = between, item
                between = []
        members: list[Item] = []
        for node in nodes:
            if stretch := stretches.pop(node._first or node, None):
                before, item = stretch
                members += before
                members.append(item if item.value is node else item._replace(value=node))
            else:
                assert isinstance(node, XmlNode)
                members.append(self._new_item(node.tag, node))
        return self._with_content([*content[:first], *members, *between, *content[after:]])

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

    def _blank(self, tag: str) -> Self:
        return type(self)(Span.of(f"<{tag}/>"), self.style, self._inner_margin())

    # Tile data

    @property
    def data(self) -> str:
        if self.tag == "layer":
            return holder.data if (holder := self.inner("data")) else ""
        text = self.text
        opening = _start_tag(text, 0)
        return "" if opening[3] else text[opening.end() : text.rindex("<")]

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


def _start_tag(source: str, position: int) -> re.Match[str]:
    opening = _START_TAG.match(source, position)
    assert opening
    return opening


def _end_of(source: str, opening: re.Match[str], tag: str = "") -> int:
    """Where the element ends whose start tag ends where `opening` does."""
    if opening[0].endswith("/>"):
        return opening.end()
    depth = 1
    for found in _tags_named(tag or opening[1]).finditer(source, opening.end()):
        if found["opens"]:
            depth += 1
        elif found["closes"]:
            depth -= 1
        if not depth:
            break
    return found.end()


@lru_cache(maxsize=64)
def _tags_named(tag: str) -> re.Pattern[str]:
    name = re.escape(tag)
    opens, closes = rf"{name}(?=[\s>]){_ATTRIBUTES}>", rf"/{name}\s*>"
    return re.compile(rf"<(?:(?P<closes>{closes})|(?P<opens>{opens})|{_ASIDE})", re.DOTALL)


def _place_among(names: Sequence[str], name: str) -> int:
    if name not in _ATTRIBUTE_ORDER:
        return len(names)
    earlier = _ATTRIBUTE_ORDER[: _ATTRIBUTE_ORDER.index(name)]
    return max((place for place, other in enumerate(names, 1) if other in earlier), default=0)


def _checked(text: str) -> str:
    if found := _NOT_IN_XML.search(text):
        raise EditorError(f"a TMX file can't hold the character U+{ord(found[0]):04X}")
    return text
