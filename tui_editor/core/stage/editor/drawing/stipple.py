"""The shade of reach as glyphs, where a tint wouldn't show: in a schematic, and in few colours."""

from typing import TYPE_CHECKING

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import Cell
from tui_editor.core.graphics.picture import Picture, Tag, Tags
from tui_editor.core.stage.editor.context import StageContext

from .shading import shading_of

if TYPE_CHECKING:  # the first frame needs no search
    from tui_editor.core.stage.walking.visited import Visited

_DOTS, _HATCHING = ":", "/"  # neither is like a grid's dots, nor the second like shaded art


def stippled(context: StageContext, picture: Picture) -> Picture:
    """The screen page's picture, with the dots under all its other marks."""
    view, theme, shading = context.view, context.theme, shading_of(context)
    has_few_colours = context.capabilities.depth in ("16", "none")
    if not shading or not (view.schematic or has_few_colours):
        return picture
    screen = context.document.manifest.area_of(view.screen)
    corner = (0, 0) if context.wide_camera else (screen.x, screen.y)
    dot = _DOTS if view.schematic else _HATCHING, theme.selection, theme.paper
    dots = context.memo(_dots)(shading.reach.visited, picture.camera, corner, dot)
    return picture._replace(marks=(dots, *picture.marks))


def _dots(visited: Visited, camera: Camera, corner: Point, dot: Cell) -> Tags:
    """In each cell whose middle is reached. `corner` is where the camera's 0,0 is in the stage."""
    (columns, lines), (left, top), (across, down) = camera.canvas, camera.origin, camera.cell_dots
    xs = [int((left + (column + 0.5) * across) // camera.scale) for column in range(columns)]
    tags = []
    for line in range(lines):
        y = int((top + (line + 0.5) * down) // camera.scale)
        (bits,) = visited.pixels(Rect(xs[0], y, xs[-1] - xs[0] + 1, 1).moved(*corner))
        tags += [
            Tag(column, line, (dot,))
            for column in range(columns)
            if bits >> (xs[column] - xs[0]) & 1
        ]
    return Tags(tuple(tags))
