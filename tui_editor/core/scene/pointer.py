"""Where the mouse is on a plane: the pixel, the grid square and the thing that it points at."""

from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect

from .context import AnySceneContext
from .hits import hits_in
from .plane import ThingRef
from .selection import unlocked


class MousePlace(NamedTuple):
    pixel: Point
    cell: Rect  # all the pixels that its cell shows
    is_exact: bool  # whether the terminal told which of those

    @classmethod
    def at(cls, context: AnySceneContext, cell: Point) -> MousePlace:
        camera, (column, row) = context.camera, cell
        (x, y), (left, top) = context.pixel_at(cell), camera.pixel(cell, (0, 0))
        right, bottom = camera.pixel((column + 1, row + 1), (0, 0))
        shown = Rect.union(
            [Rect(left, top, right - left or 1, bottom - top or 1), Rect(x, y, 1, 1)]
        )
        is_exact = context.mouse_dot is not None and not context.is_in_cells
        return cls((x, y), shown, is_exact)


def cursor_for(context: AnySceneContext, pointer: MousePlace) -> Point:
    """The corner of the grid square that it is in, where the mouse snaps."""
    across, down = context.scene.mouse_stride
    if (across, down) == (1, 1):
        return pointer.pixel
    area = Rect(*pointer.pixel, 1, 1) if pointer.is_exact else pointer.cell
    seen = context.camera.seen
    return (
        _grid_line(range(area.x, area.right), across, range(seen.x, seen.right)),
        _grid_line(range(area.y, area.bottom), down, range(seen.y, seen.bottom)),
    )


def _grid_line(pointed: range, spacing: int, seen: range) -> int:
    """The first among some pixels, or else the last before them."""
    following = -(-pointed.start // spacing) * spacing
    if following in pointed:
        return following
    # A cursor out of view would scroll the plane away from under the mouse.
    would_scroll = following - spacing < seen.start <= pointed.start
    return following if would_scroll and following in seen else following - spacing


def thing_under(context: AnySceneContext, pointer: MousePlace) -> ThingRef | None:
    """Where only the cell is known, what is too slim to fill one is hit from anywhere in it."""
    at_pixel = _touching(context, Rect(*pointer.pixel, 1, 1))
    if pointer.is_exact and at_pixel:
        return at_pixel[0]
    in_cell, on_pixel = _touching(context, pointer.cell), set(at_pixel)

    def is_likely(ref: ThingRef) -> bool:
        area = context.seen_area(ref)
        is_slim = area.width < pointer.cell.width or area.height < pointer.cell.height
        return is_slim or ref in on_pixel

    return next(filter(is_likely, in_cell), next(iter(in_cell), None))


def _touching(context: AnySceneContext, area: Rect) -> list[ThingRef]:
    hits = hits_in(context.plane, area)
    return unlocked(context, hits.things + hits.veils)
