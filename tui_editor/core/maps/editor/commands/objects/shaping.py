"""Sizing and turning objects, where a map has more to it than the scene knows."""

from collections.abc import Callable
from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands, Text
from tui_editor.core.editor.replies import Reply
from tui_editor.core.maps.changes.objects.shaping import Shaper
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.scene import words
from tui_editor.core.scene.commands import arranging, points, sizing
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.properties.escapes import prompt_with, unescaped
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


@commands.add("rotate", {"T": "90"})
def rotate(context: MapContext, degrees: float) -> Reply:
    """Turn each selected object clockwise about its middle."""
    degrees *= context.count
    return f"Turned {_reshape(context, lambda shaper: shaper.turned(degrees))} by {degrees:g}°"


@commands.add("text")
def text(context: MapContext, text: Text | None = None, *, escapes: bool = False) -> Reply:
    """Set what the selected text objects say."""
    if text is None:
        return prompt_with("text", context.plane.shaper(min(chosen(context))).text)
    said = unescaped(text) if escapes else text
    return f"Set the text of {_reshape(context, lambda shaper: shaper.with_text(said))}"


@commands.add("object-visible")
def object_visible(context: MapContext, visible: Literal["on", "off"]) -> Reply:
    """Set whether the game shows the selected objects."""
    what = _reshape(context, lambda shaper: shaper.shown(visible == "on"))
    return f"Made {what} {'visible' if visible == 'on' else 'invisible'}"
