"""An XML element cut into its content, and edits of that which keep the file's layout."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from . import xml_attributes
from .nodes import Item, Node, Span, Style, margin_after, with_each_node
from .xml_spans import pieces_of, start_tag

_FIRST_ELEMENTS = ("editorsettings", "properties", "tileset")  # in Tiled's order


class _Content(NamedTuple):
    tag: str
    attributes: str  # all between the tag's name and its `>` or `/>`
    content: Sequence[Item]  # comments and text are nameless
    closing: str  # the end tag with the space before it; none after `/>`


class XmlElement(Node):
    """The part of `XmlNode` that knows nothing of groups, fields or tiles."""

    @cached_property
    def _element(self) -> _Content:
        assert self._span
        source, start, end = self._span
        opening = start_tag(source, start)
        content, position = [], opening.end()
        for lead, name, span in pieces_of(source, position, end):
            position = span.end
            if name:
                child = type(self)(span, self.style, margin_after(lead, self.margin))
                content.append(Item(lead, name, "", child))
            else:
                content.append(Item(lead, "", "", source[span.start : position]))
        return _Content(opening["tag"], opening["attributes"], content, source[position:end])

    @property
    def tag(self) -> str:
        tag, _ = self._opening()
        return tag

    def _opening(self) -> tuple[str, str]:
        """Its tag and attributes, without cutting up what may be a million cells."""
        if self._span is None:
            return self._element.tag, self._element.attributes
        opening = start_tag(self._span.source, self._span.start)
        return opening["tag"], opening["attributes"]

    def _outline(self) -> tuple[str, Sequence[Item], str]:
        tag, attributes, content, closing = self._element
        return f"<{tag}{attributes}{'>' if closing else '/>'}", content, closing

    def _as(self, element: _Content) -> Self:
        node = self._edited()
        node._element = element
        return node

    def _blank(self, tag: str) -> Self:
        return type(self)(Span.of(f"<{tag}/>"), self.style, self._inner_margin())

    def _inner_margin(self) -> str:
        leads = (item.lead for item in self._element.content if item.name)
        return margin_after(next(leads, self.margin + self.style.indent), "")

    def _with_attribute(self, name: str, spelling: str | None) -> Self:
        attributes = xml_attributes.with_spelling(self._element.attributes, name, spelling)
        return self._as(self._element._replace(attributes=attributes))

    def _with_content(self, content: Sequence[Item]) -> Self:
        element, first = self._element, self.original._element
        if content:
            filled = element if element.content else first
            own_closing = filled.closing if filled.content else ""
            closing = own_closing or f"{self.margin}</{element.tag}>"
        else:
            closing = "" if first.content else first.closing
        return self._as(element._replace(content=content, closing=closing))

    def _with_raw_content(self, text: str) -> Self:
        tag, attributes = self._opening()
        content, closing = ([Item("", "", "", text)], f"</{tag}>") if text else ([], "")
        return self._as(_Content(tag, attributes, content, closing))

    def _index_of(self, tag: str) -> int | None:
        """Of several, the last is the one that is read."""
        indexes = [index for index, item in enumerate(self._element.content) if item.name == tag]
        return indexes[-1] if indexes else None

    def with_each_element(self, change: Callable[[Self], Self]) -> Self:
        """The same node, if `change` gives every child element back."""
        content = with_each_node(self._element.content, type(self), lambda _, at: change(at))
        return self if content is self._element.content else self._with_content(content)

    def _with_item(self, index: int | None, tag: str, value: Node | str | None) -> Self:
        content = list(self._element.content)
        if index is not None:
            content[index : index + 1] = [content[index]._replace(value=value)] if value else []
        elif value:
            content.insert(self._place_for(tag), self._new_item(value))
        return self._with_content(content)

    def _place_for(self, tag: str) -> int:
        tags = [item.name for item in self._element.content]
        return xml_attributes.place_among(tags, tag, _FIRST_ELEMENTS)

    def _new_item(self, value: Node | str) -> Item:
        margin = self._inner_margin()
        if isinstance(value, XmlElement):
            return Item(margin, value.tag, "", value._indented(margin, self.style))
        return Item(margin, "", "", value)

    def _indented(self, margin: str, style: Style) -> Self:
        """Only the space between elements changes, since that within text is the user's."""
        if (margin, style) == (self.margin, self.style):
            return self
        node = type(self)(Span.of(self.text), style, margin)
        if self.tag == "data" or not any(item.name for item in self._element.content):
            return node
        empty = node._as(self._element._replace(content=(), closing=""))
        content = [empty._new_item(item.value) for item in self._element.content]
        return node._as(self._element._replace(content=content, closing=f"{margin}</{self.tag}>"))

    @cached_property
    def _places(self) -> dict[tuple[str, ...], list[int]]:
        """Where the members of each group stand in its content."""
        return {}

    def _with_members(self, tags: tuple[str, ...], nodes: Sequence[Node]) -> Self:
        content = self._element.content
        if tags not in self._places:
            self._places[tags] = [index for index, item in enumerate(content) if item.name in tags]
        places = self._places[tags]
        first = places[0] if places else self._place_for(tags[0])
        after = places[-1] + 1 if places else first
        members = self._items_for(nodes, self._new_item)
        if len(places) < after - first:
            members = _with_asides(members, content[first:after], tags)
        return self._with_content([*content[:first], *members, *content[after:]])


def _with_asides(members: Sequence[Item], old: Sequence[Item], tags: Sequence[str]) -> list[Item]:
    """What stood between two members goes with the later one, or the next that is kept."""
    kept = set(map(_original, members))
    before: dict[object, list[Item]] = {}
    asides: list[Item] = []
    for item in old:
        if item.name not in tags:
            asides.append(item)
        elif _original(item) in kept:
            before[_original(item)], asides = asides, []
    return [
        item for member in members for item in (*before.pop(_original(member), ()), member)
    ] + asides


def _original(item: Item) -> object:
    return item.value.original if isinstance(item.value, Node) else item.value
