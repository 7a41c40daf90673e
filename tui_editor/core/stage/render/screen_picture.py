"""A screen as a picture: its pixels or a schematic, its boxes, and its neighbours' edges."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.geometry import STEPS, Point, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import BOLD
from tui_editor.core.graphics.miniatures import Miniatures
from tui_editor.core.graphics.picture import (
    Backdrop,
    Fade,
    Layer,
    Outline,
    Outlines,
    Picture,
    SpriteGlyphs,
)
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.scene.camera import tight_camera
from tui_editor.core.scene.marks import border_outline
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.animation import cycles_of

from .box_styles import FAINT_INKS, INKS, Inks, box_outlines, inks_on_paper
from .layers import backdrop_layer, object_layer
from .screen_miniatures import ScreenMiniatures
from .shade_layers import own_shade, shade_over

if TYPE_CHECKING:  # the first frame needs no search
    from .reach_shade import Shading

_NEIGHBOUR_FADE = Fade(0.62)
_MOST_ON_A_NEIGHBOUR = 500  # objects; drawing more would slow each change of screen
_NEIGHBOURS_PATIENCE = 5000  # microseconds, for their objects


class ScreenStyle(NamedTuple):
    theme: Theme
    hidden: frozenset[str] = frozenset()  # of: backdrop, boxes, objects, neighbours
    is_schematic: bool = False
    has_ground: bool = True  # or else it is to be laid on a map, which has its backdrop
    shading: Shading | None = None


def screen_picture(
    memo: Memo, stage: Stage, number: int, camera: Camera, style: ScreenStyle, tick: int = 0
) -> Picture:
    """Through one memo, it has the very same parts for as long as they hold."""
    return memo(_parts)(memo, stage, number, style)._replace(camera=camera, tick=tick)


def whole_screen(
    memo: Memo, stage: Stage, number: int, room: Camera, style: ScreenStyle, tick: int = 0
) -> Picture:
    """As large as fits, with nothing that lies beyond its edges."""
    screen = Rect(0, 0, *stage.manifest.size)
    picture = screen_picture(memo, stage, number, tight_camera(screen, room), style, tick)
    return picture._replace(crop=screen)


def _parts(memo: Memo, stage: Stage, number: int, style: ScreenStyle) -> Picture:
    """All that depends on neither the camera nor the tick."""
    theme = style.theme
    objects = () if "objects" in style.hidden else stage.visible(number).objects
    sprites = memo(object_layer)(memo(cycles_of)(objects), stage.directory)
    outlines = Outlines(tuple(_outlines(stage, number, style)))
    picture = Picture(Camera((0, 0), stage.manifest.size), theme.paper)
    if style.is_schematic:
        return picture._replace(marks=(outlines, SpriteGlyphs(sprites, theme.accent | BOLD)))
    ground = _ground(memo, stage, number, style) if style.has_ground else ()
    tint = style.shading.images.get(number) if style.shading else None
    shade = (memo(own_shade)(tint),) if tint else ()
    return picture._replace(layers=(*ground, sprites, *shade), marks=(outlines,))


def _ground(memo: Memo, stage: Stage, number: int, style: ScreenStyle) -> Iterator[Layer]:
    def backdrop(screen: int, corner: Point) -> Backdrop:
        layer = backdrop_layer(stage, screen, corner)
        return layer._replace(image=None) if "backdrop" in style.hidden else layer

    if neighbours := _neighbours(stage, number, style):
        for neighbour, corner in neighbours.items():
            yield backdrop(neighbour, corner)._replace(can_wait=True)
        areas = {each: Rect(*corner, *stage.manifest.size) for each, corner in neighbours.items()}
        if "objects" not in style.hidden:
            miniatures = memo(ScreenMiniatures)()
            objects = (
                miniatures.objects(stage, each, area)
                for each, area in areas.items()
                if stage.visible(each).key <= _MOST_ON_A_NEIGHBOUR
            )
            yield Miniatures(tuple(objects), _NEIGHBOURS_PATIENCE)
        if style.shading:
            yield shade_over(areas, style.shading, style.theme.paper)
        yield _NEIGHBOUR_FADE
    yield backdrop(number, (0, 0))


def _outlines(stage: Stage, number: int, style: ScreenStyle) -> Iterator[Outline]:
    if style.is_schematic and style.has_ground:
        border = border_outline(Rect(0, 0, *stage.manifest.size), style.theme.line)
        yield border._replace(stays_in_view=True)
    if "boxes" in style.hidden:
        return
    for neighbour, corner in _neighbours(stage, number, style).items():
        yield from outlines_at(stage, neighbour, corner, FAINT_INKS)
    inks = inks_on_paper(style.theme) if style.is_schematic else INKS
    yield from box_outlines(stage.visible(number).boxes, stage.manifest.walker, inks)


def outlines_at(stage: Stage, number: int, corner: Point, inks: Inks) -> Iterator[Outline]:
    """The boxes of a screen that isn't the one being edited."""
    boxes = tuple(box.moved(*corner) for box in stage.visible(number).boxes)
    return box_outlines(boxes, stage.manifest.walker, inks)


def _neighbours(stage: Stage, number: int, style: ScreenStyle) -> dict[int, Point]:
    """The screens shown on the four sides, with their top left corners in this one's pixels."""
    if "neighbours" in style.hidden:
        return {}
    width, height = stage.manifest.size
    corners = {}
    for direction, (dx, dy) in STEPS.items():
        if neighbour := stage.manifest.neighbour(number, direction):
            corners[neighbour] = (dx * width, dy * height)
    return corners


def preview_style(stage: Stage, number: int, theme: Theme) -> ScreenStyle:
    """A screen alone and small, where boxes would hide its objects."""
    if stage.visible(number).objects:
        return ScreenStyle(theme, frozenset({"neighbours", "boxes"}))
    return ScreenStyle(theme, frozenset({"neighbours"}))
