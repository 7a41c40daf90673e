"""Moving, aligning and stacking things."""

from collections.abc import Mapping
from typing import Literal, get_args

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene import arrangement, words
from tui_editor.core.scene.arrangement import Alignment, Shifts, Way
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import chosen, chosen_rows

from .binding import KEY_MODE

commands = Commands("Arrange", KEY_MODE)

Stacking = Literal["raise", "lower", "front", "back"]


@commands.add("move", arrow_keys("HJKL", "shift+"))
def move(context: AnySceneContext, direction: Direction) -> Reply:
    """Move the selection by the grid."""
    return _move_towards(context, direction, context.scene.stride)


@commands.add("nudge", arrow_keys(modifier="ctrl+"))
def nudge(context: AnySceneContext, direction: Direction) -> Reply:
    """Move the selection by one pixel."""
    return _move_towards(context, direction, (1, 1))


def _move_towards(context: AnySceneContext, direction: Direction, stride: Point) -> Reply:
    (dx, dy), (across, down) = STEPS[direction], stride
    return move_by(context, dx * across * context.count, dy * down * context.count)


@commands.add("move-by")
def move_by(context: AnySceneContext, dx: int, dy: int) -> Reply:
    """Move the selection by so many pixels."""
    message = None
    if not context.scene.is_floating:  # a paste goes with the cursor
        message = _shift(context, dict.fromkeys(chosen(context), (dx, dy)), "Moved")
    x, y = context.scene.cursor
    context.scene = context.scene._replace(cursor=(x + dx, y + dy))
    return message


@commands.add("move-to", "m")
def move_to(context: AnySceneContext, x: int, y: int) -> Reply:
    """Put the selection's top left corner at a pixel."""
    if context.scene.is_floating:
        whole = context.scene.cursor_area
    else:
        whole = Rect.union(_chosen_areas(context).values())
    return move_by(context, x - whole.x, y - whole.y)


@commands.add("snap", "#")
def snap(context: AnySceneContext) -> Reply:
    """Move each selected thing to the nearest grid point."""
    shifts = arrangement.snapping_shifts(_chosen_areas(context), context.scene.grid)
    return _shift(context, shifts, "Snapped")


@commands.add("align", "A")
def align(context: AnySceneContext, alignment: Alignment) -> Reply:
    """Line the selection up; centre is across, middle is down."""
    shifts = arrangement.alignment_shifts(_chosen_areas(context, at_least=2), alignment)
    return _shift(context, shifts, "Aligned")


@commands.add("distribute")
def distribute(context: AnySceneContext, way: Way) -> Reply:
    """Space the selection evenly between its first and last things."""
    shifts = arrangement.distribution_shifts(_chosen_areas(context, at_least=3), way)
    return _shift(context, shifts, "Distributed")


def _chosen_areas(context: AnySceneContext, at_least: int = 1) -> dict[ThingRef, Rect]:
    refs, plane = chosen(context), context.plane
    if len(refs) < at_least:
        raise EditorError(f"select {at_least} or more things first")
    return {ref: plane.area(ref) for ref in refs}


def _shift(context: AnySceneContext, shifts: Shifts, verb: str) -> str:
    plane = context.plane
    context.put_plane(plane.moved(shifts))
    return f"{verb} {words.named(plane, shifts)}"


@commands.add(
    "stack",
    {">": "raise", "<": "lower", "F": "front", "B": "back"},
    aliases={way: f"stack {way}" for way in get_args(Stacking)},
)
def stack(context: AnySceneContext, way: Stacking) -> Reply:
    """Change the selected things' place in the drawing order."""
    plane = context.plane
    layers = [index for index, layer in enumerate(plane.layers) if layer.can_restack]
    new_rows: dict[int, dict[int, int]] = {}  # by layer, and then by old row
    for layer, rows in chosen_rows(context, layers).items():
        total = plane.layers[layer].rows
        places = {"raise": context.count, "lower": -context.count, "front": total, "back": -total}
        order = arrangement.stacking_order(total, rows, places[way])
        plane = plane.restacked(layer, order)
        new_rows[layer] = {old: new for new, old in enumerate(order)}
    context.put_plane(plane)
    _follow_rows(context, new_rows)
    name = words.named(plane, chosen(context))
    if way == "raise":
        return f"Raised {name}"
    if way == "lower":
        return f"Lowered {name}"
    return f"Put {name} at the {way}"


def _follow_rows(context: AnySceneContext, new_rows: Mapping[int, Mapping[int, int]]) -> None:
    """Keep the same things selected, in their new rows."""

    def followed(ref: ThingRef) -> ThingRef:
        return ThingRef(ref.layer, new_rows[ref.layer][ref.row]) if ref.layer in new_rows else ref

    scene = context.scene
    if point := scene.held_point:
        scene = scene._replace(held=point._replace(ref=followed(point.ref)))
    context.scene = scene._replace(
        selection=frozenset(map(followed, scene.selection)),
        focus=followed(scene.focus) if scene.focus else None,
    )
