"""Pushes for a character with gravity, chosen so that a late key is seldom a fall."""

import math
from itertools import takewhile

from tui_editor.core.base.geometry import STEPS, clamp
from tui_editor.core.stage.walking.rules import Body, is_lost, is_standing, stepped
from tui_editor.core.stage.walking.terrain import StageTerrain

from .controls import Controls

_SECONDS_AT_EDGE = 0.2  # a jump that is this late is still made from the last pixel
_TICKS_FORESEEN = 120


def steered_side_on(terrain: StageTerrain, body: Body, controls: Controls) -> tuple[Body, Controls]:
    """Both, a tick later."""
    stands, speed = is_standing(terrain, body), terrain.walker.speed
    jumps = stands and controls.jump_ticks > 0
    on_foot = stands and not (jumps or controls.drops)
    inches, drift, ticks_at_edge = controls.inches[0], 0 if stands else controls.drift, 0
    if controls.is_running:
        push = STEPS[controls.facing][0] * speed
        if on_foot and not _may_go_over(terrain, controls) and _is_drop_ahead(terrain, body, push):
            push = _push_to_edge(terrain, body, push)
            ticks_at_edge = 0 if push else controls.ticks_at_edge + 1
    elif inches:
        push = clamp(inches, -speed, speed)
        if controls.seeks_holes and not jumps:
            push = _push_into_any_hole(terrain, body, push)
        inches -= push
    else:
        push = clamp(drift, -speed, speed)
        drift -= push
    moved = stepped(terrain, body, (push, int(controls.drops)), jumps)
    return moved, controls._replace(
        inches=(inches, 0),
        jump_ticks=0 if jumps else max(0, controls.jump_ticks - 1),
        drops=False,
        has_flown=controls.has_flown or (stands and not is_standing(terrain, moved)),
        ticks_at_edge=ticks_at_edge,
        drift=drift,
    )


def drift_to_ledge(terrain: StageTerrain, body: Body, behind: int) -> int:
    """Pixels across that would land it on a ledge which it misses by its own width at most.

    `behind` is -1 or 1. That side is tried first, since a key is more often late than early.
    """
    (width, height), depth = terrain.walker.size, _landed(terrain, body, 0).y
    for pixels in (math.ceil(width / 2), width):
        for drift in (behind * pixels, -behind * pixels):
            landed = _landed(terrain, body, drift)
            if is_standing(terrain, landed) and depth - landed.y > height // 2:
                return drift
    return 0


def _landed(terrain: StageTerrain, body: Body, drift: int) -> Body:
    speed = terrain.walker.speed
    for _ in range(_TICKS_FORESEEN):
        if is_standing(terrain, body) or is_lost(terrain, body):
            break
        push = clamp(drift, -speed, speed)
        body, drift = stepped(terrain, body, (push, 0)), drift - push
    return body


def _may_go_over(terrain: StageTerrain, controls: Controls) -> bool:
    patience = _SECONDS_AT_EDGE * terrain.manifest.ticks_per_second
    return controls.ticks_at_edge >= patience and not controls.has_flown


def _is_drop_ahead(terrain: StageTerrain, body: Body, push: int) -> bool:
    """Whether this push starts a fall, and not just a stair or a stride over a crack."""
    deepest = body.y + terrain.walker.size[1]
    for _ in range(_TICKS_FORESEEN):
        body = stepped(terrain, body, (push, 0))
        if body.y > deepest or is_lost(terrain, body):
            break
        if is_standing(terrain, body):
            return False
    return True


def _push_to_edge(terrain: StageTerrain, body: Body, push: int) -> int:
    """As much of it as keeps a footing all the way."""
    way = clamp(push, -1, 1)

    def keeps_footing(part: int) -> bool:
        moved = stepped(terrain, body, (part, 0))
        return moved.y == body.y and is_standing(terrain, moved)

    return max(takewhile(keeps_footing, range(way, push + way, way)), key=abs, default=0)


def _push_into_any_hole(terrain: StageTerrain, body: Body, push: int) -> int:
    """Single steps that arrive together mustn't stride over a hole of just its own width."""
    moved = stepped(terrain, body, (push, 0))
    if moved.y != body.y or not is_standing(terrain, moved):
        return push
    if not is_standing(terrain, body):  # a fall is slow to start
        return 0 if body.air > 0 else push
    safe = _push_to_edge(terrain, body, push)
    return push if safe == push else safe + clamp(push, -1, 1)
