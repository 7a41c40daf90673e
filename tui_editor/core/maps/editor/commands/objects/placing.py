"""Adding objects to a map."""

import math

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.maps.changes.objects.clips import (
    LooseObject,
    ObjectClip,
    PreferredLayer,
    loose_copy,
)
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.maps.editor.objects.prototypes import Prototype
from tui_editor.core.scene.commands.adding import (
    add_clip,
    add_rectangle,
    draw_rectangle,
)
from tui_editor.core.scene.commands.cursor import point_or_cursor
from tui_editor.core.scene.selection import chosen
from tui_editor.core.tiled.placing import object_bounds

from .offers import What, prototype_called

commands = Commands("Place", KEY_MODE)

_LONGEST_ROW = 10_000


def _new_object(context: MapContext, found: Prototype) -> tuple[LooseObject, Rect]:
    """With its top left at 0,0, and its bounds."""
    loose = loose_copy(found.new_spec(), found.usual.assets, context.document, context.assets)
    resolved = context.assets.resolved(loose.instance.spec)
    if resolved.problem:
        raise EditorError(resolved.problem)
    return loose._replace(preferred=_preferred_layer(context, found)), object_bounds(resolved)


def _preferred_layer(context: MapContext, found: Prototype) -> PreferredLayer | None:
    """Games look for objects by their layer's name, so one goes where its sort usually is.

    It goes to the chosen layer if that has its sort already, or has nothing yet.
    """
    layers = context.document.layers
    if layers and (chosen_layer := layers[context.view.layer]).holds_objects:
        has_sort = any(name == chosen_layer.name for _, name in found.placed)
        if has_sort or not chosen_layer.objects:
            return None
    return PreferredLayer(name) if (name := found.usual_layer()) else None


def _put(context: MapContext, objects: list[LooseObject], corner: Point) -> str:
    """Returns where, in words."""
    add_clip(context, ObjectClip(objects), corner)
    context.scene = context.scene._replace(cursor=corner)
    layer = context.document.layers[min(chosen(context)).layer]
    return f"at {corner[0]},{corner[1]} on {shortened(layer.name)}"


@commands.add("place", "a")
def place(
    context: MapContext,
    what: What,
    x: int | None = None,
    y: int | None = None,
    *,
    new: bool = False,
) -> Reply:
    """Add an object like the game's others, a template, a shape or a tile; here, or at X Y."""
    found = prototype_called(context, what, new)
    loose, _ = _new_object(context, found)
    return f"Placed {found.word} {_put(context, [loose], point_or_cursor(context, x, y))}"


@commands.add("row", "r")
def row(
    context: MapContext, what: What, count: int, spacing: int | None = None, *, new: bool = False
) -> Reply:
    """Add a row of objects from the cursor. SPACING is the pixels from one to the next."""
    if not 1 <= count <= _LONGEST_ROW:
        raise EditorError(f"a row is 1 to {_LONGEST_ROW:,} objects")
    found = prototype_called(context, what, new)
    (x, y), (across, _) = context.scene.cursor, context.scene.grid
    loose, area = _new_object(context, found)
    if spacing is None:
        spacing = (math.ceil(area.width / across) + 1) * across
    dx, dy = loose.shift
    objects = [loose._replace(shift=(dx + place * spacing, dy)) for place in range(count)]
    message = f"Placed {count:,} × {found.word} {_put(context, objects, (x, y))}"
    beyond = sum(not context.reach.holds((x + place * spacing, y)) for place in range(count))
    return f"{message}, {beyond:,} off the map" if beyond else message


@commands.add("box")
def box(context: MapContext, x: int, y: int, width: int, height: int) -> Reply:
    """Add a rectangle."""
    return add_rectangle(context, "rectangle", Rect(x, y, width, height))


@commands.add("draw-box", "b", repeats=False)
def draw_box(context: MapContext) -> Reply:
    """Start a rectangle at the cursor, or finish it."""
    return draw_rectangle(context, "rectangle")
