"""What stands in a walker's way, as the positions that it can't take. Screens are read lazily."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.manifest import SCREENS

_LEAST_PATCH = 64  # pixels a side


class Obstacles(NamedTuple):
    """Rectangles of positions."""

    walls: list[Rect]  # where it would be in a solid box, or on a damaged screen
    ledges: list[Rect]  # one row each, which it can't come down into
    voids: list[Rect]  # where it would be on a screen that holds nothing, or off the stage


class StageTerrain:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.manifest = stage.manifest
        self.walker = stage.manifest.walker
        self._damaged: set[int] = set()  # of the screens that have been read
        self.with_screen_read = lru_cache(1)(stage.borrowing)  # for one reader after another
        self._patch = max(_LEAST_PATCH, self.walker.speed, self.walker.jump, *self.walker.size)
        self._of_screen = cache(self._read_screen)
        self._of_patches = cache(self._read_patches)

    def is_damaged(self, number: int) -> bool:
        """This reads the screen's boxes, if they haven't been read."""
        self._of_screen(self.manifest.position_of(number))
        return number in self._damaged

    def screens_in_play(self) -> list[int]:
        return [
            number for number in self.stage.used_screens() if not self.stage.holds_nothing(number)
        ]

    def positions_on(self, number: int) -> Rect:
        """Those at which the walker's middle is on a screen."""
        width, height = self.walker.size
        return self.manifest.area_of(number).moved(-(width // 2), -(height // 2))

    def positions_over(self, area: Rect) -> Rect:
        """Those at which the walker covers some of an area."""
        (x, y, width, height), (across, down) = area, self.walker.size
        return Rect(x - across + 1, y - down + 1, width + across - 1, height + down - 1)

    def positions_meeting(self, area: Rect, number: int) -> Rect | None:
        """Those at which it covers some of a thing's area, and is partly on the thing's screen.

        An engine has only the things of the screen that it has entered.
        """
        if area.width < 1 or area.height < 1:
            return None
        screen = self.manifest.area_of(number)
        over_thing = self.positions_over(area.moved(screen.x, screen.y))
        return over_thing.shared_with(self.positions_over(screen))

    def within(self, positions: Rect) -> Obstacles:
        """All that may lie in some positions, and perhaps more."""
        (x, y, width, height), (across, down) = positions, self.walker.size
        swept = Rect(x, y, width + across - 1, height + down - 1)
        return _together(map(self._of_screen, self.squares_under(swept)))

    def squares_under(self, pixels: Rect) -> Iterable[Point]:
        """The columns and rows of screens, as far out as the first that are off the stage."""
        columns = self.manifest.columns
        stage = Rect(0, 0, columns, math.ceil(SCREENS / columns))
        squares = pixels.squares_under(self.manifest.size).shared_with(stage.grown(1))
        return squares.points() if squares else ()

    def near(self, positions: Rect) -> Obstacles:
        """As `within`, for small areas that come up tick after tick on a crowded screen."""
        return self._of_patches(positions.squares_under((self._patch, self._patch)))

    def _read_patches(self, squares: Rect) -> Obstacles:
        area = squares.scaled((self._patch, self._patch))
        return Obstacles(*(list(filter(area.overlaps, rects)) for rects in self.within(area)))

    def _read_screen(self, square: Point) -> Obstacles:
        number = self.manifest.screen_at(*square)
        whole = self.positions_over(Rect(*square, 1, 1).scaled(self.manifest.size))
        if number is None or self.stage.holds_nothing(number):
            return Obstacles([], [], [whole])
        stage = self.with_screen_read(number)
        if stage.damage(number):
            self._damaged.add(number)
            return Obstacles([whole], [], [])
        found = Obstacles([], [], [])
        for box in stage.screen(number).boxes:
            role = self.walker.role_of(box)
            if role == "open" or not (positions := self.positions_meeting(box.area, number)):
                continue
            if role == "solid":
                found.walls.append(positions)
            elif self.walker.gravity and box.y >= 0:  # else its top is on another screen
                found.ledges.append(positions._replace(height=1))
        return found


def _together(parts: Iterable[Obstacles]) -> Obstacles:
    whole = Obstacles([], [], [])
    for walls, ledges, voids in parts:
        whole.walls.extend(walls)
        whole.ledges.extend(ledges)
        whole.voids.extend(voids)
    return whole
