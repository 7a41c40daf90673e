"""What each viewport wants where, and which of that differs from the picture before."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.sequences import differing_indices
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.covers import covers_of
from tui_editor.core.graphics.cutout import Cutout, Group

_NO_GROUP = Group(())


class Stack(NamedTuple):
    """A viewport's cutouts. Its area and covers are in the window's pixels."""

    area: Rect = Rect(0, 0, 0, 0)
    covers: tuple[Rect, ...] = ()
    groups: Sequence[Group] = ()
    levels: Sequence[int] = ()  # the z of each group's first cutout

    @classmethod
    def of(cls, grid: Grid, index: int, cell_size: Point) -> Stack:
        area, picture = grid.viewports[index]
        covers = tuple(cover.scaled(cell_size) for cover in covers_of(grid, index))
        groups = picture.groups()
        levels = list(accumulate(map(_depth, groups), initial=0))
        return cls(area.scaled(cell_size), covers, groups, levels)

    def cutout(self, group: int, index: int) -> Cutout | None:
        cutouts = self.groups[group].cutouts if group < len(self.groups) else ()
        return cutouts[index] if index < len(cutouts) else None

    def level(self, group: int, index: int) -> int:
        return self.levels[group] + (0 if self.groups[group].is_flat else index)

    def changes_since(self, earlier: Stack) -> Iterator[tuple[int, int]]:
        """The group and index of each cutout that has to be placed anew, or taken away."""
        changed_covers = [
            cover.moved(-self.area.x, -self.area.y)
            for cover in set(self.covers).symmetric_difference(earlier.covers)
        ]
        is_laid_out_alike = (self.area, self.levels) == (earlier.area, earlier.levels)
        pairs = zip_longest(earlier.groups, self.groups, fillvalue=_NO_GROUP)
        for number, (old, new) in enumerate(pairs):
            if old is new and is_laid_out_alike and not changed_covers:
                continue
            if not self._lies_as_in(earlier, number):
                indices = range(max(len(old.cutouts), len(new.cutouts)))
                yield from ((number, index) for index in indices)
                continue
            if old is not new:
                yield from ((number, index) for index in _differing(old.cutouts, new.cutouts))
            for cover in changed_covers:
                for index, cutout in enumerate(new.cutouts):
                    if cutout and cover.overlaps(cutout.area):
                        yield number, index

    def _lies_as_in(self, earlier: Stack, group: int) -> bool:
        if self.area != earlier.area or group >= min(len(self.groups), len(earlier.groups)):
            return False
        is_as_flat = self.groups[group].is_flat == earlier.groups[group].is_flat
        return is_as_flat and self.levels[group] == earlier.levels[group]


def _depth(group: Group) -> int:
    """How many levels it takes. Some are spare, or one more cutout would move all those above."""
    return 1 if group.is_flat else max(4, 1 << len(group.cutouts).bit_length())


def _differing(old: Sequence[Cutout | None], new: Sequence[Cutout | None]) -> Iterator[int]:
    yield from differing_indices(old, new)
    yield from range(min(len(old), len(new)), max(len(old), len(new)))
