"""The list of a plane's things."""

from tui_editor.core.base.text import capitalised
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Choice, Menu, Reply
from tui_editor.core.scene import words
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.plane import ThingRef

from .binding import KEY_MODE

commands = Commands("Place", KEY_MODE)


@commands.add("list", "O")
def list_(context: AnySceneContext) -> Reply:
    """Search the things here."""
    context.require_editable()
    plane = context.plane
    choices = []
    for layer in plane.front_to_back():
        noun, first = plane.layers[layer].noun, words.number_of(plane, ThingRef(layer, 0))
        for row in range(plane.layers[layer].rows):
            label, number = plane.described(ThingRef(layer, row)), first + row
            choices.append(Choice(label, line=f"pick {noun} {number}", aside=str(number)))
    if not choices:
        return f"This {plane.noun} is empty"
    return Menu(capitalised(plane.title), choices)
