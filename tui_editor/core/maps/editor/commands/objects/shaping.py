"""Sizing, turning and stacking objects, where a map has more to it than the scene knows."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands, Suggestions, Text
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.maps.changes.objects.clips import shift_between
from tui_editor.core.maps.changes.objects.shaping import Shaper
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layer_names import (
    layer_called,
    layer_title,
    layer_word,
    listed_order,
)
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.scene import words
from tui_editor.core.scene.commands import arranging, points, sizing
from tui_editor.core.scene.escapes import prompt_with, unescaped
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import chosen

commands = Commands("Arrange", KEY_MODE)


def _reshape(context: MapContext, change: Callable[[Shaper], MapObject]) -> str:
    """Returns what the chosen objects are."""
    refs, plane = chosen(context), context.plane
    context.put_plane(plane.with_each(refs, lambda ref: change(plane.shaper(ref))))
    return words.named(plane, refs)


def pick_edge(context: MapContext) -> Reply:
    """Take hold of an object's next edge, or a polygon's next point, so that the arrows move it."""
    ref, *others = chosen(context)
    if not others and context.plane.points(ref):
        return points.pick_point(context)
    if not others:
        context.plane.shaper(ref).require_edges()
    return sizing.pick_edge(context)


def size(context: MapContext, width: float, height: float) -> Reply:
    """Set the size of the selected objects, as it is before they are turned."""
    if min(width, height) < 0:
        raise EditorError("a size can't be negative")
    _reshape(context, lambda shaper: shaper.sized((width, height)))
    return f"Set the size to {width:g}×{height:g}"


def snap(context: MapContext) -> Reply:
    """Move each selected object to the nearest grid point, exactly."""
    return _exactly(context, arranging.snap(context))


def move_to(context: MapContext, x: int, y: int) -> Reply:
    """Put the selection's top left corner at a pixel."""
    reply = arranging.move_to(context, x, y)
    is_single = not context.scene.is_floating and len(chosen(context)) == 1
    return _exactly(context, reply) if is_single else reply


def _exactly(context: MapContext, reply: Reply) -> Reply:
    """The scene moves by whole pixels, which leaves a fraction as it is."""
    plane, placements = context.plane, context.document.placements

    def on_a_pixel(ref: ThingRef) -> MapObject:
        return plane.shaper(ref).on_whole_pixels(placements[ref.layer].offset)

    context.put_plane(plane.with_each(chosen(context), on_a_pixel))
    return reply


def stack(context: MapContext, way: arranging.Stacking) -> Reply:
    """Change the selected objects' place in their layer's order."""
    message = arranging.stack(context, way)
    if any(context.plane.is_top_down(layer) for layer in {ref.layer for ref in chosen(context)}):
        return f"{message}, but this layer is drawn by y; 'draw-order index' makes it show"
    return message


@commands.add("draw-order")
def draw_order(context: MapContext, order: Literal["topdown", "index"]) -> Reply:
    """Have the selected objects' layers drawn by each object's y, or in their own order."""
    for index in {ref.layer for ref in chosen(context)}:
        document = context.document
        is_implied = order == "topdown" and not document.is_json
        layer = document.layers[index].with_fields(draworder=None if is_implied else order)
        context.document = document.with_layer(index, layer)
    return f"Set the drawing order to {order}"


@commands.add("rotate", {"T": "90"})
def rotate(context: MapContext, degrees: float) -> Reply:
    """Turn each selected object clockwise about its middle."""
    degrees *= context.count
    return f"Turned {_reshape(context, lambda shaper: shaper.turned(degrees))} by {degrees:g}°"


def _object_layers(context: MapContext, _: object) -> Iterator[Choice]:
    document = context.document
    for index in listed_order(document):
        if (layer := document.layers[index]).holds_objects:
            yield Choice(
                layer.name, plural(len(layer.objects), "object"), layer_word(document, index)
            )


@commands.add("to-layer")
def to_layer(
    context: MapContext, layer: Annotated[Text, Suggestions(_object_layers, "Layers")]
) -> Reply:
    """Move the selected objects to the front of another layer. They keep their ids and places."""
    plane, document = context.plane, context.document
    index = layer_called(document, layer)
    title = layer_title(document, index)
    if not document.layers[index].holds_objects:
        raise EditorError(f"layer {title} is not a layer of objects")
    refs = sorted(ref for ref in chosen(context) if ref.layer != index)
    if not refs:
        raise EditorError(f"that is on layer {title} already")
    offsets = [placement.offset for placement in document.placements]
    arriving = [
        plane.instance(ref).moved(*shift_between(offsets[ref.layer], offsets[index]))
        for ref in refs
    ]
    staying = document.layers[index].objects
    context.put_plane(plane.removed(refs).with_objects({index: [*staying, *arriving]}))
    rows = range(len(staying), len(staying) + len(arriving))
    selection = frozenset(ThingRef(index, row) for row in rows)
    context.scene = context.scene.deselected()._replace(selection=selection)
    return f"Moved {words.named(plane, refs)} to layer {title}"


@commands.add("text")
def text(context: MapContext, text: Text | None = None, *, escapes: bool = False) -> Reply:
    """Set what the selected text objects say."""
    if text is None:
        return prompt_with("text", context.plane.shaper(min(chosen(context))).text)
    said = unescaped(text) if escapes else text
    return f"Set the text of {_reshape(context, lambda shaper: shaper.with_text(said))}"


@commands.add("object-visible")
def object_visible(context: MapContext, visible: Literal["yes", "no"]) -> Reply:
    """Set whether the game shows the selected objects."""
    what = _reshape(context, lambda shaper: shaper.shown(visible == "yes"))
    return f"Made {what} {'visible' if visible == 'yes' else 'invisible'}"


@commands.add("mend-ids")
def mend_ids(context: MapContext) -> Reply:
    """Give a new id to each object that has an earlier one's, and raise nextobjectid past all."""
    plane, seen, clashing = context.plane, set[int](), []
    for ref in sorted(plane.refs()):
        if (id_ := plane.instance(ref).spec.id) and id_ in seen:
            clashing.append(ref)
        seen.add(id_)
    first = context.document.next_object_id
    ids = {ref: number for number, ref in enumerate(clashing, first)}
    context.put_plane(
        plane.with_each(ids, lambda ref: plane.instance(ref).with_fields(id=ids[ref]))
    )
    if context.document.spec.nextobjectid:
        context.document = context.document.with_fields(nextobjectid=first + len(ids))
    return f"Gave {plural(len(ids), 'object')} a new id" if ids else "Raised nextobjectid"
