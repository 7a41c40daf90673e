"""Edits to one screen. Each gives a new screen."""

from collections.abc import Callable, Iterable, Mapping

from tui_editor.core.stage.model.screen import Placed, Screen


def added(screen: Screen, more: Screen) -> Screen:
    """Put things in front, in their order."""
    return Screen(screen.boxes + more.boxes, screen.objects + more.objects)


def picked(screen: Screen, box_rows: Iterable[int], object_rows: Iterable[int]) -> Screen:
    """Only these rows, in this order."""
    return Screen(
        tuple(screen.boxes[row] for row in box_rows),
        tuple(screen.objects[row] for row in object_rows),
    )


def removed(screen: Screen, box_rows: Iterable[int], object_rows: Iterable[int]) -> Screen:
    boxes_kept = set(range(len(screen.boxes))).difference(box_rows)
    objects_kept = set(range(len(screen.objects))).difference(object_rows)
    return picked(screen, sorted(boxes_kept), sorted(objects_kept))


def shifted(screen: Screen, dx: int, dy: int) -> Screen:
    if not dx and not dy:
        return screen
    return Screen(
        tuple(box.moved(dx, dy) for box in screen.boxes),
        tuple(placed.moved(dx, dy) for placed in screen.objects),
    )


def changed(screen: Screen, rows: Iterable[int], change: Callable[[Placed], Placed]) -> Screen:
    objects = list(screen.objects)
    for row in rows:
        objects[row] = change(objects[row])
    return screen._replace(objects=tuple(objects))


def retyped(screen: Screen, numbers: Mapping[int, int], rows: Iterable[int]) -> Screen:
    matching = [row for row in rows if screen.objects[row].type in numbers]
    return changed(screen, matching, lambda placed: placed.retyped(numbers[placed.type]))
