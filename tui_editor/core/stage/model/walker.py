"""The character that walks through a stage, and what each box is to it."""

from typing import Literal, NamedTuple

from tui_editor.core.base.geometry import Point

from .screen import Box

Role = Literal["solid", "ledge", "open"]

SOLID, ONE_WAY = "solid", "one-way"  # the classes that every stage knows
LEAST_GRAVITY = 0.001
_USUAL_SCREEN_HEIGHT = 180
_SQUARES_OF_A_SCREEN, _MOST_SQUARES = 14, 24  # from top to bottom, in a game made of tiles
_LEAST_TILE = 8  # pixels; a finer grid is only for snapping


class Walker(NamedTuple):
    size: Point = (8, 16)
    speed: int = 3  # pixels a tick
    jump: int = 40  # how high, in pixels
    gravity: float = 0.6  # pixels a tick, each tick; with none, it walks top-down
    solid: tuple[str, ...] = ()  # further classes of boxes that stop it
    one_way: tuple[str, ...] = ()  # and of those that only hold it up
    drops: bool = False  # whether it can drop through those

    @classmethod
    def suiting(cls, screen_size: Point, grid: Point | None) -> Walker:
        """The defaults, in proportion to a screen's height, or to the tiles of one that scrolls."""
        in_view = screen_size[1]
        if grid and grid[1] >= _LEAST_TILE and in_view > _MOST_SQUARES * grid[1]:
            in_view = _SQUARES_OF_A_SCREEN * grid[1]
        usual, scale = cls(), in_view / _USUAL_SCREEN_HEIGHT
        width, height, speed, jump = (
            max(1, round(pixels * scale)) for pixels in (*usual.size, usual.speed, usual.jump)
        )
        return cls((width, height), speed, jump, round(usual.gravity * scale, 3))

    def role_of(self, box: Box) -> Role:
        return self.role_of_class(box.class_name)

    def role_of_class(self, class_name: str) -> Role:
        if not class_name:
            return "solid"
        class_name = _plain(class_name)
        if class_name in map(_plain, (ONE_WAY, *self.one_way)):
            return "ledge"
        return "solid" if class_name in map(_plain, (SOLID, *self.solid)) else "open"


def _plain(class_name: str) -> str:
    """`one-way`, `one_way` and `OneWay` are one class."""
    return "".join(filter(str.isalnum, class_name.casefold())) or class_name
