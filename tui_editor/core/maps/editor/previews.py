"""A whole map as a small picture, for `show`, the picker and diffs."""

import math

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural
from tui_editor.core.editor.editor import Shown
from tui_editor.core.graphics.camera import Camera, fit_scale
from tui_editor.core.graphics.picture import Labels, Marks, Picture

from .canvas import LABEL_PAPER, art_of, unreadable_report
from .context import MapContext
from .described import refs_in_area


def shown(context: MapContext, size: Point, plain: bool) -> Shown:
    document = context.document
    parts = art_of(context).parts(document, context.shown_layers)
    marks: tuple[Marks, ...] = (parts.shapes, Labels(parts.shapes, LABEL_PAPER))
    cells = context.view.area
    camera = _tight_camera(document.in_pixels(cells) if cells else document.area, size)
    picture = Picture(camera, context.theme.paper, parts.all_layers, marks, tick=context.view.tick)
    heading = [
        context.path.name,
        "{2}×{3} tiles of {4}×{5}".format(*document.cells, *document.grid),
        plural(len(document.layers), "layer"),
        plural(len(document.objects), "object"),
        "showing {2}×{3} from {0},{1}".format(*cells) if cells else "",
        unreadable_report(context),
    ]
    details = list(map(context.plane.described, refs_in_area(context))) if plain else []
    return Shown(" · ".join(filter(None, heading)), picture, details)


def thumbnail(context: MapContext, size: Point, seconds: float) -> Picture:
    parts = art_of(context).parts(context.document, context.shown_layers)
    has_art = any(layer.tiles for layer in context.document.layers)
    camera = _tight_camera(context.document.area, size)
    marks = () if has_art else (parts.shapes,)
    return Picture(camera, context.theme.paper, parts.all_layers, marks, tick=int(1000 * seconds))


def _tight_camera(area: Rect, cells: Point) -> Camera:
    """All of an area, as large as fits in those cells, on a canvas cut down to it."""
    scale = fit_scale((area.width, area.height), (cells[0], 2 * cells[1]))
    dots = Camera((0, 0), cells, scale).project(area)
    canvas = (min(cells[0], dots.width), min(cells[1], math.ceil(dots.height / 2)))
    return Camera.on_canvas(canvas, (dots.x, dots.y), scale)
