"""How far a walker moves up or down in each tick of a jump or a fall."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tui_editor.core.stage.model.walker import Walker

_HEIGHTS_TO_FULL_SPEED = 3  # of the walker's own, unless it jumps higher than that


class Arcs(NamedTuple):
    """In whole pixels a tick."""

    rise: tuple[int, ...]  # they add up to the height of the jump
    fall: tuple[int, ...]  # the last is the terminal speed, which goes on


@lru_cache(maxsize=8)
def arcs_of(walker: Walker) -> Arcs:
    """For a walker with gravity."""
    gravity, jump = walker.gravity, walker.jump
    rising = _ticks_to_fall(jump, gravity) if jump else 0
    depths = [round(jump * (tick / rising) ** 2) if tick else 0 for tick in range(rising + 1)]
    rise = _steps(depths)[::-1]

    falling = _ticks_to_fall(max(jump, _HEIGHTS_TO_FULL_SPEED * walker.size[1]), gravity)
    depths = [round(gravity * tick**2 / 2) for tick in range(falling + 1)]
    return Arcs(rise, _steps(depths))


def _ticks_to_fall(height: int, gravity: float) -> int:
    return math.ceil(math.sqrt(2 * height / gravity))


def _steps(depths: list[int]) -> tuple[int, ...]:
    """Sorted, since rounding would make the speed waver."""
    return tuple(sorted(after - before for before, after in pairwise(depths)))
