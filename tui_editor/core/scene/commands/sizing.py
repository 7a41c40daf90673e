"""Moving the edges of things, and setting their size."""

from collections.abc import Callable

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Rect, Side
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Edited, Reply
from tui_editor.core.scene import arrangement, words
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import HeldEdge
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import at_cursor, chosen_rows, on_whole_selection, unlocked

from .binding import KEY_MODE

commands = Commands("Arrange", KEY_MODE)

_CLOCKWISE: tuple[Side, ...] = ("top", "right", "bottom", "left")


@commands.add("pick-edge", "e")
@on_whole_selection
def pick_edge(context: AnySceneContext) -> Reply:
    """Take hold of a thing's next edge, so that the arrows move it by pixels."""
    scene, layers = context.scene, _resizable_layers(context)
    has_resizable_focus = scene.focus and scene.focus.layer in layers
    if not scene.selection and not has_resizable_focus:
        resizable = (ref for ref in unlocked(context, at_cursor(context)) if ref.layer in layers)
        context.scene = scene._replace(focus=next(resizable, None))
    chosen_rows(context, layers)
    index = _CLOCKWISE.index(scene.edge) if scene.edge else -1
    side = _CLOCKWISE[(index + context.count) % len(_CLOCKWISE)]
    context.scene = context.scene._replace(held=HeldEdge(side))
    return None


@on_whole_selection
def push_edge(context: AnySceneContext, side: Side, direction: Direction) -> Reply:
    """What an arrow does while an edge is held."""
    dx, dy = STEPS[direction]
    if side in ("left", "right") and dy:
        raise EditorError(f"the {side} edge moves left and right")
    if side in ("top", "bottom") and dx:
        raise EditorError(f"the {side} edge moves up and down")
    pixels = (dx + dy) * context.count
    return Edited(_move_edge(context, side, pixels), repeat=f"edge {side} {pixels}")


@commands.add("edge")
@on_whole_selection
def edge(context: AnySceneContext, side: Side, pixels: int) -> Reply:
    """Move one edge of the selected things right or down; a negative number is left or up."""
    return _move_edge(context, side, pixels)


def _move_edge(context: AnySceneContext, side: Side, pixels: int) -> str:
    where = _resize(context, lambda area: arrangement.with_edge_moved(area, side, pixels))
    return f"Moved the {side} edge{where}"


@commands.add("size")
@on_whole_selection
def size(context: AnySceneContext, width: int, height: int) -> Reply:
    """Set the size of the selected things."""
    where = _resize(context, lambda area: Rect(area.x, area.y, width, height))
    return f"Set the size to {width}×{height}{where}"


def _resize(context: AnySceneContext, change: Callable[[Rect], Rect]) -> str:
    """Returns the things' whereabouts, for a message."""
    plane, areas = context.plane, {}
    for layer, rows in chosen_rows(context, _resizable_layers(context)).items():
        for row in rows:
            ref = ThingRef(layer, row)
            areas[ref] = require_area(change(plane.area(ref)), plane.layers[layer].noun)
    context.put_plane(plane.resized(areas))
    return plane.whereabouts(areas)


def _resizable_layers(context: AnySceneContext) -> list[int]:
    return [index for index, layer in enumerate(context.plane.layers) if layer.can_resize]


def require_area(area: Rect, noun: str) -> Rect:
    if area.width < 1 or area.height < 1:
        raise EditorError(f"{words.with_article(noun)} is at least one pixel wide and high")
    return area
