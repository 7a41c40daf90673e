"""Pushes for a character with no gravity, chosen so that it finds a gap of just its own size."""

import math

from tui_editor.core.base.geometry import STEPS, Direction, Point, clamp
from tui_editor.core.stage.walking.rules import Body, stepped
from tui_editor.core.stage.walking.terrain import StageTerrain

from .controls import Controls


def steered_top_down(
    terrain: StageTerrain, body: Body, controls: Controls
) -> tuple[Body, Controls]:
    """Both, a tick later."""
    speed = terrain.walker.speed
    if not controls.is_running:
        x, y = controls.inches
        dx, dy = clamp(x, -speed, speed), clamp(y, -speed, speed)
        return stepped(terrain, body, (dx, dy)), controls._replace(inches=(x - dx, y - dy))
    ahead = _pushed(terrain, body, STEPS[controls.facing], speed)
    if ahead != body:
        return ahead, controls._replace(along=None)
    if controls.along:
        way = STEPS[controls.along]
        pixels = _pixels_to_opening(terrain, body, controls.facing, way, speed) or speed
        moved = _pushed(terrain, body, way, pixels)
    else:
        moved = _round_the_corner(terrain, body, controls.facing)
    return moved, controls.halted() if moved == body else controls


def _round_the_corner(terrain: StageTerrain, body: Body, facing: Direction) -> Body:
    """Towards an opening that it misses by half of its size at most."""
    (dx, dy), (width, height) = STEPS[facing], terrain.walker.size
    most = math.ceil((height if dx else width) / 2)
    openings = [
        (pixels, way)
        for way in ((dy, dx), (-dy, -dx))
        if (pixels := _pixels_to_opening(terrain, body, facing, way, most))
    ]
    if not openings:
        return body
    pixels, way = min(openings)
    return _pushed(terrain, body, way, pixels)


def _pixels_to_opening(
    terrain: StageTerrain, body: Body, facing: Direction, way: Point, most: int
) -> int | None:
    """How far along a wall it must go before it can go on as it faces."""
    for pixels in range(1, most + 1):
        before, body = body, stepped(terrain, body, way)
        if body == before:
            break
        if stepped(terrain, body, STEPS[facing]) != body:
            return pixels
    return None


def _pushed(terrain: StageTerrain, body: Body, way: Point, pixels: int) -> Body:
    return stepped(terrain, body, (way[0] * pixels, way[1] * pixels))
