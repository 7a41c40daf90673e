"""Layers of things, each with an area: what a kind shows of its document to the scene.

A plane never changes: each edit gives a new one. It may hold tens of thousands of things, so they
are referred to by layer and row, and a `Thing` is built only when one is asked for.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from tui_editor.core.base.geometry import Point, Rect

Edges = tuple[int, int, int, int]  # left, top, and the first column and row beyond


class Thing(NamedTuple):
    area: Rect
    name: str
    class_: str
    properties: Mapping[str, object]
    problem: str = ""  # why it can't be drawn as it should be
    type: str = ""  # what it is made from, for one with no name or class

    @property
    def label(self) -> str:
        return self.name or self.class_ or self.type

    @property
    def words(self) -> tuple[str, ...]:
        """Those that always find it. Some may be empty."""
        return self.name, self.class_


class ThingRef(NamedTuple):
    """Which thing of a plane. Removing or restacking things changes the rows of others."""

    layer: int
    row: int


class ThingLayer(NamedTuple):
    noun: str  # what messages and `pick` call its things; layers may share one
    rows: int
    is_hidden: bool = False
    is_locked: bool = False  # its things are chosen only by name, or by going to them
    can_restack: bool = True  # whether later rows are drawn in front
    can_resize: bool = True
    has_types: bool = True  # whether some of its things are the same as others


class Plane[ClipT](ABC):
    """A clip is things that are on no plane yet, with their top left at 0,0."""

    noun: str  # what messages call any such plane
    title: str  # and this one
    bounds: Rect  # in pixels; things may lie outside it
    is_endless = False  # whether the cursor may go on past the bounds
    layers: Sequence[ThingLayer]  # from the back

    # What is on it

    @abstractmethod
    def thing(self, ref: ThingRef) -> Thing: ...

    def refs(self) -> list[ThingRef]:
        """Every thing, in the order of lists: the front layer's first."""
        return [
            ThingRef(layer, row)
            for layer in self.front_to_back()
            for row in range(self.layers[layer].rows)
        ]

    def front_to_back(self) -> Iterable[int]:
        return reversed(range(len(self.layers)))

    def described(self, ref: ThingRef) -> str:
        thing = self.thing(ref)
        return f"{thing.label} at {thing.area.x},{thing.area.y}"

    def whereabouts(self, refs: Collection[ThingRef]) -> str:
        """What follows these things in a message, if they were gathered from other planes."""
        return ""

    # These are asked of whole layers, so a large plane answers them without building things.

    def area(self, ref: ThingRef) -> Rect:
        return self.thing(ref).area

    def edges(self, layer: int) -> Sequence[Edges]:
        """Where each row is hit. It is asked for at every move of the cursor."""
        areas = (self.area(ThingRef(layer, row)) for row in range(self.layers[layer].rows))
        return [area.edges for area in areas]

    def types(self, layer: int) -> Sequence[Hashable]:
        """A value for each row, which is equal for things of one type."""
        things = (self.thing(ThingRef(layer, row)) for row in range(self.layers[layer].rows))
        return [(thing.name, thing.class_) for thing in things]

    def likeliest(self, refs: list[ThingRef], area: Rect) -> list[ThingRef]:
        """Of things whose edges touch an area, those that do themselves; the likeliest first."""
        return refs

    # A veil is a thing that is large and mostly clear. It is hit last, and only where it draws.

    def veils_among(self, layer: int, rows: Sequence[int]) -> Collection[int]:
        return ()

    def draws_in(self, veil: ThingRef, area: Rect) -> bool:
        return True

    # Edits

    @abstractmethod
    def moved(self, shifts: Mapping[ThingRef, Point]) -> Self: ...

    @abstractmethod
    def resized(self, areas: Mapping[ThingRef, Rect]) -> Self: ...

    @abstractmethod
    def removed(self, refs: Collection[ThingRef]) -> Self: ...

    @abstractmethod
    def restacked(self, layer: int, order: Sequence[int]) -> Self:
        """`order` has the layer's present rows, from what is to be the back."""

    @abstractmethod
    def added(self, clip: ClipT, corner: Point) -> Self:
        """With the clip's things after the last rows of their layers."""

    # A thing may be an outline through some points. A plane that has any supplies all of these.

    def points(self, ref: ThingRef) -> Sequence[Point]:
        return ()

    def with_point_moved(self, ref: ThingRef, index: int, shift: Point) -> Self:
        raise NotImplementedError

    def with_point_added(self, ref: ThingRef, index: int) -> Self:
        """It gets that index, and lies between its neighbours."""
        raise NotImplementedError

    def without_point(self, ref: ThingRef, index: int) -> Self:
        raise NotImplementedError

    # Clips

    @abstractmethod
    def copied(self, refs: Collection[ThingRef], corner: Point) -> object:
        """These things for the clipboard, with `corner` as their 0,0."""

    @abstractmethod
    def clip_from(self, clipboard: object) -> object | None:
        """What any plane copied, to float on this one; None if the clipboard holds something else.

        The context's `admitted` makes it a clip, if it isn't one yet.
        """

    def remark_on(self, clip: ClipT) -> str:
        """What had to change in it, for the message once it is put down."""
        return ""

    @abstractmethod
    def rectangle(self, size: Point) -> ClipT:
        """A new thing that is only an area."""


def added_refs(before: Plane[Any], after: Plane[Any]) -> list[ThingRef]:
    """A plane with nowhere to put them may have gained a layer in front."""
    old_rows = {index: layer.rows for index, layer in enumerate(before.layers)}
    return [
        ThingRef(index, row)
        for index, layer in enumerate(after.layers)
        for row in range(old_rows.get(index, 0), layer.rows)
    ]


def rows_by_layer(refs: Iterable[ThingRef]) -> dict[int, list[int]]:
    """The rows in order, for each layer that has any."""
    found: dict[int, list[int]] = {}
    for layer, row in refs:
        if layer not in found:
            found[layer] = []
        found[layer].append(row)
    return {layer: sorted(rows) for layer, rows in found.items()}
