"""A part of a map's text, XML or JSON, that can be edited with all else left as it is written.

A node is immutable. One that hasn't been edited is only a span of the file, cut up on demand.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple, Self

from tui_editor.core.base.sequences import Mapper
from tui_editor.core.tiled.parsing import Tree

Group = Literal["tilesets", "layers", "objects", "properties", "items", "chunks"]
Tag = Literal[
    "tileset", "image", "layer", "objectgroup", "group", "object", "property", "item", "chunk"
]
Fields = Mapping[str, object]  # by their names in JSON; None stands for a field that is absent
_TINY = Decimal("0.0001")
_MANY_ITEMS = 100


class Style(NamedTuple):
    """How a file is laid out, so that what is added looks like the rest."""

    newline: str  # none in a file of one line
    indent: str
    version: str  # of Tiled's format, as the map states it
    quote: str = '"'
    colon: str = ":"
    escapes_slashes: bool = False
    escapes_letters: bool = False  # those beyond ASCII
    is_tileds_json: bool = False  # which is indented as no other is


class Span(NamedTuple):
    source: str
    start: int
    end: int

    @classmethod
    def of(cls, text: str) -> Span:
        return cls(text, 0, len(text))


class Item(NamedTuple):
    """One attribute, member or child of a node."""

    lead: str  # the space, and any comma, since the one before
    name: str
    label: str  # its name as written, up to its value
    value: Node | str

    def pieces(self) -> list[str]:
        lead, _, label, value = self
        return [lead, label, value] if isinstance(value, str) else [lead, label, *value.pieces()]


class Node(ABC):
    def __init__(self, span: Span | None, style: Style, margin: str) -> None:
        self._span = span  # None once it is edited
        self.style = style
        self.margin = margin  # the line break and indentation that it stands after
        self._first: Self | None = None

    @property
    def original(self) -> Self:
        """The node that it was before any edit, which stands for its place in its parent."""
        return self._first or self

    def __str__(self) -> str:
        return "".join(self.pieces())

    def pieces(self) -> list[str]:
        """Its text in pieces, so that a large layer's isn't joined again at each level."""
        if self._span:
            source, start, end = self._span
            return [source[start:end]]
        before, items, after = self._outline()
        if len(items) < _MANY_ITEMS:
            return [before, *chain.from_iterable(map(Item.pieces, items)), after]
        texts = self.original._item_texts.map(lambda item: "".join(item.pieces()), items)
        return [before, "".join(texts), after]

    @cached_property
    def _item_texts(self) -> Mapper[Item, str]:
        return Mapper()

    @property
    def text(self) -> str:
        return str(self)

    def afresh(self) -> Self:
        """The same text with no past, as for a copy."""
        return type(self)(Span.of(self.text), self.style, self.margin)

    def _edited(self) -> Self:
        """An empty node to take its place, for a subclass to fill."""
        node = type(self)(None, self.style, self.margin)
        node._first = self.original
        return node

    @abstractmethod
    def _outline(self) -> tuple[str, Sequence[Item], str]:
        """Its items, between the text before them and after them."""

    @cached_property
    def _items_by_node(self) -> dict[Node, Item]:
        _, items, _ = self._outline()
        return {item.value.original: item for item in items if isinstance(item.value, Node)}

    def _items_for(self, nodes: Sequence[Node], new_item: Callable[[Node], Item]) -> Sequence[Item]:
        """Its own children keep the space before them, edited or not."""

        def item_for(node: Node) -> Item:
            if not (known := self._items_by_node.get(node.original)):
                return new_item(node)
            return known if known.value is node else known._replace(value=node)

        return self._member_items.map(item_for, tuple(nodes))

    @cached_property
    def _member_items(self) -> Mapper[Node, Item]:
        return Mapper()

    @abstractmethod
    def tree(self) -> Tree:
        """What it means, as `tiled.parsing` reads it."""

    # Fields

    @abstractmethod
    def spellings(self) -> dict[str, str]:
        """The exact text of all that it holds but groups and tile data, known to us or not.

        In XML, a child element is named as `<polygon>`, and a comment by its own text.
        """

    @abstractmethod
    def with_spellings(self, spellings: Mapping[str, str | None]) -> Self: ...

    @abstractmethod
    def with_fields(self, fields: Fields) -> Self: ...

    def field(self, name: str) -> str | None:
        """A number or a plain word as it is written, without quotes."""
        spelling = self.spellings().get(name)
        return None if spelling is None else spelling.strip("\"'")

    @abstractmethod
    def inner(self, name: str) -> Self | None:
        """The child element, or the object or list, of this name."""

    @abstractmethod
    def with_inner(self, name: str, node: Node | None) -> Self: ...

    # Groups

    @abstractmethod
    def children(self, group: Group) -> Sequence[Self]: ...

    @abstractmethod
    def with_children(self, group: Group, nodes: Sequence[Node]) -> Self:
        """Comments among them stay, and nodes from elsewhere are indented to fit."""

    @abstractmethod
    def new(self, tag: Tag, fields: Fields) -> Self:
        """A node in this one's form and style, with whatever else Tiled always writes."""

    # The tile data of a layer or a chunk

    @property
    @abstractmethod
    def data(self) -> str:
        """As it is written, with the space, quotes or brackets around it."""

    @abstractmethod
    def with_data(self, text: str) -> Self: ...

    @abstractmethod
    def bare(self) -> Self:
        """Without its layers, objects and tile data, which is quick to read again."""


def with_each_node[N: Node](
    items: Sequence[Item], form: type[N], change: Callable[[str, N], N]
) -> Sequence[Item]:
    """The same sequence, if nothing in it is changed."""
    changed = [
        item._replace(value=change(item.name, item.value)) if isinstance(item.value, form) else item
        for item in items
    ]
    return items if changed == list(items) else changed


def margin_after(lead: str, otherwise: str) -> str:
    """The last line break of some space, with the indentation that follows it."""
    start = max(lead.rfind("\n"), lead.rfind("\r"))
    if start < 0:
        return otherwise
    return lead[start - 1 :] if lead.endswith("\r\n", 0, start + 1) else lead[start:]


def spelled_number(number: float | Decimal) -> str:
    """A decimal keeps its places. Only a tiny one has an exponent, as Tiled gave it one."""
    if isinstance(number, Decimal) and 0 < abs(number) < _TINY:
        digits, _, exponent = format(number, "e").partition("e-")
        return f"{digits}e-{exponent:0>2}"
    exact = number if isinstance(number, Decimal) else Decimal(repr(number)).normalize()
    return format(exact if exact else abs(exact), "f")
