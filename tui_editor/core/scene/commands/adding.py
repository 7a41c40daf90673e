"""New things on a plane. What they are is the kind's affair, so it names the commands."""

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.editor.replies import Edited
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.modes import NewRectangle
from tui_editor.core.scene.plane import added_refs

from .sizing import require_area


def add_clip(context: AnySceneContext, clip: object, corner: Point = (0, 0)) -> None:
    """Add things in front. One takes the focus; several are selected."""
    context.require_editable()
    before = context.plane
    after = before.added(clip, corner)
    context.put_plane(after)
    new = added_refs(before, after)
    context.bring_into_view()
    scene = context.scene.deselected()
    if len(new) == 1:
        context.scene = scene._replace(focus=new[0])
    else:
        context.scene = scene._replace(selection=frozenset(new))


def add_rectangle(context: AnySceneContext, noun: str, area: Rect) -> str:
    require_area(area, noun)
    corner = (area.x, area.y)
    if not context.scene.band:
        context.scene = context.scene._replace(cursor=corner)
    add_clip(context, context.plane.rectangle((area.width, area.height)), corner)
    return f"Added {noun} {area.x},{area.y} {area.width}×{area.height}"


def draw_rectangle(context: AnySceneContext, noun: str) -> Edited | None:
    """Start one at the cursor, or finish it."""
    if context.scene.band:
        return finish_drawing(context, noun)
    _start_drawing(context, noun)
    return None


def _start_drawing(context: AnySceneContext, noun: str) -> None:
    """Have the cursor drag out a new rectangle."""
    context.require_editable()
    context.bring_into_view()
    context.scene = context.scene.deselected()._replace(
        band=NewRectangle(context.scene.cursor, noun)
    )


def finish_drawing(context: AnySceneContext, noun: str) -> Edited:
    """Add the rectangle that was dragged out. `.` then puts one of that size at the cursor."""
    band_area = context.scene.band_area
    assert band_area
    plane, stride = context.plane, context.scene.stride
    area = band_area if plane.is_endless else _without_overhang(band_area, stride, plane.bounds)
    message = add_rectangle(context, noun, area)
    clip = context.plane.rectangle((area.width, area.height))
    context.scene = context.scene._replace(last_clip=clip)
    return Edited(message, repeat="land")


def _without_overhang(area: Rect, stride: Point, bounds: Rect) -> Rect:
    """The last grid square may start on the plane and end beyond it."""
    last_square = (area.right - stride[0], area.bottom - stride[1])
    if not bounds.holds(last_square):
        return area
    right, bottom = min(area.right, bounds.right), min(area.bottom, bounds.bottom)
    return Rect(area.x, area.y, right - area.x, bottom - area.y)
