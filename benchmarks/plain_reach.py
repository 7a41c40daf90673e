"""Reach by a plain breadth-first search over the rules, one body and one tick at a time."""

from collections import deque
from contextlib import suppress

from tui_editor.core.base.errors import EditorError
from tui_editor.core.stage.walking.landmarks import Landmarks
from tui_editor.core.stage.walking.rules import Body, is_standing, stepped
from tui_editor.core.stage.walking.terrain import StageTerrain


def plain_reach(terrain: StageTerrain, start: Body) -> set[Body]:
    """Every body that some series of keys leads to."""
    landmarks = Landmarks(terrain)
    seen, queue = {start}, deque([start])
    while queue:
        body = queue.popleft()
        following = {stepped(terrain, body, push, jumps) for push, jumps in _keys(terrain, body)}
        for thing in landmarks.touched_by(body):
            if thing.to:
                with suppress(EditorError):  # it leads nowhere
                    following.add(landmarks.beyond(thing))
        queue.extend(following - seen)
        seen |= following
    return seen


def _keys(terrain: StageTerrain, body: Body) -> list[tuple[tuple[int, int], bool]]:
    pushes = range(-terrain.walker.speed, terrain.walker.speed + 1)
    if not terrain.walker.gravity:
        return [((across, down), False) for across in pushes for down in pushes]
    keys = [((across, 0), False) for across in pushes]
    if is_standing(terrain, body):
        keys += [((across, 0), True) for across in pushes] + [((0, 1), False)]
    return keys
