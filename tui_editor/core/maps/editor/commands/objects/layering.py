"""The order of objects in a layer, and moving them to another."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands, Suggestions, Text
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.maps.changes.objects.clips import shift_between
from tui_editor.core.maps.changes.objects.shaping import shifted
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import (
    layer_called,
    layer_title,
    layer_word,
    listed_order,
)
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.scene import words
from tui_editor.core.scene.commands import arranging
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import chosen

commands = Commands("Arrange", KEY_MODE)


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
        shifted(plane.instance(ref), *shift_between(offsets[ref.layer], offsets[index]))
        for ref in refs
    ]
    staying = document.layers[index].objects
    context.put_plane(plane.removed(refs).with_objects({index: [*staying, *arriving]}))
    rows = range(len(staying), len(staying) + len(arriving))
    selection = frozenset(ThingRef(index, row) for row in rows)
    context.scene = context.scene.deselected()._replace(selection=selection)
    return f"Moved {words.named(plane, refs)} to layer {title}"
