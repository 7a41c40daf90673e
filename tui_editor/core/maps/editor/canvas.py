"""A map's picture in the editor."""

from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.editor import Shown
from tui_editor.core.graphics.picture import Cursor, Picture

from .context import MapContext


def draw(context: MapContext) -> Picture:
    cursor = Cursor(context.scene.cursor, *context.theme.highlight(context.theme.accent))
    return Picture(context.camera, context.theme.paper, cursor=cursor)


def shown(context: MapContext, size: Point, plain: bool) -> Shown:
    raise NotImplementedError


def thumbnail(context: MapContext, size: Point, seconds: float) -> Picture:
    raise NotImplementedError
