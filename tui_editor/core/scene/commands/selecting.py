"""Going to things, and selecting them."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene import words
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import Lasso, NewRectangle
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import (
    at_cursor,
    chosen_rows,
    take_in_band,
    things_in,
    under_cursor,
)

from .adding import finish_drawing
from .binding import KEY_MODE

commands = Commands("Move and select", KEY_MODE)

_EVERYWHERE = Rect(-(2**40), -(2**40), 2**41, 2**41)


@commands.add("next", {"tab": "", "shift+tab": "--back"})
def next_(context: AnySceneContext, *, back: bool = False) -> Reply:
    """Go to the next thing."""
    context.require_editable()
    plane, focus = context.plane, context.scene.focus
    refs = [ref for ref in plane.refs() if not plane.layers[ref.layer].is_hidden]
    if not refs:
        raise EditorError(f"there is nothing on this {plane.noun} yet")
    outside = 0 if back else -1  # from where one step reaches the last, or the first
    index = refs.index(focus) if focus in refs else outside
    steps = -context.count if back else context.count
    go_to(context, refs[(index + steps) % len(refs)])
    return None


@commands.add("pick")
def pick(context: AnySceneContext, what: str, row: int) -> Reply:
    """Go to a thing by its row, counted from 1."""
    context.scene = context.scene.deselected()
    context.bring_into_view()
    context.require_editable()
    if not (ref := words.numbered(context.plane, what, row)):
        raise EditorError(f"{context.plane.title} has no {what} {row}")
    go_to(context, ref)
    return None


def go_to(context: AnySceneContext, ref: ThingRef) -> None:
    area = context.seen_area(ref)
    context.bring_into_view()
    context.scene = context.scene.pointing_at((area.x, area.y), focus=ref)


@commands.add("cycle", "c")
def cycle(context: AnySceneContext) -> Reply:
    """Take the next of the things that overlap here."""
    refs, current = at_cursor(context), under_cursor(context)
    if not refs:
        raise EditorError("there is nothing here")
    index = (refs.index(current) + context.count) % len(refs) if current in refs else 0
    context.scene = context.scene.pointing_at(context.scene.cursor, focus=refs[index])
    return None


@commands.add("mark", "space")
def mark(context: AnySceneContext) -> Reply:
    """Add this thing to the selection, or take it out."""
    if not (ref := under_cursor(context)):
        raise EditorError("there is nothing here to select")
    context.scene = context.scene._replace(selection=context.scene.selection ^ {ref})
    return None


@commands.add("corner", "v")
def corner(context: AnySceneContext) -> Reply:
    """Start a rectangle here, or select what the one started touches."""
    scene = context.scene
    if scene.band:
        take_in_band(context)
    else:
        context.scene = scene.pointing_at(scene.cursor)._replace(band=Lasso(scene.cursor))
    context.bring_into_view()
    return None


@commands.add("confirm", "enter")
def confirm(context: AnySceneContext) -> Reply:
    """Finish the rectangle or edge under way; otherwise select this thing."""
    scene = context.scene
    if scene.edge or scene.held_point:
        context.scene = scene._replace(held=None)
        return None
    if isinstance(scene.band, NewRectangle):
        return finish_drawing(context, scene.band.noun)
    if isinstance(scene.band, Lasso):
        return corner(context)
    return mark(context)


@commands.add("select")
def select(
    context: AnySceneContext, x: int, y: int, width: int = 1, height: int = 1, *, add: bool = False
) -> Reply:
    """Select what a rectangle touches."""
    _select_in(context, Rect(x, y, width, height), add)
    return None


@commands.add("select-all", "ctrl+a")
def select_all(context: AnySceneContext) -> Reply:
    """Select everything that isn't hidden."""
    _select_in(context, _EVERYWHERE, adds=False)
    return None


def _select_in(context: AnySceneContext, area: Rect, adds: bool) -> None:
    if not (refs := things_in(context, area)):
        raise EditorError("there is nothing there to select")
    context.bring_into_view()
    kept = context.scene if adds else context.scene.deselected()
    context.scene = context.scene.deselected()._replace(
        selection=kept.selection.union(refs), spread=kept.spread
    )


@commands.add("select-same", "*")
def select_same(context: AnySceneContext) -> Reply:
    """Select every thing that is of a selected type."""
    context.scene = context.scene._replace(spread=None)
    plane = context.plane
    layers = [index for index, layer in enumerate(plane.layers) if layer.has_types]
    types = {layer: plane.types(layer) for layer in layers}
    wanted: set[object] = set()
    rows_chosen = chosen_rows(context, layers)
    for layer, rows in rows_chosen.items():
        wanted.update(types[layer][row] for row in rows)
    same = []
    for layer in layers:
        if layer in rows_chosen or not plane.layers[layer].is_locked:
            rows = [row for row, type_ in enumerate(types[layer]) if type_ in wanted]
            same += [ThingRef(layer, row) for row in rows]
    context.scene = context.scene._replace(selection=frozenset(same))
    return None


@commands.add("deselect", "escape backspace")
def deselect(context: AnySceneContext) -> Reply:
    """Select nothing, and drop a floating paste."""
    context.scene = context.scene.deselected()
    return None
