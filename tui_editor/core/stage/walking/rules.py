"""One tick of walking. This is the statement of the rules; the search for reach must agree.

In each tick the walker may start a jump, then moves across, and then moves up or down. It has no
momentum across, and stops at the first thing in its way.
"""

from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect, clamp

from .arcs import arcs_of
from .terrain import StageTerrain


class Body(NamedTuple):
    """Where the walker is: its top left pixel in the whole stage, and its place in an arc."""

    x: int
    y: int
    air: int = 0  # below 0, the ticks of its rise that are left; above, those that it has fallen


def area_of_body(terrain: StageTerrain, body: Body) -> Rect:
    return Rect(body.x, body.y, *terrain.walker.size)


def place_of_body(terrain: StageTerrain, body: Body) -> tuple[int, Point]:
    """The screen that its middle is on, and that pixel there. `body_at` is the way back."""
    (width, height), manifest = terrain.walker.size, terrain.manifest
    x, y = body.x + width // 2, body.y + height // 2
    number = manifest.screen_holding((x, y))
    assert number is not None  # no body is off the stage
    screen = manifest.area_of(number)
    return number, (x - screen.x, y - screen.y)


def is_standing(terrain: StageTerrain, body: Body) -> bool:
    """Whether a box holds it up, so that it can jump."""
    if body.air or not terrain.walker.gravity:
        return False
    walls, ledges, _ = terrain.near(Rect(body.x, body.y + 1, 1, 1))
    return any(rect.holds((body.x, body.y + 1)) for rect in walls + ledges)


def is_lost(terrain: StageTerrain, body: Body) -> bool:
    """Whether it has fallen to the foot of a screen that has nothing below. It moves no more."""
    if body.air or not terrain.walker.gravity:
        return False
    return not _room(terrain, body, 0, 1) and not is_standing(terrain, body)


def stepped(terrain: StageTerrain, body: Body, push: Point, jumps: bool = False) -> Body:
    """The body a tick later. `push` is in pixels, and counts up to the walker's speed.

    With gravity, a push downwards only drops it through a ledge, if the stage allows that.
    """
    walker = terrain.walker
    across, down = (clamp(pixels, -walker.speed, walker.speed) for pixels in push)
    if not walker.gravity:
        return _moved(terrain, _moved(terrain, body, across, 0), 0, down)
    if is_lost(terrain, body):
        return body
    arcs = arcs_of(walker)
    if (jumps or down > 0) and is_standing(terrain, body):
        if down > 0 and walker.drops and _room(terrain, body, 0, 1, heeds_ledges=False):
            return Body(body.x, body.y + 1)
        if jumps:
            body = body._replace(air=-len(arcs.rise))

    body = _moved(terrain, body, across, 0)
    if body.air < 0:
        way, pixels, air = -1, arcs.rise[body.air], body.air + 1
    else:
        way, pixels, air = 1, arcs.fall[body.air], min(body.air + 1, len(arcs.fall) - 1)
    room = _room(terrain, body, 0, way * (pixels + 1))
    # To touch a ceiling or a floor is the end of the arc.
    return Body(body.x, body.y + way * min(room, pixels), air if room > pixels else 0)


def _moved(terrain: StageTerrain, body: Body, across: int, down: int) -> Body:
    """Along one axis."""
    if not across and not down:
        return body
    room = _room(terrain, body, across, down)
    return Body(body.x + clamp(across, -room, room), body.y + clamp(down, -room, room), body.air)


def _room(
    terrain: StageTerrain, body: Body, across: int, down: int, heeds_ledges: bool = True
) -> int:
    """How many pixels of a move along one axis are free."""
    x, y, _ = body
    room = abs(across + down)
    if across:
        path = Rect(x + 1 if across > 0 else x - room, y, room, 1)
    else:
        path = Rect(x, y + 1 if down > 0 else y - room, 1, room)
    left, top, right, bottom = path.edges
    walls, ledges, voids = terrain.near(path)
    for at_x, at_y, width, height in walls + voids + (ledges if down > 0 and heeds_ledges else []):
        if left - width < at_x < right and top - height < at_y < bottom:
            nearest_x = clamp(x, at_x, at_x + width - 1)
            nearest_y = clamp(y, at_y, at_y + height - 1)
            room = min(room, abs(nearest_x - x) + abs(nearest_y - y) - 1)
    return room
