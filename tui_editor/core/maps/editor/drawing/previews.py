"""A whole map as a small picture, for `show`, the picker and diffs."""

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural
from tui_editor.core.editor.editor import Shown
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Inset, Labels, Picture
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.scene.camera import tight_camera
from tui_editor.core.scene.marks import LABEL_PAPER
from tui_editor.core.tiled.tilesets import TICKS_PER_SECOND

from .canvas import SHADING, art_of, unreadable_report
from .described import refs_in_area

_MOST_STRIPS = 6
_LEAST_GAIN = 1.5  # in scale, that is worth cutting a map for


def shown(context: MapContext, size: Point, plain: bool) -> Shown:
    document = context.document
    parts = art_of(context).parts(document, context.shown_layers)
    cells = context.view.area
    area = document.in_pixels(cells) if cells else document.area
    room = context.room(size)
    picture = Picture(
        tight_camera(area, room),
        context.theme.paper,
        (*parts.all_layers, SHADING) if plain else parts.all_layers,
        (parts.shapes, Labels(parts.shapes, LABEL_PAPER)),
        tick=context.view.tick,
        crop=area,
    )
    art_of(context).read_first_view(parts, picture.camera)
    whole, (across, down) = document.cells, document.grid
    heading = [
        context.path.name,
        f"{whole.width}×{whole.height} tiles of {across}×{down}",
        plural(len(document.layers), "layer"),
        plural(len(document.objects), "object"),
        f"showing {cells.width}×{cells.height} from {cells.x},{cells.y}" if cells else "",
        unreadable_report(context),
    ]
    details = list(map(context.plane.described, refs_in_area(context))) if plain else []
    return Shown(" · ".join(filter(None, heading)), _wrapped(picture, area, room), details)


def thumbnail(context: MapContext, size: Point, seconds: float) -> Picture:
    """Outlines would hide so small a picture, so they show only where there is no other."""
    document = context.document
    parts = art_of(context).parts(document, context.shown_layers)
    marks = () if document.spec.tilesets else (parts.shapes,)
    area, tick = document.area, int(seconds * TICKS_PER_SECOND)
    camera = tight_camera(area, context.room(size))
    return Picture(camera, context.theme.panel, parts.all_layers, marks, tick=tick, crop=area)


def _wrapped(picture: Picture, area: Rect, room: Camera) -> Picture:
    """A long map goes on below itself, as a line of text does, where that shows it much larger."""
    (columns, rows), cell_dots = room.canvas, room.cell_dots
    counts = range(2, min(_MOST_STRIPS, rows // 4) + 1)
    unwrapped = ((count * columns, (rows + 1) // count - 1) for count in counts)
    cameras = [
        tight_camera(area, Camera.on_canvas(cells, cell_dots=cell_dots)) for cells in unwrapped
    ]
    whole = max(cameras, key=lambda camera: camera.scale, default=picture.camera)
    if picture.camera.scale >= 1 or whole.scale < _LEAST_GAIN * picture.camera.scale:
        return picture
    (left, top), (width, height) = whole.origin, whole.canvas
    strips = []
    for number, x in enumerate(range(0, width, columns)):
        cells, origin = (min(columns, width - x), height), (left + x * cell_dots[0], top)
        camera = Camera.on_canvas(cells, origin, whole.scale, cell_dots)
        strips.append(Inset(picture._replace(camera=camera), (0, number * (height + 1))))
    canvas = (columns, len(strips) * (height + 1) - 1)
    return Picture(Camera.on_canvas(canvas), picture.paper, insets=tuple(strips))
