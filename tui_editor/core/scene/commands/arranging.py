"""Moving, aligning and stacking things."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.replies import Edited, Reply
from tui_editor.core.scene import arrangement, words
from tui_editor.core.scene.arrangement import Alignment, Shifts, Way
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import Drag
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import chosen, chosen_in_order, chosen_rows, on_whole_selection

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
@on_whole_selection
def move_by(context: AnySceneContext, dx: int, dy: int) -> Reply:
    """Move the selection by so many pixels."""
    refs = () if context.scene.is_floating else chosen_in_order(context)  # a paste just follows
    x, y = context.scene.cursor
    context.scene = context.scene._replace(cursor=(x + dx, y + dy))
    return _shift(context, dict.fromkeys(refs, (dx, dy)), "Moved") if refs else None


@on_whole_selection
def finish_drag(context: AnySceneContext, drag: Drag, shift: Point) -> Reply:
    """Let go of things that the mouse has moved by so much in all."""
    refs = chosen(context)
    message = f"Moved {words.named(context.plane, refs)}"
    remarks = context.carry_over(dict.fromkeys(refs, shift))
    return Edited(words.with_remarks(message, remarks), stroke=drag)


@commands.add("move-to", "m")
@on_whole_selection
def move_to(context: AnySceneContext, x: int, y: int) -> Reply:
    """Put the selection's top left corner at a pixel."""
    if context.scene.is_floating:
        whole = context.scene.cursor_area
    else:
        whole = Rect.union(_chosen_areas(context).values())
    return move_by(context, x - whole.x, y - whole.y)


@commands.add("snap", "#")
@on_whole_selection
def snap(context: AnySceneContext) -> Reply:
    """Move each selected thing to the nearest grid point."""
    shifts = arrangement.snapping_shifts(_chosen_areas(context), context.scene.grid)
    return _shift(context, shifts, "Snapped")


@commands.add("align", "A")
@on_whole_selection
def align(context: AnySceneContext, alignment: Alignment) -> Reply:
    """Line the selection up; centre is across, middle is down."""
    shifts = arrangement.alignment_shifts(_chosen_areas(context, at_least=2), alignment)
    return _shift(context, shifts, "Aligned")


@commands.add("distribute")
@on_whole_selection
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
    """In a drag, nothing goes over to another plane until the mouse lets go."""
    plane = context.plane
    context.put_plane(plane.moved(shifts))
    remarks = () if context.scene.drag else context.carry_over(shifts)
    return words.with_remarks(f"{verb} {words.named(plane, shifts)}", remarks)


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
        order = restacking(plane.layers[layer].rows, rows, way, context.count)
        plane = plane.restacked(layer, order)
        new_rows[layer] = {old: new for new, old in enumerate(order)}
    context.put_plane(plane)
    _follow_rows(context, new_rows)
    return stacking_message(way, words.named(plane, chosen(context)))


def restacking(total: int, rows: Sequence[int], way: Stacking, count: int) -> list[int]:
    """A layer's present rows, from what is to be the back."""
    places = {"raise": count, "lower": -count, "front": total, "back": -total}
    return arrangement.stacking_order(total, rows, places[way])


def stacking_message(way: Stacking, name: str) -> str:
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
