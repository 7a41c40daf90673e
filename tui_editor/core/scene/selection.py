"""Which things are at the cursor, and which a command works on."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.editor.replies import Reply

from . import words
from .context import AnySceneContext
from .hits import hits_in
from .plane import ThingRef, rows_by_layer


def things_in(context: AnySceneContext, area: Rect) -> list[ThingRef]:
    """The things that a sweep of an area takes. A veil joins others only if it is wholly inside."""
    hits = context.memo(hits_in)(context.plane, area)
    if not hits.things:
        return hits.veils
    inside = [veil for veil in hits.veils if Rect.union([area, context.seen_area(veil)]) == area]
    return unlocked(context, hits.things + inside)


def unlocked(context: AnySceneContext, refs: list[ThingRef]) -> list[ThingRef]:
    layers = context.plane.layers
    return [ref for ref in refs if not layers[ref.layer].is_locked]


def at_cursor(context: AnySceneContext) -> list[ThingRef]:
    hits = context.memo(hits_in)(context.plane, context.scene.cursor_area)
    return hits.things + hits.veils


def under_cursor(context: AnySceneContext) -> ThingRef | None:
    return context.scene.focus or next(iter(unlocked(context, at_cursor(context))), None)


def selection_in_order(context: AnySceneContext) -> Sequence[ThingRef]:
    """From the back."""
    return context.memo(_in_order)(context.scene.selection)


def _in_order(refs: frozenset[ThingRef]) -> list[ThingRef]:
    return sorted(refs)


def on_whole_selection[C: AnySceneContext, **P](
    command: Callable[Concatenate[C, P], Reply],
) -> Callable[Concatenate[C, P], Reply]:
    """For a command on the chosen things. If they lie on several planes, it sees them on one.

    That plane has nothing else, and the command mustn't add to it or reorder it.
    """

    @wraps(command)
    def spanning(context: C, /, *args: P.args, **kwargs: P.kwargs) -> Reply:
        return context.with_whole_selection(
            lambda whole: command(whole, *args, **kwargs), then=lambda _, reply: reply
        )

    return spanning


def take_in_band(context: AnySceneContext) -> None:
    """Select what the rectangle being dragged out touches."""
    scene = context.scene
    if band_area := scene.band_area:
        selection = scene.selection.union(things_in(context, band_area))
        context.scene = scene._replace(selection=selection, band=None)


def chosen(context: AnySceneContext) -> frozenset[ThingRef]:
    """What a command works on: the selection, or else the thing under the cursor.

    It is kept in the view, so that it stays the one wherever it moves.
    """
    context.require_editable()
    context.require_in_view()
    scene = context.scene
    if scene.is_floating:
        raise EditorError("put the paste down first, or cancel it")
    if scene.selected_elsewhere:
        noun = context.plane.noun
        raise EditorError(f"this works on one {noun} at a time, and the selection is on others too")
    take_in_band(context)
    if selection := context.scene.selection:
        return selection
    context.scene = scene
    if scene.is_cursor_arbitrary and not (scene.focus or context.is_interactive):
        raise EditorError("nothing is selected; first use 'find TEXT', 'pick' or 'cursor X Y'")
    if focus := under_cursor(context):
        context.scene = scene._replace(focus=focus)
        return frozenset({focus})
    if locked := at_cursor(context):
        name = words.named(context.plane, locked[:1])
        raise EditorError(f"{name} is on a locked layer; 'cycle' or 'find' takes it even so")
    raise EditorError(f"there is nothing here; put the cursor on {words.any_thing(context.plane)}")


def chosen_in_order(context: AnySceneContext) -> Sequence[ThingRef]:
    """From the back. Thousands of rows are much quicker to go through in order."""
    refs = chosen(context)
    return selection_in_order(context) if context.scene.selection else list(refs)


def chosen_rows(context: AnySceneContext, layers: Sequence[int]) -> dict[int, list[int]]:
    """For a command that works only in these layers: the rows of each that has any chosen."""
    by_layer = rows_by_layer(chosen(context))
    if found := {layer: by_layer[layer] for layer in layers if layer in by_layer}:
        return found
    if not layers:
        raise EditorError(f"this works on nothing that a {context.plane.noun} has")
    raise EditorError(f"this works on {words.things_of(context.plane, layers)}; none is selected")
