"""Edits to one screen. Each gives a new screen."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import accumulate
from typing import Literal, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect, Side
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import Placed, Screen

Alignment = Literal["left", "right", "top", "bottom", "centre", "middle"]
Stacking = Literal["raise", "lower", "front", "back"]


class Thing(NamedTuple):
    """An object or a box, by its row on the screen."""

    is_object: bool
    row: int

    @property
    def pick_line(self) -> str:
        """The command that goes to it."""
        return f"pick {'object' if self.is_object else 'box'} {self.row + 1}"


Things = Collection[Thing]


class Clip(NamedTuple):
    """Copied things, with their top left at 0,0, and the names that their types had."""

    screen: Screen
    names: Mapping[int, str]

    def for_stage(self, manifest: Manifest) -> Screen:
        """Numbers mean other things in other stages, so objects are matched by name."""
        numbers = {}
        for number, name in self.names.items():
            try:
                same = manifest.name_of(number) == name
                numbers[number] = number if same else manifest.number_of(name)
            except EditorError:
                raise EditorError(f"this stage has no '{name}'; add it with 'object-add'") from None
        return retyped(self.screen, numbers, range(self.screen.key))


def every_thing(screen: Screen) -> list[Thing]:
    objects = [Thing(True, row) for row in range(len(screen.objects))]
    return objects + [Thing(False, row) for row in range(len(screen.boxes))]


def rows_of(things: Iterable[Thing], *, objects: bool) -> list[int]:
    return sorted(row for is_object, row in things if is_object == objects)


def area_of(screen: Screen, thing: Thing, directory: Directory) -> Rect:
    """Where a thing is stored, whatever its drift."""
    if not thing.is_object:
        return screen.boxes[thing.row]
    kind, x, y, _ = screen.objects[thing.row]
    return Rect(x, y, *directory[kind].size)


def added(screen: Screen, more: Screen) -> tuple[Screen, frozenset[Thing]]:
    """Put things in front, in their order. Also gives the new things."""
    new = frozenset(
        Thing(is_object, row + len(screen.objects if is_object else screen.boxes))
        for is_object, row in every_thing(more)
    )
    return Screen(screen.boxes + more.boxes, screen.objects + more.objects), new


def removed(screen: Screen, things: Things) -> Screen:
    return picked(screen, set(every_thing(screen)).difference(things))


def picked(screen: Screen, things: Things) -> Screen:
    """Only these things, in their stacking order."""
    return Screen(
        tuple(screen.boxes[row] for row in rows_of(things, objects=False)),
        tuple(screen.objects[row] for row in rows_of(things, objects=True)),
    )


def moved(screen: Screen, shifts: Mapping[Thing, Point]) -> Screen:
    boxes, objects = list(screen.boxes), list(screen.objects)
    for (is_object, row), (dx, dy) in shifts.items():
        if is_object:
            kind, x, y, start = objects[row]
            objects[row] = Placed(kind, x + dx, y + dy, start)
        else:
            boxes[row] = boxes[row].moved(dx, dy)
    return Screen(tuple(boxes), tuple(objects))


def shifted(screen: Screen, dx: int, dy: int) -> Screen:
    return moved(screen, dict.fromkeys(every_thing(screen), (dx, dy)))


def changed(screen: Screen, rows: Iterable[int], change: Callable[[Placed], Placed]) -> Screen:
    objects = list(screen.objects)
    for row in rows:
        objects[row] = change(objects[row])
    return screen._replace(objects=tuple(objects))


def retyped(screen: Screen, numbers: Mapping[int, int], rows: Iterable[int]) -> Screen:
    matching = [row for row in rows if screen.objects[row].type in numbers]
    return changed(screen, matching, lambda placed: Placed(numbers[placed.type], *placed[1:]))


def restacked(screen: Screen, rows: Collection[int], places: int) -> tuple[Screen, dict[int, int]]:
    """Take objects past so many others, towards the front. Also gives each old row's new one."""
    chosen = set(rows)
    others_before = list(accumulate((row not in chosen for row in range(screen.key)), initial=0))

    def rank(row: int) -> tuple[int, bool]:
        return others_before[row] + places * (row in chosen), row not in chosen

    order = sorted(range(screen.key), key=rank)
    objects = tuple(screen.objects[row] for row in order)
    return screen._replace(objects=objects), {old: new for new, old in enumerate(order)}


def alignment_shifts(areas: Mapping[Thing, Rect], to: Alignment) -> dict[Thing, Point]:
    def line(area: Rect) -> int:
        return {
            "left": area.x,
            "right": area.right,
            "centre": area.x + area.width // 2,
            "top": area.y,
            "bottom": area.bottom,
            "middle": area.y + area.height // 2,
        }[to]

    goal, across = line(Rect.union(areas.values())), to in ("left", "right", "centre")
    return {thing: _along(goal - line(area), across) for thing, area in areas.items()}


def distribution_shifts(areas: Mapping[Thing, Rect], across: bool) -> dict[Thing, Point]:
    """Leave equal gaps between things; the first and the last stay."""
    spans = sorted(
        (area.x, area.width, thing) if across else (area.y, area.height, thing)
        for thing, area in areas.items()
    )
    start, end = spans[0][0], spans[-1][0] + spans[-1][1]
    slack = end - start - sum(length for _, length, _ in spans)
    shifts = {}
    for index, (at, length, thing) in enumerate(spans):
        shifts[thing] = _along(start + round(slack * index / (len(spans) - 1)) - at, across)
        start += length
    return shifts


def _along(distance: int, across: bool) -> Point:
    return (distance, 0) if across else (0, distance)


def with_edge_moved(box: Rect, side: Side, pixels: int) -> Rect:
    """Move one edge right or down; a negative number is left or up."""
    x, y, width, height = box
    return {
        "left": Rect(x + pixels, y, width - pixels, height),
        "right": Rect(x, y, width + pixels, height),
        "top": Rect(x, y + pixels, width, height - pixels),
        "bottom": Rect(x, y, width, height + pixels),
    }[side]


def require_area(box: Rect) -> Rect:
    if box.width < 1 or box.height < 1:
        raise EditorError("a box is at least one pixel wide and high")
    return box
