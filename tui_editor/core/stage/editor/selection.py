"""Which things are where on the screen in view, and which a command works on."""

from collections.abc import Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.memo import last_result
from tui_editor.core.base.text import plural
from tui_editor.core.stage.changes.edits import Thing, Things, rows_of
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.foregrounds import is_foreground
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import Placed, Screen

from .view import StageContext

_Edges = tuple[int, int, int, int]


def screen_of(context: StageContext) -> Screen:
    """The screen in view, for editing. A damaged one is refused."""
    if damage := context.document.damage(context.view.screen):
        raise EditorError(f"{damage}; mend the file, or use 'clear-screen --force'")
    return context.document.screen(context.view.screen)


def put_screen(context: StageContext, screen: Screen) -> None:
    context.document = context.document.with_screen(context.view.screen, screen)


def drawn_area(placed: Placed, directory: Directory, tick: int) -> Rect:
    sprite = directory[placed.type]
    dx, dy = sprite.offset_at((placed.start + tick) % sprite.period)
    return Rect(placed.x + dx, placed.y + dy, *sprite.size)


def seen_area(context: StageContext, thing: Thing) -> Rect:
    screen = context.document.visible(context.view.screen)
    if not thing.is_object:
        return screen.boxes[thing.row]
    return drawn_area(screen.objects[thing.row], context.document.directory, context.view.tick)


def things_in(context: StageContext, area: Rect) -> list[Thing]:
    """The visible things that touch an area. A foreground joins others only if wholly inside."""
    things, foregrounds = _touched(context, area)
    inside = [one for one in foregrounds if Rect.union([area, seen_area(context, one)]) == area]
    return things + inside if things else foregrounds


def _touched(context: StageContext, area: Rect) -> tuple[list[Thing], list[Thing]]:
    """Objects from the front, then boxes from the smallest; and apart from them, foregrounds.

    During play, objects count as being where they were when it began, so that they can be hit.
    """
    view, stage = context.view, context.document
    tick = view.tick if view.playing_since is None else view.playing_since
    return _touching(stage.visible(view.screen), stage.directory, tick, view.hidden, area)


@last_result
def _touching(
    screen: Screen, directory: Directory, tick: int, hidden: frozenset[str], area: Rect
) -> tuple[list[Thing], list[Thing]]:
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    objects = () if "objects" in hidden else _edges(screen.objects, directory, tick)
    rows = [
        row
        for row, (x1, y1, x2, y2) in enumerate(objects)
        if x1 < right and left < x2 and y1 < bottom and top < y2
    ]
    boxes = sorted(
        (width * height, -row)
        for row, (x, y, width, height) in enumerate(() if "boxes" in hidden else screen.boxes)
        if x < right and left < x + width and y < bottom and top < y + height
    )
    things, foregrounds = [], []
    for row in reversed(rows):
        placed = screen.objects[row]
        if not is_foreground(directory[placed.type].name):
            things.append(Thing(True, row))
        elif _draws_in(area, placed, directory, tick):
            foregrounds.append(Thing(True, row))
    return things + [Thing(False, -row) for _, row in boxes], foregrounds


def _draws_in(area: Rect, placed: Placed, directory: Directory, tick: int) -> bool:
    x, y, width, height = drawn_area(placed, directory, tick)
    part = area.moved(-x, -y)
    edges = (max(part.x, 0), max(part.y, 0), min(part.right, width), min(part.bottom, height))
    return any(frame.crop(edges).getbbox() for frame in directory[placed.type].frames)


@last_result
def _edges(objects: Sequence[Placed], directory: Directory, tick: int) -> list[_Edges]:
    shapes = {
        (kind, start): drawn_area(Placed(kind, 0, 0, start), directory, tick)
        for kind, start in {(kind, start) for kind, _, _, start in objects}
    }
    return [
        (x + dx, y + dy, x + dx + width, y + dy + height)
        for kind, x, y, start in objects
        for dx, dy, width, height in (shapes[kind, start],)
    ]


def at_cursor(context: StageContext) -> list[Thing]:
    things, foregrounds = _touched(
        context, Rect(*context.view.cursor, context.view.stride, context.view.stride)
    )
    return things + foregrounds


def under_cursor(context: StageContext) -> Thing | None:
    return context.view.focus or next(iter(at_cursor(context)), None)


def chosen(context: StageContext) -> frozenset[Thing]:
    """What a command works on: the selection, or else the thing under the cursor."""
    screen_of(context)
    view = context.view
    if view.page != "screen":
        raise EditorError("this works on a screen's things; go back to the screen first")
    if view.floating:
        raise EditorError("put the paste down first, or cancel it")
    things = view.selection.union(things_in(context, view.band)) if view.band else view.selection
    if not things and (thing := under_cursor(context)):
        context.view = view._replace(focus=thing)  # so that it stays the one, wherever it moves
        return frozenset({thing})
    if not things:
        raise EditorError("there is nothing here; put the cursor on an object or a box")
    context.view = view._replace(selection=things, anchor=None)
    return things


@last_result
def in_order(things: frozenset[Thing]) -> list[Thing]:
    return sorted(things)


def chosen_rows(context: StageContext, *, objects: bool) -> list[int]:
    if not (rows := rows_of(chosen(context), objects=objects)):
        raise EditorError(f"this works on {'objects' if objects else 'boxes'}; none is selected")
    return rows


def described(screen: Screen, manifest: Manifest, thing: Thing) -> str:
    if not thing.is_object:
        return "box {},{} {}×{}".format(*screen.boxes[thing.row])
    kind, x, y, start = screen.objects[thing.row]
    return f"{manifest.name_of(kind)} at {x},{y}" + (f", start {start}" if start else "")


def named(context: StageContext, things: Things) -> str:
    """`candle`, `box`, or `2 objects and 1 box`."""
    objects, boxes = rows_of(things, objects=True), rows_of(things, objects=False)
    if len(things) == 1:
        kinds = [screen_of(context).objects[row].type for row in objects]
        return context.document.manifest.name_of(*kinds) if kinds else "box"
    counts = ((len(objects), "object"), (len(boxes), "box"))
    return " and ".join(plural(count, noun) for count, noun in counts if count)
