"""Which patterns the cells around some painted terrain must take, so that all of them join up.

A *spot* is a corner or an edge, which the cells that meet there share. Some spots are painted.
Rings of spots around those are set free, one more at a time, until the set has a tile for every
cell. Then, from the outside in, each free spot is kept as it was wherever that still leaves a way.
So a terrain that meets no other directly gets the ones between, and nothing changes needlessly.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.progress import Progress
from tui_editor.core.tiled.terrains import AROUND, BLANK, Pattern, TerrainSet

Spot = Point  # in half cells, so that the middle of cell x,y is at 2x,2y
PatternAt = Callable[[Point], Pattern | None]  # None for a cell that needn't join up

_KEPT = -1  # in place of a terrain: each cell has there what it had, even if they disagree
_SPARE_RINGS = 3  # beyond one for each terrain between, for the shapes that a set lacks
_MOST_DEAD_ENDS = 200  # with one number of rings


def spot_of(cell: Point, place: int) -> Spot:
    (x, y), (dx, dy) = cell, AROUND[place]
    return 2 * x + dx, 2 * y + dy


def cells_at(spot: Spot) -> list[Point]:
    x, y = spot
    return [(column, row) for row in {y // 2, -(-y // 2)} for column in {x // 2, -(-x // 2)}]


def fitted_patterns(
    terrain_set: TerrainSet, painted: Mapping[Spot, int], pattern_at: PatternAt, progress: Progress
) -> dict[Point, Pattern] | None:
    """The new pattern of each cell that must change; None if the set lacks the tiles."""
    catalogue = _Catalogue(terrain_set)
    cells: dict[Point, Pattern] = {}
    free: dict[Spot, None] = {}  # from the inside out
    ring: Iterable[Spot] = painted
    for _ in range(terrain_set.farthest_from(set(painted.values())) + _SPARE_RINGS):
        reached = {cell for spot in ring for cell in cells_at(spot) if cell not in cells}
        joining = {cell: pattern for cell in sorted(reached) if (pattern := pattern_at(cell))}
        cells |= joining
        search = _Search(catalogue, cells, painted, free, progress)
        if search.solve(list(reversed(free))):
            return search.changed_patterns()
        spots = (spot_of(cell, place) for cell in joining for place in catalogue.places)
        ring = dict.fromkeys(spot for spot in spots if spot not in painted and spot not in free)
        free |= ring
    return None


class _Catalogue:
    """A set's patterns, so numbered that a choice among them is the bits of one number."""

    def __init__(self, terrain_set: TerrainSet) -> None:
        self.terrains = [*range(1, len(terrain_set.terrains) + 1), 0]  # a hole is the last resort
        self.places = sorted(terrain_set.places_of(0))
        self.having: dict[tuple[int, int], int] = defaultdict(int)  # by place and terrain
        self._bits: dict[Pattern, int] = {}
        self.usable = sum(map(self.bit_of, [BLANK, *terrain_set.variants]))

    def bit_of(self, pattern: Pattern) -> int:
        if pattern not in self._bits:
            bit = self._bits[pattern] = 1 << len(self._bits)
            for place, terrain in enumerate(pattern):
                self.having[place, terrain] |= bit
        return self._bits[pattern]


class _Search:
    """Narrows down the terrains that each spot may have, and backs out of dead ends."""

    def __init__(
        self,
        catalogue: _Catalogue,
        cells: Mapping[Point, Pattern],
        painted: Mapping[Spot, int],
        free: Iterable[Spot],
        progress: Progress,
    ) -> None:
        self._catalogue = catalogue
        self._cells = cells
        self._progress = progress
        self._options: dict[Spot, Sequence[int]] = defaultdict(lambda: (_KEPT,))
        self._options |= {spot: (terrain,) for spot, terrain in painted.items()}
        self._options |= dict.fromkeys(free, (_KEPT, *catalogue.terrains))
        self._trail: list[tuple[Spot, Sequence[int]]] = []  # what each narrowing replaced

    def solve(self, spots: Sequence[Spot]) -> bool:
        """Settle these in turn, each on the first of its options that leaves a way."""
        if not self._narrow(set(self._cells)):
            return False
        turns: list[tuple[int, Iterator[int]]] = []  # the trail's length, and the options left
        dead_ends = 0
        while len(turns) < len(spots):
            turns.append((len(self._trail), iter(self._options[spots[len(turns)]])))
            while not self._try_next(spots[len(turns) - 1], *turns[-1]):
                turns.pop()
                dead_ends += 1
                if not turns or dead_ends > _MOST_DEAD_ENDS:
                    return False
        return True

    def changed_patterns(self) -> dict[Point, Pattern]:
        changed = {}
        for cell, old in self._cells.items():
            chosen = (self._options[spot_of(cell, place)][0] for place in range(8))
            new = tuple(was if now == _KEPT else now for was, now in zip(old, chosen, strict=True))
            if new != old:
                changed[cell] = new
        return changed

    def _try_next(self, spot: Spot, trail_length: int, options: Iterator[int]) -> bool:
        for option in options:
            while len(self._trail) > trail_length:
                narrowed, before = self._trail.pop()
                self._options[narrowed] = before
            if self._narrow(self._limit(spot, (option,))):
                return True
        return False

    def _limit(self, spot: Spot, options: Sequence[int]) -> set[Point]:
        """Returns the cells that must be looked at again."""
        if len(options) == len(self._options[spot]):
            return set()
        self._trail.append((spot, self._options[spot]))
        self._options[spot] = options
        return {cell for cell in cells_at(spot) if cell in self._cells}

    def _narrow(self, waiting: set[Point]) -> bool:
        """Drop the options that no tile allows. Returns whether every cell still has a tile."""
        while waiting:
            self._progress.check()
            cell = waiting.pop()
            possible = self._catalogue.usable | self._catalogue.bit_of(self._cells[cell])
            choices = dict(self._choices(cell))
            for patterns_by_option in choices.values():
                possible &= reduce(or_, patterns_by_option.values(), 0)
            if not possible:
                return False
            for spot, patterns_by_option in choices.items():
                left = [option for option, bits in patterns_by_option.items() if bits & possible]
                waiting |= self._limit(spot, left) - {cell}
        return True

    def _choices(self, cell: Point) -> Iterator[tuple[Spot, dict[int, int]]]:
        """For each of a cell's spots, the patterns that each of its options allows."""
        old, having = self._cells[cell], self._catalogue.having
        for place in self._catalogue.places:
            spot = spot_of(cell, place)
            allowed = {
                option: having[place, old[place] if option == _KEPT else option]
                for option in self._options[spot]
            }
            yield spot, allowed
