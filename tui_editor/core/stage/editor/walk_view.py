"""Keeps the view with a walk: the screen, the cursor, the tick and the camera follow it."""

from typing import TYPE_CHECKING

from tui_editor.core.base.geometry import Rect
from tui_editor.core.scene.camera import centred_camera
from tui_editor.core.scene.playback import Playback

from .context import StageContext
from .view import StageView

if TYPE_CHECKING:  # the first frame needs no rules of walking
    from .steering.walk import Walk

_SHARE_SEEN_AHEAD = 1 / 5  # of the view, at least


def follow(context: StageContext, walk: Walk) -> None:
    screen, pixel = walk.place
    view = context.view.entering(screen)
    context.view = view._replace(
        walk=walk,
        scene=view.scene.pointing_at(pixel),
        playback=view.playback._replace(tick=walk.now.tick),
    )
    if context.can_scroll:
        _look_ahead(context, walk.area)


def keep_walk_valid(context: StageContext, walk: Walk) -> None:
    """After any command or outside change. One that turns to something else ends the walk."""
    view, scene = context.view, context.scene
    is_busy = scene.selection or scene.held or scene.band or view.page != "screen"
    if is_busy or (view.screen, scene.cursor) != walk.place or not view.playback.is_previewing:
        context.view = without_walk(view)
        return
    walk = walk._replace(now=walk.now._replace(tick=view.tick))
    follow(context, walk.in_stage(context.document))


def without_walk(view: StageView) -> StageView:
    """The cursor is left where the character was. Another page keeps its own clock."""
    playback = Playback(speed=view.playback.speed)
    if view.page == "object":
        playback = playback.playing()
    return view._replace(walk=None, playback=playback)


def report_to_script(context: StageContext) -> str | None:
    """In the editor, the status line says it, and a message would hide the floor."""
    from .drawing.walk_display import report

    walk = context.view.walk
    return report(context, walk) if walk and not context.is_interactive else None


def _look_ahead(context: StageContext, area: Rect) -> None:
    """Scroll in jumps, since each repaints the picture, and before it comes to the view's edge."""
    camera = context.camera
    dots, centred = camera.project(area), centred_camera(camera, area, context.shown_area)
    x, y = (
        camera.origin[axis]
        if _is_well_inside(dots[axis], dots.size[axis], camera.dots[axis])
        else centred.origin[axis]
        for axis in (0, 1)
    )
    if (x, y) != camera.origin:
        context.scene = context.scene.scrolled(camera._replace(origin=(x, y)))


def _is_well_inside(first: int, length: int, span: int) -> bool:
    """Of a character that nearly fills the view, only the middle counts."""
    margin = span * _SHARE_SEEN_AHEAD
    extent = min(length, margin) / 2
    return margin + extent <= first + length / 2 <= span - margin - extent
