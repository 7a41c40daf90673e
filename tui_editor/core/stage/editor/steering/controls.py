"""What the keys have asked of the character, and it has yet to do."""

from typing import NamedTuple

from tui_editor.core.base.geometry import STEPS, Direction, Point


class Controls(NamedTuple):
    facing: Direction = "right"
    is_running: bool = False
    inches: Point = (0, 0)  # single pixels that it has yet to go

    # With gravity
    jump_ticks: int = 0  # for how many more a jump waits for a footing
    drops: bool = False
    seeks_holes: bool = False  # with its inches, though several go in one tick
    has_flown: bool = False  # since the run was asked for, so it won't go over an edge unasked
    ticks_at_edge: int = 0
    drift: int = 0  # pixels across, towards a ledge that a stop in the air has just missed

    # Top-down
    along: Direction | None = None  # the way that it goes on, until there is room to turn

    def running(self, direction: Direction) -> Controls:
        if self.is_running and direction == self.facing:
            return self
        is_across = STEPS[direction][0] != 0
        turns = self.is_running and is_across != (STEPS[self.facing][0] != 0)
        along = self.facing if turns else None
        return self._afresh()._replace(facing=direction, is_running=True, along=along)

    def halted(self) -> Controls:
        return self._afresh()._replace(drift=self.drift)

    def inching(self, direction: Direction, pixels: int) -> Controls:
        (x, y), (dx, dy) = self.inches, STEPS[direction]
        return self._afresh()._replace(facing=direction, inches=(x + dx * pixels, y + dy * pixels))

    def _afresh(self) -> Controls:
        """A jump is kept, since a link may bring the next key before the next tick."""
        return Controls(self.facing, jump_ticks=self.jump_ticks, has_flown=self.has_flown)
