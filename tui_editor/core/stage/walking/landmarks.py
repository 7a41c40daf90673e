"""What a walker goes to: things with names, doors, and boxes that are triggers."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.stage.model.door_ends import door_target, meant_by
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import Box, Placed, have_data

from .rules import Body, area_of_body
from .starts import body_at
from .terrain import StageTerrain

START = "start"


class Landmark(NamedTuple):
    screen: int
    layer: Literal["box", "object"]
    row: int  # from 0
    name: str
    sort: str  # its type's name, or a box's class
    area: Rect  # on its screen; an object's is where it is stored, whatever its drift
    holds_up: bool  # it is a box to stand on
    touch: Rect | None  # the positions at which the walker touches it
    to: str  # the name that it leads to, if it is a door
    is_wanted: bool  # false where its `reach` property says that nobody need get there

    @property
    def label(self) -> str:
        return self.name or self.sort

    @property
    def place(self) -> str:
        return f"{self.sort} on screen {self.screen} at {self.area.x},{self.area.y}"


class Landmarks:
    """A screen is read when it is first asked about."""

    def __init__(self, terrain: StageTerrain) -> None:
        self._terrain = terrain
        types = terrain.manifest.objects
        self._notable_types = {
            number
            for number, entry in types.items()
            if door_target(entry.properties) or folded(entry.name) == START
        }
        self.on_screen = cache(self._read_screen)
        self._names_on = cache(self._read_names)

    def everywhere(self) -> Iterator[Landmark]:
        for number in self._used_screens:
            yield from self.on_screen(number)

    def named(self, name: str, other_than: Landmark | None = None) -> Landmark | None:
        """They are tried by screen, and then boxes before objects."""
        key = folded(name)
        namesakes = (
            landmark
            for number in self._used_screens
            for landmark in self._names_on(number).get(key, ())
            if landmark != other_than
        )
        return meant_by(name, namesakes, attrgetter("name"))

    def touched_by(self, body: Body) -> list[Landmark]:
        """On each screen, the frontmost first. It may go through any that is a door."""
        terrain = self._terrain
        squares = terrain.squares_under(area_of_body(terrain, body).grown(1))
        numbers = (terrain.manifest.screen_at(*square) for square in squares)
        return [
            landmark
            for number in filter(None, numbers)
            for landmark in reversed(self.on_screen(number))
            if landmark.touch and landmark.touch.holds((body.x, body.y))
        ]

    def beyond(self, door: Landmark) -> Body:
        """Where a door puts the walker. Raises EditorError if it leads nowhere."""
        if found := self.named(door.to, other_than=door):
            return self.body_at(found)
        nothing = "nothing else" if folded(door.name) == folded(door.to) else "nothing"
        raise EditorError(f"{nothing} in the stage is named '{shortened(door.to)}'")

    def require(self, name: str) -> Landmark:
        if found := self.named(name):
            return found
        hint = suggestion(name, (landmark.name for landmark in self.everywhere()))
        raise EditorError(f"nothing in the stage is named '{shortened(name)}'{hint}")

    def start(self) -> Landmark | None:
        """The thing named `start`, or else an object of that type or a box of that class."""
        things = list(self.everywhere())
        named = (thing for thing in things if folded(thing.name) == START)
        of_that_sort = (thing for thing in things if folded(thing.sort) == START)
        return next(chain(named, of_that_sort), None)

    def body_at(self, landmark: Landmark) -> Body:
        """With its feet at the foot of a thing, or on top of a box that would hold it up."""
        area, height = landmark.area, self._terrain.walker.size[1]
        feet = area.y if landmark.holds_up else area.bottom
        middle = area.x + area.width // 2, feet - height + height // 2
        return body_at(self._terrain, landmark.screen, middle)

    @cached_property
    def _used_screens(self) -> list[int]:
        return self._terrain.stage.used_screens()

    def _read_names(self, number: int) -> dict[str, list[Landmark]]:
        names: dict[str, list[Landmark]] = {}
        for landmark in self.on_screen(number):
            if landmark.name:
                names.setdefault(folded(landmark.name), []).append(landmark)
        return names

    def _read_screen(self, number: int) -> list[Landmark]:
        boxes, objects = self._terrain.with_screen_read(number).visible(number)
        role_of = self._terrain.walker.role_of
        found = []
        if have_data(boxes):
            found += [
                self._of_box(number, row, box)
                for row, box in enumerate(boxes)
                if box.data and (box.name or door_target(box.properties) or role_of(box) == "open")
            ]
        if have_data(objects) or self._notable_types:
            found += [
                self._of_object(number, row, placed)
                for row, placed in enumerate(objects)
                if placed.type in self._notable_types
                or (placed.data and (placed.name or door_target(placed.properties)))
            ]
        return found

    def _of_box(self, number: int, row: int, box: Box) -> Landmark:
        walker = self._terrain.walker
        role = walker.role_of(box)
        holds_up = role == "solid" or (role == "ledge" and walker.gravity > 0)
        # To stand on it or lean on it is to touch it.
        touch = self._terrain.positions_meeting(box.area, number)
        touch = touch.grown(1) if touch and holds_up else touch
        sort, own = box.class_name or "box", box.properties
        to, is_wanted = door_target(own), _is_wanted(own)
        return Landmark(
            number, "box", row, box.name, sort, box.area, holds_up, touch, to, is_wanted
        )

    def _of_object(self, number: int, row: int, placed: Placed) -> Landmark:
        terrain = self._terrain
        entry = terrain.manifest.objects.get(placed.type)
        properties = {**(entry.properties if entry else {}), **placed.properties}
        area = Rect(placed.x, placed.y, *terrain.stage.directory[placed.type].size)
        return Landmark(
            number,
            "object",
            row,
            placed.name,
            terrain.manifest.name_of(placed.type),
            area,
            holds_up=False,
            touch=terrain.positions_meeting(area, number),
            to=door_target(properties),
            is_wanted=_is_wanted(properties),
        )


def wholes(things: Iterable[Landmark], manifest: Manifest) -> list[list[Landmark]]:
    """Each thing as its pieces, of which an import makes several where seams cut it.

    They have one name, and meet edge to edge on a seam. The things must be in order of screens.
    """
    found: list[list[Landmark]] = []
    cut_at: dict[tuple[str, Rect], list[Landmark]] = {}
    for thing in things:
        screen = manifest.area_of(thing.screen)
        x, y, width, height = area = thing.area.moved(screen.x, screen.y)
        left, top = Rect(x, y, 0, height), Rect(x, y, width, 0)
        pieces = cut_at.get((thing.name, left)) if x == screen.x else None
        pieces = pieces or (cut_at.get((thing.name, top)) if y == screen.y else None)
        if not pieces:
            found.append(pieces := [])
        pieces.append(thing)
        if area.right == screen.right:
            cut_at[thing.name, left.moved(width, 0)] = pieces
        if area.bottom == screen.bottom:
            cut_at[thing.name, top.moved(0, height)] = pieces
    return found


def _is_wanted(properties: Mapping[str, Any]) -> bool:
    return properties.get("reach") is not False
