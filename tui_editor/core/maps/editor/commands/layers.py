"""Choosing, hiding and editing a map's layers."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands, Suggestions, Text, quoted
from tui_editor.core.editor.replies import Choice, Menu, Reply
from tui_editor.core.maps.document import Siblings
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import (
    CONTENTS,
    is_locked,
    layer_called,
    layer_number,
    layer_title,
    layer_word,
    layers_called,
    listed_order,
)
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.maps.editor.tiles.words import tile_name
from tui_editor.core.scene.commands.arranging import Stacking

commands = Commands("Layers", KEY_MODE)

Switch = Literal["on", "off"]


def _choices(context: MapContext, indexes: Collection[int]) -> Iterator[Choice]:
    """From the front. Each says what it has at the cursor, which is how layers are told apart."""
    document, here = context.document, dict(context.tiles_here)
    for index in filter(indexes.__contains__, listed_order(document)):
        layer, notes = document.layers[index], []
        if index == context.view.layer:
            notes.append("chosen")
        if index in here:
            notes.append(f"{tile_name(here[index])} here")
        if index not in context.shown_layers:
            notes.append("hidden")
        if is_locked(document, index):
            notes.append("locked")
        contents = CONTENTS[layer.spec.type]
        if layer.holds_objects:
            contents = plural(len(layer.objects), "object")
        name, word = "/".join(document.placements[index].names), layer_word(document, index)
        yield Choice(name, ", ".join([contents, *notes]), word, aside=layer_number(index))


def _all_layers(context: MapContext, _typed: object) -> Iterator[Choice]:
    return _choices(context, range(len(context.document.layers)))


def _tile_layers(context: MapContext, _typed: object) -> Iterator[Choice]:
    layers = context.document.layers
    return _choices(context, [index for index, layer in enumerate(layers) if layer.tiles])


LayerName = Annotated[Text, Suggestions(_all_layers, "Layers", otherwise="add-layer")]
TileLayerName = Annotated[str, Suggestions(_tile_layers, "Layers of tiles")]


def _meant(context: MapContext, layer: str | None) -> int:
    """For a command whose LAYER may be left out."""
    if layer is not None:
        return layer_called(context.document, layer)
    if not context.document.layers:
        raise EditorError("this map has no layers; add-layer makes one")
    return context.view.layer


@commands.add("layer", "o")
def layer_(context: MapContext, layer: LayerName) -> Reply:
    """Choose a layer by its name, or by its number from the back, as in `#3`."""
    found = layers_called(context.document, layer)
    if len(found) > 1 and context.is_interactive:
        choices = _choices(context, found)
        lines = [choice._replace(line=f"layer {quoted(choice.line)}") for choice in choices]
        return Menu(f"{len(found)} layers have that name", lines)
    context.choose_layer(layer_called(context.document, layer))
    return None


@commands.add("next-layer", {"n": "", "N": "--back"})
def next_layer(context: MapContext, *, back: bool = False) -> Reply:
    """Choose the next layer down the list, which is the one behind."""
    chosen, order = _meant(context, None), listed_order(context.document)
    steps = -context.count if back else context.count
    context.choose_layer(order[(order.index(chosen) + steps) % len(order)])
    return None


@commands.add("hide", "V")
def hide(context: MapContext, layer: LayerName | None = None) -> Reply:
    """Hide a layer, or show it again. The file isn't changed."""
    index, view = _meant(context, layer), context.view
    context.view = view._replace(toggled=view.toggled ^ {index}, is_alone=False)
    title = layer_title(context.document, index)
    if index in context.shown_layers:
        return f"Showing {title}"
    if context.document.layers[index].spec.visible == (index in view.toggled):
        return f"Showing {title} once its group is shown"
    return f"Hid {title}"


@commands.add("unhide")
def unhide(context: MapContext) -> Reply:
    """Show the layers as the file says, whatever has been hidden or shown here."""
    context.view = context.view._replace(toggled=frozenset(), is_alone=False)
    return None


@commands.add("alone", "Z")
def alone(context: MapContext, layer: LayerName | None = None) -> Reply:
    """Show only the chosen layer, or the others again. The file isn't changed."""
    index = _meant(context, layer)
    is_alone = not context.view.is_alone or index != context.view.layer
    if layer is not None:
        context.choose_layer(index)
    context.view = context.view._replace(is_alone=is_alone)
    return f"Showing only {layer_title(context.document, index)}" if is_alone else None


@commands.add("add-layer")
def add_layer(
    context: MapContext, contents: Literal["tiles", "objects"], name: Text | None = None
) -> Reply:
    """Add an empty layer, just in front of the chosen one."""
    before = context.document
    if name is None:
        names = (f"{contents} {number}" for number in range(1, len(before.layers) + 2))
        name = next(name for name in names if not layers_called(before, name))
    above = context.view.layer if before.layers else None
    after = before.with_new_layer("layer" if contents == "tiles" else "objectgroup", name, above)
    known = {layer.frame for layer in before.layers}
    index = next(index for index, layer in enumerate(after.layers) if layer.frame not in known)
    context.document, context.view = after, context.view.following(after.layers)
    context.choose_layer(index)
    return f"Added layer {layer_title(after, index)}"


@commands.add("rename-layer")
def rename_layer(context: MapContext, name: Text) -> Reply:
    """Rename the chosen layer."""
    index = _meant(context, None)
    old_title = layer_title(context.document, index)
    _set_fields(context, index, name=name)
    return f"Renamed layer {old_title} to {layer_title(context.document, index)}"


@commands.add("remove-layer", repeats=False)
def remove_layer(context: MapContext, layer: LayerName | None = None) -> Reply:
    """Remove a layer, with all that is on it."""
    index, before = _meant(context, layer), context.document
    context.require_unlocked(index)
    context.document = before.with_siblings(index, list.pop)
    context.view = context.view.deselected()
    lost = len(before.objects) - len(context.document.objects)
    message = f"Removed layer {layer_title(before, index)}"
    return f"{message} and its {plural(lost, 'object')}" if lost else message


@commands.add("stack-layer")
def stack_layer(context: MapContext, way: Stacking) -> Reply:
    """Change the chosen layer's place in the drawing order, within its group."""
    index = _meant(context, None)
    total = len(context.document.layers)
    places = {"raise": context.count, "lower": -context.count, "front": total, "back": -total}

    def restack(siblings: Siblings, place: int) -> None:
        siblings.insert(max(0, place + places[way]), siblings.pop(place))

    context.document = context.document.with_siblings(index, restack)
    context.view = context.view.deselected().following(context.document.layers)
    index = context.view.layer
    return f"Made {layer_title(context.document, index)} layer {layer_number(index)}"


@commands.add("layer-visible")
def layer_visible(context: MapContext, switch: Switch, layer: LayerName | None = None) -> Reply:
    """Set whether the file itself says that a layer is visible."""
    index, is_on = _meant(context, layer), switch == "on"
    if context.document.layers[index].spec.visible != is_on:
        # Tiled's JSON always states it, and its XML only when it is off.
        is_stated = context.document.is_json or not is_on
        _set_fields(context, index, visible=is_on if is_stated else None)
    context.view = context.view._replace(toggled=context.view.toggled - {index})
    state = "visible" if is_on else "invisible"
    return f"Made layer {layer_title(context.document, index)} {state} in the file"


@commands.add("layer-locked")
def layer_locked(context: MapContext, switch: Switch, layer: LayerName | None = None) -> Reply:
    """Lock a layer against edits, or unlock it."""
    index, is_on = _meant(context, layer), switch == "on"
    if context.document.layers[index].spec.locked != is_on:
        _set_fields(context, index, locked=is_on or None)
    return f"{'Locked' if is_on else 'Unlocked'} layer {layer_title(context.document, index)}"


def _set_fields(context: MapContext, index: int, **fields: object) -> None:
    layer = context.document.layers[index].with_fields(**fields)
    context.document = context.document.with_layer(index, layer)
