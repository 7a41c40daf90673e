"""Zoom, pan and what is shown."""

import math
from typing import Literal

from tui_editor.core.base.geometry import STEPS, Direction, clamp
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.camera import fitted_camera
from tui_editor.core.stage.editor.view import Layer, StageContext, camera

from . import objects, screens

commands = Commands("View", "stage")

_ZOOMS = [2.0**power for power in range(-8, 4)]
_LEAST_STEP = 1.25  # a zoom this close to the fitted one isn't worth a key


@commands.add("zoom", {"+ =": "in", "-": "out", "0": "fit"})
def zoom(context: StageContext, way: Literal["in", "out", "fit"]) -> Reply:
    """Zoom about the cursor. At 200% a pixel is two whole cells."""
    size, now = context.document.manifest.size, camera(context)
    fit = fitted_camera(size, context.canvas).scale
    steps = [step for step in _ZOOMS if step > fit * _LEAST_STEP]
    if way == "in":
        scale = ([now.scale] + [step for step in steps if step > now.scale])[: context.count + 1][
            -1
        ]
    else:
        scale = ([0.0] + [step for step in steps if step < now.scale])[-context.count :][0]
    x, y = (
        _centring(math.floor(at * scale), span, math.floor(side * scale))
        for at, span, side in zip(context.view.cursor, now.dots, size, strict=True)
    )
    context.view = context.view._replace(
        zoom=0 if way == "fit" or scale <= fit else scale, origin=(x, y)
    )
    return None


def _centring(at: int, span: int, side: int) -> int:
    """The first dot in view, to have `at` near the middle and only a strip beyond the screen."""
    margin = max(span // 8, (span - side) // 2)
    return clamp(at - span // 2, -margin, side - span + margin)


@commands.add("pan", {"pageup": "up", "pagedown": "down", "home": "left", "end": "right"})
def pan(context: StageContext, direction: Direction) -> Reply:
    """Scroll when zoomed in."""
    view, dots = context.view, camera(context).dots
    if view.page == "overview":
        return screens.neighbour(context, direction)
    if view.page == "object":
        return objects.browse(context, "up" if direction in ("up", "left") else "down")
    if view.zoom:
        x, y = (
            clamp(at + sign * context.count * math.ceil(span / 4 / view.zoom), 0, side - 1)
            for at, sign, span, side in zip(
                view.cursor, STEPS[direction], dots, context.document.manifest.size, strict=True
            )
        )
        dx, dy = round((x - view.cursor[0]) * view.zoom), round((y - view.cursor[1]) * view.zoom)
        origin = (view.origin[0] + dx, view.origin[1] + dy)
        context.view = view._replace(cursor=(x, y), origin=origin, focus=None, edge=None)
    return None


@commands.add("layer", "V")
def layer_(context: StageContext, layer: Layer) -> Reply:
    """Show or hide the backdrop, the boxes, the objects or the neighbouring screens."""
    context.view = context.view.deselected()._replace(hidden=context.view.hidden ^ {layer})
    return f"{'Hid' if layer in context.view.hidden else 'Showing'} the {layer}"


@commands.add("schematic", "s")
def schematic(context: StageContext) -> Reply:
    """Draw objects as their glyphs, or as pictures again."""
    context.view = context.view._replace(schematic=not context.view.schematic)
    return None
