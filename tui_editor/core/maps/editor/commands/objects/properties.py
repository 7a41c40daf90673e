"""The scene's commands for properties, with flags for those of the map and of the chosen layer."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.replies import Reply
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.objects.examples import LAYER_FLAG, MAP_FLAG
from tui_editor.core.scene.commands import properties
from tui_editor.core.scene.properties.escapes import unescaped
from tui_editor.core.scene.properties.suggesting import Key, OwnKey, TypeName, ValueText


def _flags(context: MapContext, of_map: bool, of_layer: bool) -> list[str]:
    if of_layer and not context.document.layers:
        raise EditorError("this map has no layers")
    return [flag for flag, is_given in ((MAP_FLAG, of_map), (LAYER_FLAG, of_layer)) if is_given]


def set_(
    context: MapContext,
    key: Key,
    value: ValueText,
    *,
    map: bool = False,
    layer: bool = False,
    escapes: bool = False,
) -> Reply:
    """Set a property of the selected objects, the map or the chosen layer. It keeps its type."""
    text = unescaped(value) if escapes else value
    return properties.set_property(context, _flags(context, map, layer), key, text)


def set_as(
    context: MapContext,
    type_: TypeName,
    key: Key,
    value: ValueText,
    *,
    map: bool = False,
    layer: bool = False,
) -> Reply:
    """Set a property, and give it a type: a plain one, or one of the project's."""
    stated = properties.type_named(context, type_)
    return properties.set_property(context, _flags(context, map, layer), key, value, stated)


def unset(context: MapContext, key: OwnKey, *, map: bool = False, layer: bool = False) -> Reply:
    """Remove a property from the selected objects, the map or the chosen layer."""
    return properties.unset_property(context, _flags(context, map, layer), key)


def edit_property(
    context: MapContext, key: Key, *, map: bool = False, layer: bool = False
) -> Reply:
    """Start the line that sets a property, with its present value."""
    return properties.prompt_to_set(context, _flags(context, map, layer), key)
