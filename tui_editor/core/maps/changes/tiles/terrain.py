"""The terrain brush: paints a terrain, and chooses the tiles that join it to what is around.

The same edit of the same cells always gives the same tiles, since chance is drawn from the place.
"""

from array import array
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import shortened
from tui_editor.core.maps.model.tiles import Run, Tiles, gids_in
from tui_editor.core.tiled.terrains import (
    AROUND,
    BLANK,
    CORNERS,
    EDGES,
    Pattern,
    TerrainSet,
    terrain_sets,
)
from tui_editor.core.tiled.tilesets import NUMBER_BITS, Gids, Tileset

from .regions import Region, Strip
from .stamps import ERASER, Stamp
from .terrain_fitting import PatternAt, Spot, fitted_patterns, spot_of

_RIGHT_EDGE = AROUND.index((1, 0))


class TerrainBrush(NamedTuple):
    terrain_set: TerrainSet
    terrain: int  # 0 rubs terrain out
    gid_range: range  # the gids that count in the set's tileset

    @property
    def name(self) -> str:
        return shortened(self.terrain_set.name_of(self.terrain))

    @property
    def places(self) -> set[int]:
        return self.terrain_set.places_of(self.terrain)

    @property
    def is_path(self) -> bool:
        """Whether it runs from edge to edge, as a road or a fence does, and covers no corner."""
        return bool(self.terrain) and self.places.isdisjoint(CORNERS)

    def gids(self) -> set[int]:
        """All that it may paint."""
        return {self.gid_range.start + number for number in self.terrain_set.patterns}

    def sample(self) -> Stamp:
        """The tile that stands for it, or else the likeliest of those that have most of it."""
        found = self.terrain_set
        if self.terrain and (tile := found.terrains[self.terrain - 1].tile) >= 0:
            return Stamp.of([[self.gid_range.start + tile]])
        if not self.terrain:
            return ERASER
        pattern = max(found.variants, key=lambda pattern: pattern.count(self.terrain))
        likeliest = max(found.variants[pattern], key=lambda variant: variant.weight)
        return Stamp.of([[self.gid_range.start + likeliest.tile]])

    def pattern_of(self, gid: int) -> Pattern:
        if gid & NUMBER_BITS not in self.gid_range:
            return BLANK
        return self.terrain_set.pattern_of(gid - self.gid_range.start)

    def gid_chooser(self, pattern: Pattern) -> Callable[[int, int], int]:
        """Gives a tile with this pattern for any column and row, by the tiles' probabilities."""
        if pattern == BLANK:
            return lambda x, y: 0
        variants = self.terrain_set.variants[pattern]
        gids = [self.gid_range.start + variant.tile for variant in variants]
        *steps, total = accumulate(variant.weight for variant in variants)
        return lambda x, y: gids[bisect(steps, total * _chance(x, y))]


def terrain_brushes(gids: Gids) -> list[TerrainBrush]:
    """One for each terrain of a map's tilesets that has tiles, and to rub out where that works."""
    brushes = []
    ends = [first for first, _ in gids.listed[1:]] + [NUMBER_BITS + 1]
    for (first, tileset), end in zip(gids.listed, ends, strict=False):
        for found in terrain_sets(tileset) if isinstance(tileset, Tileset) else ():
            terrains = [each for each in range(1, len(found.terrains) + 1) if found.places_of(each)]
            if found.meets_nothing:
                terrains.append(0)
            brushes += [TerrainBrush(found, terrain, range(first, end)) for terrain in terrains]
    return brushes


def painted_along(tiles: Tiles, brush: TerrainBrush, cells: Sequence[Point]) -> Tiles:
    """Each of the cells shares a side with the one before. A path joins them up."""
    if not brush.is_path:
        return painted_over(tiles, brush, [Strip(*cell, 1) for cell in cells], Progress())
    edges = [(x + next_x, y + next_y) for (x, y), (next_x, next_y) in pairwise(cells)]
    edges = edges or _edges_that_join(tiles, brush, cells[0])
    return _joined_up(tiles, brush, edges, set(cells), lambda cell: False, Progress())


def _edges_that_join(tiles: Tiles, brush: TerrainBrush, cell: Point) -> list[Spot]:
    """Those between a cell and the same path beside it. With none, a path starts rightwards."""
    x, y = cell
    beside = {place: tiles.at(x + AROUND[place][0], y + AROUND[place][1]) for place in EDGES}
    places = [place for place, gid in beside.items() if brush.terrain in brush.pattern_of(gid)]
    return [spot_of(cell, place) for place in places or [_RIGHT_EDGE]]


def painted_over(tiles: Tiles, brush: TerrainBrush, region: Region, progress: Progress) -> Tiles:
    """Only the region's rim has to be fitted, so the time grows with little but its area."""
    places = brush.places
    whole = tuple(brush.terrain if place in places else 0 for place in range(8))
    columns: dict[int, set[int]] = defaultdict(set)
    for strip in region:
        columns[strip.y].update(strip.columns)
    rims = {y: _rim_of(columns, y) for y in progress.each(list(columns))}
    rim = {(x, y) for y, found in rims.items() for x in found}
    spots = [spot_of(cell, place) for cell in rim for place in places]

    def is_inner(cell: Point) -> bool:
        return cell[0] in columns.get(cell[1], ()) and cell not in rim

    if whole != BLANK and whole not in brush.terrain_set.variants:
        if len(rim) < sum(map(len, columns.values())):
            raise EditorError(f"no tile is all {brush.name}, so it can't fill an area")
        return _joined_up(tiles, brush, spots, rim, is_inner, progress)
    joined = _joined_up(tiles, brush, spots, rim, is_inner, progress)
    return joined.with_runs(_all_of(joined, brush, whole, progress.each(region), rims))


def _rim_of(columns: Mapping[int, set[int]], y: int) -> set[int]:
    """The columns of a row whose cells touch one outside the region."""
    tall = columns[y].intersection(columns.get(y - 1, ()), columns.get(y + 1, ()))
    return columns[y] - {x for x in tall if x - 1 in tall and x + 1 in tall}


def _all_of(
    tiles: Tiles,
    brush: TerrainBrush,
    pattern: Pattern,
    region: Iterator[Strip],
    rims: Mapping[int, Collection[int]],
) -> Iterator[Run]:
    """The region's inside in one pattern. A cell that has it already keeps its tile."""
    choose = brush.gid_chooser(pattern)
    for left, y, width in region:
        old = gids_in(tiles.row(left, y, width))
        fitting = {gid for gid in set(old) if brush.pattern_of(gid) == pattern}
        new = [
            gid if gid in fitting or x in rims[y] else choose(x, y)
            for x, gid in enumerate(old, left)
        ]
        yield left, y, array("I", new).tobytes()


def _joined_up(
    tiles: Tiles,
    brush: TerrainBrush,
    spots: Collection[Spot],
    painted: Collection[Point],
    is_left_out: Callable[[Point], bool],
    progress: Progress,
) -> Tiles:
    """Where the set has no way from this terrain to nothing, cells without one stay as they are."""

    def any_cell(cell: Point) -> Pattern | None:
        if is_left_out(cell) or not tiles.can_hold(cell):
            return None
        return brush.pattern_of(tiles.at(*cell))

    def cell_with_terrain(cell: Point) -> Pattern | None:
        pattern = any_cell(cell)
        return None if pattern == BLANK and cell not in painted else pattern

    terrains = dict.fromkeys(spots, brush.terrain)
    ways: list[PatternAt] = [any_cell, cell_with_terrain]
    for pattern_at in ways if brush.terrain_set.meets_nothing else [cell_with_terrain]:
        patterns = fitted_patterns(brush.terrain_set, terrains, pattern_at, progress)
        if patterns is not None:
            choosers = {pattern: brush.gid_chooser(pattern) for pattern in set(patterns.values())}
            return tiles.changed({cell: choosers[new](*cell) for cell, new in patterns.items()})
    raise EditorError(
        f"the set '{shortened(brush.terrain_set.name)}' lacks the tiles "
        f"to join {brush.name} to what is around it here"
    )


def _chance(x: int, y: int) -> float:
    """From 0 up to 1, with no pattern to it that the eye can find."""
    mixed = (x * 0x9E3779B1 + y * 0x85EBCA77 + 1) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 0x297A2D39 & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) / 2**32
